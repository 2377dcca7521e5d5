//! The one controller: a [`Command`] goes into a game session, and [`Event`]s and a [`View`] come out.
//!
//! A front end only translates input into commands, and draws. It runs each [`Search`] that an event hands it,
//! on whatever thread it likes, and gives the [`Finding`] back.

mod apply;
mod command;
mod search;
mod view;

pub use command::{Command, Event};
pub use search::{Finding, Progress, Search};
pub use view::{Mode, Next, View};
