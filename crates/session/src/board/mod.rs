//! A position as text and screens draw it.

mod diagram;
mod refusal;
mod regions;
mod view;

pub use diagram::{board_svg, board_text, painted_text};
pub use refusal::{must_capture, refusal};
pub use view::{Board, Choice, Trace, brackets, cell_text, side_symbol, size_letter};
