//! Playing line by line: for pipes, screen readers and games that have no drawing.

mod dialogue;
mod prompt;

pub(crate) use dialogue::{leave_behind, play};
