//! A game in progress with its type erased, so that reading and writing are compiled once for all games.

use std::any::Any;

use crate::{History, Notation, Outcome, Side, TextError};

/// A move as it is written, and who played it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ply {
    pub(super) side: Side,
    pub(super) text: String,
    pub(super) is_pass: bool,
}

/// A [`History`] whose moves and positions are text.
pub(super) trait Cursor: Any + Send + Sync {
    fn game_name(&self) -> &'static str;
    fn side_names(&self) -> [&'static str; 2];
    fn move_width(&self) -> Option<usize>;
    fn pgn_tags(&self) -> &'static [(&'static str, &'static str)];
    /// Empty in a game that has no variants.
    fn variant(&self) -> &str;
    /// A new game of the variant `name`.
    fn begin_variant(&self, name: &str) -> Result<Box<dyn Cursor>, TextError>;
    /// A new game from the position now.
    fn fork(&self) -> Box<dyn Cursor>;
    /// A new game from `position`.
    fn set_up(&self, position: &str) -> Result<Box<dyn Cursor>, TextError>;
    /// Plays a move, after any forced passes. On failure those stay played.
    fn advance(&mut self, text: &str) -> Result<(), TextError>;
    /// Plays the pass, if one is forced.
    fn pass(&mut self) -> bool;
    /// Takes back all but the first `plies` moves.
    fn rewind(&mut self, plies: usize);
    fn plies(&self) -> usize;
    fn ply(&self, index: usize) -> Ply;
    fn text_at(&self, plies: usize) -> String;
    fn turn(&self) -> Side;
    /// The legal moves, but for a pass.
    fn choices(&self) -> Vec<String>;
    /// Whether the rules allow no more moves.
    fn is_over(&self) -> bool;
    fn result(&self) -> Option<Outcome>;
}

impl dyn Cursor {
    pub(super) fn text(&self) -> String {
        self.text_at(self.plies())
    }

    /// How many moves from the start it has in common with `other`.
    pub(super) fn shared_plies(&self, other: &dyn Cursor) -> usize {
        (0..self.plies().min(other.plies())).take_while(|&index| self.ply(index) == other.ply(index)).count()
    }

    /// The history, which must be of the game that the cursor was made for.
    pub(super) fn into_history<G: Notation>(self: Box<Self>) -> History<G> {
        *(self as Box<dyn Any>).downcast().expect("a cursor never changes its game")
    }
}

impl<G: Notation> Cursor for History<G> {
    fn game_name(&self) -> &'static str {
        G::NAME
    }

    fn side_names(&self) -> [&'static str; 2] {
        Side::BOTH.map(G::side_name)
    }

    fn move_width(&self) -> Option<usize> {
        G::MOVE_WIDTH
    }

    fn pgn_tags(&self) -> &'static [(&'static str, &'static str)] {
        G::PGN_TAGS
    }

    fn variant(&self) -> &str {
        self.start().variant_name()
    }

    fn begin_variant(&self, name: &str) -> Result<Box<dyn Cursor>, TextError> {
        Ok(Box::new(History::new(G::variant_start(name)?)))
    }

    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(History::with_counter(self.position().clone(), self.counter_at(self.plies())))
    }

    fn set_up(&self, position: &str) -> Result<Box<dyn Cursor>, TextError> {
        Ok(Box::new(History::<G>::parse_start(position)?))
    }

    fn advance(&mut self, text: &str) -> Result<(), TextError> {
        self.play_after_passes(text).map(drop)
    }

    fn pass(&mut self) -> bool {
        self.forced_pass().is_some_and(|pass| self.play(pass).is_ok())
    }

    fn rewind(&mut self, plies: usize) {
        while self.moves().len() > plies {
            self.undo();
        }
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

    fn turn(&self) -> Side {
        self.position().turn()
    }

    fn choices(&self) -> Vec<String> {
        self.position().moves().filter(|&mv| !G::is_pass(mv)).map(|mv| self.position().move_text_here(mv)).collect()
    }

    fn is_over(&self) -> bool {
        self.position().outcome().is_some()
    }

    fn result(&self) -> Option<Outcome> {
        self.outcome()
    }
}
