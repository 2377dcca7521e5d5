//! Another program as a player, whatever protocol it speaks.

mod link;
mod player;
mod process;

pub use link::Link;
pub use player::Controller;
pub(crate) use player::seat;
