//! Opening books, for any game.

use nply::book::{Book, BookError, Builder};
use nply::{Error, Game, History, Notation, Player, Query, Stop, Thinking};

use super::analysis::Listener;
use super::history::AnyHistory;
use super::moves::Move;
use super::player::AnyPlayer;
use super::resources::Resources;

/// A [`Book`] without its type.
pub trait AnyBook: Send + Sync {
    /// As [`Book::player`].
    fn player(&self, fallback: Box<dyn AnyPlayer>, seed: u64) -> Box<dyn AnyPlayer>;
}

impl<G: Notation> AnyBook for Book<G> {
    fn player(&self, fallback: Box<dyn AnyPlayer>, seed: u64) -> Box<dyn AnyPlayer> {
        Box::new(Booked { book: Box::new(Book::player(self, Box::new(OutOfBook), seed)), fallback })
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
    fn choose(&mut self, history: &AnyHistory, stop: &Stop, mut listener: Listener<'_>) -> Result<Move, Error> {
        let from_book = self.book.choose(history, stop, listener.as_mut().map(|it| &mut **it as _));
        from_book.or_else(|_| self.fallback.choose(history, stop, listener))
    }
}

/// A book that has been worked out.
pub struct BookFile {
    pub text: String,
    pub positions: u64,
    pub proven: u64,
}

impl BookFile {
    pub(super) fn build<G: Notation>(
        start: &G,
        plies: u32,
        query: Query,
        resources: &Resources,
        report: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<BookFile, BookError> {
        let builder = Builder::new(plies).evaluator(resources.evaluator()).query(query);
        let builder = resources.tablebases().fold(builder, Builder::tablebase);
        let book = builder.threads(resources.threads).memory(resources.memory).build_with(start, report)?;
        let proven = book.entries().iter().filter(|entry| entry.score.is_proven()).count() as u64;
        Ok(BookFile { text: book.to_string(), positions: book.entries().len() as u64, proven })
    }
}
