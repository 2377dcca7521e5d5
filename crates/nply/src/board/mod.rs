//! Boards: their squares, their pictures, and how those look on any screen.

mod diagram;
mod look;

pub use diagram::{Diagram, Place};
pub(crate) use diagram::{cell_symbol, columns};
pub use look::{Look, has_pieces, is_upright, sides_as_seen};
