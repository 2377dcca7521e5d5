//! A game in play, apart from any screen.

mod adviser;
mod credits;
pub mod narration;
mod seating;
mod sitting;
mod snapshot;

pub use adviser::Adviser;
pub use credits::recorded_seats;
pub use seating::{Computer, Decision, Seating};
pub use sitting::{LoadedGame, Sitting, Turn};
pub use snapshot::Snapshot;
