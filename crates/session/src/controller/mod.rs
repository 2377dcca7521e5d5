//! The one controller: a [`Command`] goes into a game session, and [`Event`]s and a [`View`] come out.
//!
//! A front end only translates input into commands, and draws. It runs each [`Search`] that an event hands it,
//! on whatever thread it likes, and gives the [`Finding`] back. It also [says](crate::play::GameSession::elapse)
//! how much time has passed.

mod apply;
mod command;
mod search;
mod timing;
mod view;

pub use command::{Command, Event};
pub use search::{Finding, Progress, Search};
pub use timing::ClockView;
pub use view::{Mode, Next, View};
