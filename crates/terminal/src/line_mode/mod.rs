//! Playing line by line: for pipes, screen readers and games that have no drawing.

mod advice;
mod dialogue;
mod help;
mod prompt;
mod study;

pub(crate) use dialogue::{leave_behind, play, rescue_notes};
