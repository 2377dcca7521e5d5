//! Players, for any game.

use std::time::Duration;

use nply::players::{Best, Blocker, Casual, First, Gracious, Level, Perfect, Random, Search};
use nply::{Clock, Engine, Error, Game, History, Notation, Player, Query, Stop, Thinking};

use super::analysis::{Listener, relay};
use super::history::AnyHistory;
use super::moves::Move;
use super::resources::Resources;

/// A [`Player`] without its type.
pub trait AnyPlayer: Send {
    /// As [`Player::choose`]. `stop` means "move now".
    fn choose(
        &mut self,
        history: &AnyHistory,
        stop: &Stop,
        clock: Option<Clock>,
        listener: Listener<'_>,
    ) -> Result<Move, Error>;

    /// As [`Player::ponder`].
    fn ponder(&mut self, _: &AnyHistory, _: &Stop) -> Result<(), Error> {
        Ok(())
    }

    /// Does now what its next move would have to do before thinking, so that no clock is charged for it.
    fn prepare(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Whether a late move loses the game. A player within this program is stopped in time, so only a busy machine or
    /// a tiny clock can make it late.
    fn can_lose_on_time(&self) -> bool {
        false
    }
}

impl dyn AnyPlayer {
    /// Its move in a game that is not over, or `None` if it resigns by calling it over.
    pub fn move_or_resign(
        &mut self,
        history: &AnyHistory,
        stop: &Stop,
        clock: Option<Clock>,
        listener: Listener<'_>,
    ) -> Result<Option<Move>, Error> {
        match self.choose(history, stop, clock, listener) {
            // With no move to be had, the fault is in the game's rules.
            Err(Error::GameOver) if !history.legal_moves().is_empty() => Ok(None),
            choice => choice.map(Some),
        }
    }
}

impl<G: Notation> AnyPlayer for Box<dyn Player<G>> {
    fn choose(
        &mut self,
        history: &AnyHistory,
        stop: &Stop,
        clock: Option<Clock>,
        listener: Listener<'_>,
    ) -> Result<Move, Error> {
        let history = history.typed::<G>();
        let mut thinking = Thinking::new(stop.clone()).on_progress(relay(history.position(), listener));
        if let Some(clock) = clock {
            thinking = thinking.with_clock(clock, history.position());
        }
        Ok(Move::new(history.position(), self.as_mut().choose(history, &mut thinking)?))
    }

    fn ponder(&mut self, history: &AnyHistory, stop: &Stop) -> Result<(), Error> {
        self.as_mut().ponder(history.typed(), stop)
    }
}

/// The players that every game has.
#[derive(Clone, Debug)]
pub enum BuiltIn {
    First,
    Random,
    Blocker,
    Casual,
    Level(u32),
    Gracious,
    Perfect(Option<Duration>),
    Best(Query),
    Search(Query),
    Puct(Query),
    Mcts(Query),
    Uct(Query),
}

impl BuiltIn {
    /// `None` for a level that there is not.
    pub(super) fn player<G: Notation>(&self, resources: &Resources) -> Option<Box<dyn Player<G>>> {
        let (seed, memory) = (resources.seed_or_random(), resources.memory);
        Some(match self {
            BuiltIn::First => Box::new(First::new()),
            BuiltIn::Random => Box::new(Random::new().seed(seed)),
            BuiltIn::Blocker => Box::new(Blocker::new().seed(seed)),
            BuiltIn::Casual => Box::new(Casual::new().seed(seed)),
            BuiltIn::Level(level) => {
                let level = Level::new(*level)?.evaluator(resources.evaluator()).memory(memory).seed(seed);
                Box::new(resources.tablebases().fold(level, Level::tablebase))
            }
            BuiltIn::Gracious => {
                let player = Gracious::new().evaluator(resources.informed_evaluator()).memory(memory).seed(seed);
                Box::new(Verified { player, resources: resources.clone() })
            }
            BuiltIn::Perfect(time) => {
                Box::new(time.iter().copied().fold(Perfect::new(resources.engine()), Perfect::time))
            }
            BuiltIn::Search(query) => Box::new(Search::new(resources.engine(), query.clone())),
            BuiltIn::Best(query) => Box::new(Best::new(resources.engine(), query.clone())),
            BuiltIn::Puct(query) | BuiltIn::Mcts(query) | BuiltIn::Uct(query) => {
                let mcts = resources.mcts(matches!(self, BuiltIn::Uct(_))).query(query.clone());
                let outside: Box<dyn Player<G>> = match self {
                    BuiltIn::Puct(_) => Box::new(mcts.evaluator(resources.evaluator())),
                    _ => Box::new(mcts),
                };
                if resources.tablebases.is_empty() {
                    outside
                } else {
                    let inside = Search::new(resources.engine(), query.clone());
                    Box::new(Informed { prober: resources.prober(), inside, outside })
                }
            }
        })
    }
}

/// Playouts probe no tablebase, so inside one the engine moves for them.
struct Informed<G: Game> {
    prober: Engine<G>,
    inside: Search<G>,
    outside: Box<dyn Player<G>>,
}

impl<G: Game> Player<G> for Informed<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        let is_inside = self.prober.knows(history.position());
        if is_inside { self.inside.choose(history, thinking) } else { self.outside.choose(history, thinking) }
    }

    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        if self.prober.knows(history.position()) { Ok(()) } else { self.outside.ponder(history, stop) }
    }
}

/// A player that sees tablebases only through its evaluation, and so cannot itself report their damage.
struct Verified<P> {
    player: P,
    resources: Resources,
}

impl<G: Game, P: Player<G>> Player<G> for Verified<P> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        let mv = self.player.choose(history, thinking)?;
        self.resources.ensure_whole::<G>().map(|()| mv)
    }
}
