//! The Go Text Protocol, for any game: the first side is `black`, and moves are the game's own text.

mod clock;
mod controller;
mod server;

pub(super) use controller::Gtp;
pub(super) use server::serve;

use nply::{Notation, Side};

use crate::App;
use crate::output::capitalized;

/// The standard has no way to set up a position.
const SET_POSITION: &str = "nply-set_position";

fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// The game's name with a capital, as other programs insist on it.
fn game_name<G: Notation>() -> String {
    capitalized(G::NAME)
}

/// The length of the board's sides, if it is drawn and square.
fn board_size<G: Notation>(app: &App<G>) -> Option<usize> {
    let rows = (app.drawer.as_ref()?.draw)(&app.start).rows;
    rows.iter().all(|row| row.len() == rows.len()).then_some(rows.len())
}
