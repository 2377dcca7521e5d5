//! A move as a record's tree holds it.

use crate::{History, Notation, Side};

/// A move as it is written, and who played it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ply {
    pub(super) side: Side,
    pub(super) text: String,
    pub(super) is_pass: bool,
}

impl Ply {
    /// The move of `line` at `index`.
    pub(super) fn of<G: Notation>(line: &History<G>, index: usize) -> Ply {
        let (position, mv) = (&line.positions()[index], line.moves()[index]);
        Ply { side: position.turn(), text: position.move_text_here(mv), is_pass: G::is_pass(mv) }
    }
}
