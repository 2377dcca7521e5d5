//! What both sides of GTP call things.

use nply::Side;
use nply_session::erased::AnyGame;
use nply_session::words::capitalized;

/// The standard has no way to set up a position.
pub(super) const SET_POSITION: &str = "nply-set_position";

pub(super) fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// The game's name with a capital, as other programs insist on it.
pub(super) fn game_name(game: &dyn AnyGame) -> String {
    capitalized(game.info().name)
}

/// The length of the board's sides, if it is drawn and square.
pub(super) fn board_size(game: &dyn AnyGame) -> Option<usize> {
    let rows = game.start().picture_at(0)?.rows;
    rows.iter().all(|row| row.len() == rows.len()).then_some(rows.len())
}

/// A move as other programs write it.
pub(super) fn vertex(game: &dyn AnyGame, text: String) -> String {
    let is_swap = text == "swap" && game.start().variant().ends_with("-swap");
    if is_swap { "swap-pieces".to_owned() } else { text }
}
