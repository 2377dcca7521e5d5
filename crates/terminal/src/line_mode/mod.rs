//! Playing line by line: for pipes, screen readers and games that have no drawing.

mod board;
mod dialogue;
mod events;
mod help;
mod hint;
mod prompt;
mod study;

pub(crate) use dialogue::{leave_behind, play, rescue_notes};
