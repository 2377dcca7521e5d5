//! Boards: their squares, their pictures, and how those look on any screen.

pub(crate) mod bitboards;
pub(crate) mod cells;
mod diagram;
pub(crate) mod drawing;
mod look;
pub(crate) mod rectangle;
pub(crate) mod slots;
pub(crate) mod square;

pub use diagram::{Diagram, Place, Symbol, piece_symbol};
pub(crate) use diagram::{cell_symbol, columns};
pub use look::{Look, has_pieces, is_upright, sides_as_seen};
