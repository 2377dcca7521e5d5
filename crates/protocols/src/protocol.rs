//! The protocols that a game speaks.

use nply::Error;
use nply_session::erased::AnyGame;
use nply_session::seats::Outside;

use crate::service::Service;
use crate::{gtp, nboard};

/// Both sides of a protocol.
#[derive(Clone, Copy)]
pub struct Protocol {
    /// As `--protocol` takes it.
    pub name: &'static str,
    /// Answers until the input ends.
    pub serve: fn(&dyn AnyGame, &mut Service<'_>) -> Result<(), Error>,
    /// How an engine that speaks it is seated.
    pub player: Outside,
}

/// Every game speaks this one.
pub const GTP: Protocol = Protocol {
    name: "gtp",
    serve: gtp::serve,
    player: Outside { usage: "gtp:COMMAND", about: "An outside engine that speaks GTP", start: gtp::seat },
};

const NBOARD: Protocol = Protocol {
    name: "nboard",
    serve: nboard::serve,
    player: Outside {
        usage: "nboard:DEPTH:COMMAND",
        about: "An outside engine that speaks NBoard",
        start: nboard::seat,
    },
};

/// GTP, and NBoard if the game can be written as GGF.
pub fn protocols_of(game: &dyn AnyGame) -> Vec<Protocol> {
    [GTP].into_iter().chain(game.ggf().map(|_| NBOARD)).collect()
}
