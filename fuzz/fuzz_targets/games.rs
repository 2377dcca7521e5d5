//! The games of `examples/`, for the targets that read every game's text.
#![allow(dead_code)]

#[path = "../../examples/connect_four.rs"]
pub mod connect_four;
#[path = "../../examples/kalah.rs"]
pub mod kalah;
#[path = "../../examples/nim.rs"]
pub mod nim;
