//! The player that lets its opponent win.

mod forecast;

use std::time::Duration;

use rand::RngExt;

use super::choosing::{any_of, cheapest, legal_moves, spread};
use super::mcts::Mcts;
use super::tactics::Tactics;
use crate::platform::random::{Random, seeded};
use crate::search::limits::Limits;
use crate::search::mcts::playout::random_playout;
use crate::{Engine, Error, Evaluator, Game, History, Player, Query, Thinking, Value};
use forecast::Forecast;

/// Only a slow game or machine meets this cap, of which each of its two steps has half.
const TIME_CAP: Duration = Duration::from_millis(2800);
/// How many moves one forecast may try.
const FORECAST_NODES: u64 = 600_000;
/// The effort with which it tells how far ahead or behind each move leaves it.
const NODES: u64 = 60_000;
const PLAYOUTS: u64 = 3_000;
/// How many random games it plays to learn the scale of the margins.
const SAMPLE_GAMES: usize = 32;
/// How far it likes to trail, in standard deviations of those games' margins.
const DEFICIT: f64 = 0.25;
/// With dice and no margin, how many points below 50% it likes its winning chance.
const CHANCE_DEFICIT: f64 = 30.0;

/// Lets its opponent win without being seen to.
///
/// It never passes over an immediate win and never ignores a threat that it can
/// block. Among the moves that remain, it steers toward positions in which a
/// casual player will find a win. Where the game counts a margin, it stays a
/// little behind and loses narrowly. With dice it keeps its winning chance near one in five.
#[must_use]
pub struct Gracious<G: Game> {
    engine: Engine<G>,
    evaluates: bool,
    mcts: Mcts,
    random: Random,
}

impl<G: Game> Gracious<G> {
    /// The player, with seed 0 and the game's own evaluation.
    pub fn new() -> Gracious<G> {
        Gracious { engine: Engine::new(), evaluates: false, mcts: Mcts::new(), random: seeded(0) }
            .evaluator(G::evaluator())
    }

    /// Predicts the margin with `evaluator` instead of the game's own.
    pub fn evaluator(self, evaluator: Evaluator<G>) -> Gracious<G> {
        Gracious { evaluates: !evaluator.is_none(), engine: self.engine.evaluator(evaluator), ..self }
    }

    /// Uses at most `bytes` for its searches.
    pub fn memory(self, bytes: usize) -> Gracious<G> {
        Gracious { engine: self.engine.memory(bytes), mcts: self.mcts.memory(bytes), ..self }
    }

    /// Makes its random choices from this seed.
    pub fn seed(self, seed: u64) -> Gracious<G> {
        Gracious { random: seeded(seed), ..self }
    }

    /// How much the final margin is still in doubt, in the game's own points.
    fn doubt(&mut self, position: &G, limits: &Limits) -> f64 {
        let games = (0..SAMPLE_GAMES).take_while(|_| !limits.are_reached(0));
        let margins = games.filter_map(|_| random_playout(position, &mut self.random).margin(position.turn()));
        spread(&margins.map(f64::from).collect::<Vec<_>>())
    }

    /// Those of `moves` that leave it closest to trailing by `deficit` points.
    fn trailing_moves(
        &mut self,
        moves: &[G::Move],
        deficit: f64,
        history: &History<G>,
        thinking: &Thinking<'_, G>,
    ) -> Result<Vec<G::Move>, Error> {
        let query = step(thinking).all_moves(true);
        let analysis = if self.evaluates {
            // A report of the best move would give the game away.
            self.engine.search_game(history, &query.nodes(NODES), |_| {})?
        } else {
            self.mcts.clone().seed(self.random.random()).search(history.position(), &query.nodes(PLAYOUTS))?
        };
        let target = Value::hundredths((-100.0 * deficit) as i32);
        Ok(cheapest(moves.iter().copied(), |mv| {
            let value = analysis.moves.iter().find(|scored| scored.mv == mv).map(|scored| scored.score.value());
            // Being too far behind is the lesser fault: the opponent's slips will close the gap.
            value.map_or(i32::MAX, |value| (2 * (value.0 - target.0)).max(target.0 - value.0))
        }))
    }
}

/// The limits of one step.
fn step<G: Game>(thinking: &Thinking<'_, G>) -> Query {
    Query::new().time(thinking.at_most(TIME_CAP) / 2).stop(thinking.stop().clone())
}

impl<G: Game> Default for Gracious<G> {
    fn default() -> Gracious<G> {
        Gracious::new()
    }
}

impl<G: Game> Player<G> for Gracious<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        legal_moves(history)?;
        let position = history.position();
        let moves = Tactics::after(history).obvious_moves(position);
        if let [only] = moves[..] {
            return Ok(only);
        }
        if const { G::HAS_CHANCE } {
            let deficit = if G::HAS_MARGIN { 1.0 } else { CHANCE_DEFICIT };
            return any_of(&self.trailing_moves(&moves, deficit, history, thinking)?, &mut self.random);
        }
        let limits = Limits::start(&step(thinking).nodes(FORECAST_NODES));
        let doubt = if G::HAS_MARGIN { self.doubt(position, &limits) } else { 0.0 };
        let mut forecast = Forecast::new(history, doubt, &limits);
        let kindest = match forecast.kindest_moves(position, &moves) {
            Some(kindest) => kindest,
            None if G::HAS_MARGIN => self.trailing_moves(&moves, (DEFICIT * doubt).max(1.0), history, thinking)?,
            None => moves,
        };
        any_of(&kindest, &mut self.random)
    }
}
