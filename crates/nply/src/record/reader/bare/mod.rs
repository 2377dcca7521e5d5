//! Text with no grammar of its own: lists of moves, positions and drawn boards.

mod board_row;
mod boundary;
mod drawn_board;
mod line;
mod move_list;

pub(super) use board_row::is_border;
pub(super) use boundary::{Above, Boundary, CONVINCING, Lines};
pub(super) use drawn_board::stated_turn;
pub(super) use line::{Content, Rules, offset};
pub(super) use move_list::MoveList;
