//! A view of a game with its type erased, so that notes and writing are compiled once for all games.

use crate::{History, Notation, Outcome, Side};

/// A move as it is written, and who played it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ply {
    pub(super) side: Side,
    pub(super) text: String,
    pub(super) is_pass: bool,
}

/// A [`History`] whose moves and positions are text.
pub(super) trait Cursor {
    fn game_name(&self) -> &'static str;
    fn side_names(&self) -> [&'static str; 2];
    fn pgn_tags(&self) -> &'static [(&'static str, &'static str)];
    fn has_margin(&self) -> bool;
    /// Empty in a game that has no variants.
    fn variant(&self) -> &str;
    fn plies(&self) -> usize;
    fn ply(&self, index: usize) -> Ply;
    fn text_at(&self, plies: usize) -> String;
    /// Whether the rules allow no more moves.
    fn is_over(&self) -> bool;
    fn result(&self) -> Option<Outcome>;
}

impl dyn Cursor + '_ {
    pub(super) fn text(&self) -> String {
        self.text_at(self.plies())
    }

    /// How many moves from the start it has in common with `other`.
    pub(super) fn shared_plies(&self, other: &dyn Cursor) -> usize {
        (0..self.plies().min(other.plies())).take_while(|&index| self.ply(index) == other.ply(index)).count()
    }
}

impl<G: Notation> Cursor for History<G> {
    fn game_name(&self) -> &'static str {
        G::NAME
    }

    fn side_names(&self) -> [&'static str; 2] {
        Side::BOTH.map(G::side_name)
    }

    fn pgn_tags(&self) -> &'static [(&'static str, &'static str)] {
        G::PGN_TAGS
    }

    fn has_margin(&self) -> bool {
        G::HAS_MARGIN
    }

    fn variant(&self) -> &str {
        self.start().variant_name()
    }

    fn plies(&self) -> usize {
        self.moves().len()
    }

    fn ply(&self, index: usize) -> Ply {
        let (position, mv) = (&self.positions()[index], self.moves()[index]);
        Ply { side: position.turn(), text: position.move_text_here(mv), is_pass: G::is_pass(mv) }
    }

    fn text_at(&self, plies: usize) -> String {
        self.position_text_at(plies)
    }

    fn is_over(&self) -> bool {
        self.position().outcome().is_some()
    }

    fn result(&self) -> Option<Outcome> {
        self.outcome()
    }
}
