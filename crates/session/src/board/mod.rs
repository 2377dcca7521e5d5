//! A position as text and screens draw it.

mod diagram;
mod view;

pub use diagram::board_text;
pub use view::{Board, Choice, Trace, brackets, cell_text, side_symbol, size_letter};
