//! Gobblet Gobblers, with its scripted opponent.

use nply_terminal::Suite;

pub(crate) fn add_to(suite: Suite) -> Suite {
    suite
}
