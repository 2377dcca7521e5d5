//! What people call the sides.

use nply::{Cell, Picture, Shape, TextError};

/// The names that say nothing about what is seen on a board of discs.
const UNSEEN: [[&str; 2]; 2] = [["First", "Second"], ["X", "O"]];

/// Whether pieces are dropped into columns: nothing names a row.
pub fn is_upright(picture: &Picture) -> bool {
    picture.names.is_empty() && picture.row_labels.iter().all(String::is_empty)
}

/// The sides as they are seen in `picture`, unless the game's own `names` mean something.
pub(super) fn as_seen(names: [&'static str; 2], picture: &Picture) -> [&'static str; 2] {
    let shape = |cell: &Cell| if let Cell::Piece(piece) = cell { Some(piece.shape) } else { None };
    match picture.rows.iter().flatten().find_map(shape).filter(|_| UNSEEN.contains(&names)) {
        None => names,
        Some(Shape::Mark) => ["X", "O"],
        Some(_) if is_upright(picture) => ["Red", "Yellow"],
        Some(_) => ["Orange", "Blue"],
    }
}

/// `error`, with the sides called as they are `seen`, if the game leaves them their default names.
pub(super) fn renamed(error: TextError, names: [&str; 2], seen: [&str; 2]) -> TextError {
    if names != UNSEEN[0] {
        return error;
    }
    TextError::new(error.to_string().replace(names[0], seen[0]).replace(names[1], seen[1]))
}
