//! A game in play, apart from any screen.

mod adviser;
mod credits;
pub mod narration;
mod request;
mod seating;
mod sitting;
mod snapshot;

pub use adviser::Adviser;
pub use credits::recorded_seats;
pub use request::Request;
pub use seating::{Computer, Decision, Seating};
pub use sitting::{Sitting, Turn};
pub use snapshot::Snapshot;
