//! A game in play, apart from any screen.

mod adviser;
mod clocks;
mod credits;
mod dice;
mod game_session;
pub mod narration;
mod seating;
mod snapshot;
mod stated_ending;

pub use adviser::Adviser;
pub(crate) use clocks::Clocks;
pub use credits::recorded_seats;
pub use game_session::{GameSession, LoadedGame, Turn};
pub use seating::{Computer, Decision, Seating};
pub use snapshot::Snapshot;
