//! The player that guides Monte Carlo tree search with an evaluator.

use super::mcts::Mcts;
use crate::{Analysis, Error, Evaluator, Game, History, Player, Query, Stop, Thinking};

/// An [`Mcts`] that [has an evaluator](Mcts::evaluator): PUCT, as in AlphaZero, which also proves wins and losses.
///
/// A playout is one evaluation. In a game without a margin, its points count as the log-odds of winning.
/// It refuses a game with dice.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::{Evaluator, Query, Value, players::Mcts};
///
/// let evaluator = Evaluator::from_fn(|nim: &Nim| Value::points(if nim.stones % 4 == 0 { -3 } else { 3 }))
///     .priors(|nim, take| if (nim.stones - take) % 4 == 0 { 10.0 } else { 1.0 });
/// let start = Nim { stones: 1002, turn: Side::First };
/// let analysis = Mcts::new().evaluator(evaluator).search(&start, &Query::new().nodes(100))?;
/// assert_eq!(analysis.best(), Some(2));
/// # Ok::<(), nply::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Puct<G: Game> {
    pub(super) mcts: Mcts,
    pub(super) evaluator: Evaluator<G>,
}

impl<G: Game> Puct<G> {
    /// As [`Mcts::search`].
    pub fn search(&self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        self.search_game(&History::new(position.clone()), query, |_| {})
    }

    /// As [`Mcts::search_game`].
    pub fn search_game(
        &self,
        history: &History<G>,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, Error> {
        self.mcts.analyse(history, query, Some(self.guide()?), &mut report)
    }

    fn guide(&self) -> Result<&Evaluator<G>, Error> {
        if G::HAS_CHANCE { Err(Error::NotForDice("PUCT")) } else { Ok(&self.evaluator) }
    }
}

impl<G: Game> Player<G> for Puct<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        self.guide()?;
        self.mcts.choose_with(history, Some(&self.evaluator), thinking)
    }

    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        self.mcts.ponder_with(history, Some(&self.evaluator), stop);
        Ok(())
    }
}
