//! Gobblet Gobblers, with its scripted opponent.

use nply_gobblers::Gobblers;
use nply_terminal::{App, Suite};

pub(crate) fn add_to(suite: Suite) -> Suite {
    suite.game(
        App::new(Gobblers::new()).about("Gobblet Gobblers: three in a row, with pieces that cover and move").drawn(),
    )
}
