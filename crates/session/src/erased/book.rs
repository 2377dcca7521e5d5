//! Opening books, for any game.

use std::any::Any;
use std::collections::HashSet;
use std::fmt::Debug;

use nply::book::Book;
use nply::{Clock, Error, Game, History, Notation, Player, Query, Stop, Thinking};

use super::analysis::Listener;
use super::history::AnyHistory;
use super::moves::Move;
use super::player::AnyPlayer;

/// A [`Book`] without its type.
pub trait AnyBook: Any + Debug + Send + Sync {
    /// As [`Book::player`].
    fn player(&self, fallback: Box<dyn AnyPlayer>, seed: u64) -> Box<dyn AnyPlayer>;
    /// Whether all its positions are among the first `plies` from where `history` has come to.
    fn lies_within(&self, history: &AnyHistory, plies: u32) -> bool;
    /// What would be lost if `new` took its place.
    fn loss_to(&self, new: &dyn AnyBook) -> BookLoss;
}

/// What one book has and another lacks, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BookLoss {
    Nothing,
    /// The other has different ones. A book does not say how much search they rest on.
    Estimates,
    PositionsOrProofs,
}

impl<G: Notation> AnyBook for Book<G> {
    fn player(&self, fallback: Box<dyn AnyPlayer>, seed: u64) -> Box<dyn AnyPlayer> {
        Box::new(Booked { book: Box::new(Book::player(self, Box::new(OutOfBook), seed)), fallback })
    }

    fn lies_within(&self, history: &AnyHistory, plies: u32) -> bool {
        let (mut reached, mut level) = (HashSet::new(), vec![history.typed::<G>().position().clone()]);
        for _ in 0..plies {
            level.retain(|position| self.get(position).is_some() && reached.insert(position.canonical()));
            level = level.iter().flat_map(|position| position.moves().map(|mv| position.play(mv))).collect();
            if level.is_empty() {
                break;
            }
        }
        reached.len() == self.entries().len()
    }

    fn loss_to(&self, new: &dyn AnyBook) -> BookLoss {
        let new = (new as &dyn Any).downcast_ref::<Book<G>>().expect("a book stays with its game");
        let losses = self.entries().iter().map(|old| match new.get(&old.position) {
            Some(new) if new.score.is_proven() || (new.score == old.score && new.moves == old.moves) => {
                BookLoss::Nothing
            }
            Some(_) if !old.score.is_proven() => BookLoss::Estimates,
            _ => BookLoss::PositionsOrProofs,
        });
        losses.max().unwrap_or(BookLoss::Nothing)
    }
}

/// Gives up, so that a player without a type can take over.
struct OutOfBook;

impl<G: Game> Player<G> for OutOfBook {
    fn choose(&mut self, _: &History<G>, _: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        Err(Error::GameOver)
    }
}

struct Booked {
    book: Box<dyn AnyPlayer>,
    fallback: Box<dyn AnyPlayer>,
}

impl AnyPlayer for Booked {
    fn choose(
        &mut self,
        history: &AnyHistory,
        stop: &Stop,
        clock: Option<Clock>,
        mut listener: Listener<'_>,
    ) -> Result<Move, Error> {
        let from_book = self.book.choose(history, stop, None, listener.as_mut().map(|it| &mut **it as _));
        from_book.or_else(|_| self.fallback.choose(history, stop, clock, listener))
    }

    fn ponder(&mut self, history: &AnyHistory, stop: &Stop) -> Result<(), Error> {
        self.fallback.ponder(history, stop)
    }

    fn prepare(&mut self) -> Result<(), Error> {
        self.fallback.prepare()
    }

    fn can_lose_on_time(&self) -> bool {
        self.fallback.can_lose_on_time()
    }
}

/// How to work a book out.
pub struct BookPlan {
    pub plies: u32,
    /// As [`Builder::solve`](nply::book::Builder::solve).
    pub solves: bool,
    pub query: Query,
}

/// A book that has been worked out.
pub struct BookFile {
    pub text: String,
    pub positions: u64,
    pub proven: u64,
}
