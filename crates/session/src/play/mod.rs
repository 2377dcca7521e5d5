//! A game in play, apart from any screen.

mod adviser;
pub mod narration;
mod request;
mod seating;
mod sitting;

pub use adviser::Adviser;
pub use request::Request;
pub use seating::{Computer, Decision, Seating};
pub use sitting::{Sitting, Turn};
