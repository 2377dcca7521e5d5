//! The games of `examples/`, for the targets that read every game's text.
#![allow(dead_code)]

#[path = "../../examples/hex.rs"]
pub mod hex;
#[path = "../../examples/kalah.rs"]
pub mod kalah;
#[path = "../../examples/mnk.rs"]
pub mod mnk;
#[path = "../../examples/nim.rs"]
pub mod nim;
