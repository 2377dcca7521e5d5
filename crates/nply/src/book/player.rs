//! Playing from a book.

use super::entries::Book;
use crate::platform::random::{Random, seeded};
use crate::players::choosing::{any_of, legal_moves};
use crate::rules::repetition::Repetitions;
use crate::{Analysis, Error, Game, History, Player, Stop, Thinking};

impl<G: Game> Book<G> {
    /// A player that picks evenly among the book's moves, by `seed`, and leaves other positions to `fallback`.
    pub fn player(&self, fallback: Box<dyn Player<G>>, seed: u64) -> Box<dyn Player<G>> {
        Box::new(BookPlayer { book: self.clone(), fallback, random: seeded(seed) })
    }
}

struct BookPlayer<G: Game> {
    book: Book<G>,
    fallback: Box<dyn Player<G>>,
    random: Random,
}

impl<G: Game> Player<G> for BookPlayer<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        legal_moves(history)?;
        // A book knows nothing of the game's past.
        let is_fresh = history.counter_at(history.moves().len()) == 0;
        let entry = self.book.get(history.position()).filter(|_| Repetitions::after(history).is_none());
        match entry.filter(|entry| is_fresh || history.countdown().upholds(entry.score.value())) {
            Some(entry) => {
                let mv = any_of(&entry.moves, &mut self.random)?;
                thinking.report(&Analysis::new(entry.score, vec![mv], 0).after(history));
                Ok(mv)
            }
            None => self.fallback.choose(history, thinking),
        }
    }

    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        self.fallback.ponder(history, stop)
    }
}
