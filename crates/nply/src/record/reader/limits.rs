//! How large one game may be. Time and memory for a game are bounded by these, whatever the file holds.

use crate::TextError;

pub(super) const MAX_BYTES: usize = 4 << 20;
/// Moves, comments, marks and tags together, those of variations included.
pub(super) const MAX_ITEMS: usize = 250_000;
/// Variations within variations.
const MAX_DEPTH: usize = 1_000;

#[inline]
pub(super) fn check(bytes: usize, items: usize, depth: usize) -> Result<(), TextError> {
    Err(TextError::new(match () {
        () if bytes > MAX_BYTES => "the game is longer than the limit of 4 MB",
        () if items > MAX_ITEMS => "the game has more than the limit of 250,000 moves, comments, marks and tags",
        () if depth > MAX_DEPTH => "variations are nested deeper than the limit of 1,000",
        () => return Ok(()),
    }))
}
