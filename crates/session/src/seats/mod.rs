//! From a PLAYER argument to a player.

mod menu;
mod options;
mod roster;
mod spec;

pub use menu::{Opponent, SEATS, opponents};
pub use roster::{Host, Outside, Roster, help};
pub use spec::{HUMAN, LEVELS, MIDDLE_LEVEL, PERFECT, Spec, level_spec};
