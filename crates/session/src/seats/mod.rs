//! From a PLAYER argument to a player.

mod options;
mod roster;
mod spec;

pub use roster::{Host, Outside, Roster, help};
pub use spec::{GRACIOUS, HUMAN, LEVELS, MIDDLE_LEVEL, Spec, level_spec};
