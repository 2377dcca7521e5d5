//! How large one game may be. Time and memory for a game are bounded by these, whatever the file holds.

use crate::TextError;

pub(super) const MAX_BYTES: usize = 4 << 20;
/// Moves, comments, marks and tags together, those of variations included.
pub(super) const MAX_ITEMS: usize = 250_000;
/// Variations within variations.
pub(super) const MAX_DEPTH: usize = 1_000;

pub(super) fn too_long() -> TextError {
    TextError::new("the game is longer than the limit of 4 MB")
}

pub(super) fn too_many() -> TextError {
    TextError::new("the game has more than the limit of 250,000 moves, comments, marks and tags")
}

pub(super) fn too_deep() -> TextError {
    TextError::new("variations are nested deeper than the limit of 1,000")
}
