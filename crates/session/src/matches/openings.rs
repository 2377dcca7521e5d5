//! Random openings that leave the game about even, no two alike.

use anyhow::{Result, ensure};
use nply::training::BestSearch;
use nply::{MAX_PLIES, Query, Value};
use rand::SeedableRng;

use super::seen::Seen;
use crate::erased::{Algorithm, AnyEngine, AnyGame, AnyHistory, Move, RandomSource, Resources};

/// How far the search that judges an opening looks.
const JUDGE_DEPTH: u32 = 4;
/// In a game with no evaluation, this makes a thousand playouts.
const JUDGE_NODES: u64 = 64_000;
/// What PUCT gets.
const JUDGE_VISITS: u64 = 1000;
/// What counts as even is learned from this many openings: the most even fifth of them does.
const SAMPLE: usize = 60;
/// Where there are few openings at all, at least this many are kept.
const FEWEST: usize = 4;
/// In a game with a margin, this much is even whatever the sample says.
const SLIGHT_LEAD: Value = Value::points(2);
/// After this many random lines in a row bring nothing new, there is taken to be nothing more.
const TRIES: u32 = 2000;
/// How many moves of openings are kept to be used again.
const KEPT_MOVES: usize = 1 << 12;

/// An endless supply. Openings recur only once no new one can be found.
pub struct Openings {
    start: AnyHistory,
    plies: u32,
    random: RandomSource,
    judge: Box<dyn AnyEngine>,
    /// Every position judged, up to symmetry.
    seen: Seen,
    /// The largest lead that counts as even.
    tolerance: Value,
    /// The first ones found, to be used again.
    even: Vec<Vec<Move>>,
    drawn: usize,
    is_exhausted: bool,
}

impl Openings {
    /// Openings of `plies` moves after `start`. If none is even, the closest are used.
    /// It remembers them, to avoid repeats, within the memory of `resources`. Their weights judge, if they are for PUCT.
    pub fn new(
        game: &dyn AnyGame,
        start: AnyHistory,
        plies: u32,
        seed: u64,
        resources: &Resources,
    ) -> Result<Openings> {
        ensure!(plies <= MAX_PLIES, "--opening-plies is at most {MAX_PLIES}");
        let openings = Openings::sampled(game, start, plies, seed, resources)?;
        ensure!(!openings.even.is_empty(), "--opening-plies {plies} is too many: the game is over by then");
        Ok(openings)
    }

    /// Openings of the usual length, or the start itself if they would decide the game.
    pub fn usual(game: &dyn AnyGame, start: AnyHistory, seed: u64, resources: &Resources) -> Result<Openings> {
        let openings = Openings::sampled(game, start.clone(), usual_plies(&start), seed, resources)?;
        if openings.even.is_empty() || is_decided(openings.tolerance) {
            Openings::new(game, start, 0, seed, resources)
        } else {
            Ok(openings)
        }
    }

    fn sampled(
        game: &dyn AnyGame,
        start: AnyHistory,
        plies: u32,
        seed: u64,
        resources: &Resources,
    ) -> Result<Openings> {
        let judge = |weights| game.engine(&Resources { weights, ..Resources::within(1 << 20) });
        let mut trained = judge(resources.weights.clone());
        let mut openings = Openings {
            start,
            plies,
            random: RandomSource::seed_from_u64(seed),
            judge: if resources.weights.is_some() && trained.best_search() == BestSearch::Puct {
                trained
            } else {
                judge(None)
            },
            seen: Seen::within(resources.memory),
            tolerance: Value::ZERO,
            even: Vec::new(),
            drawn: 0,
            is_exhausted: plies == 0,
        };
        if plies == 0 {
            openings.even.push(Vec::new());
            return Ok(openings);
        }
        let mut sample = Vec::new();
        for _ in 0..TRIES {
            sample.extend(openings.try_one()?);
            if sample.len() == SAMPLE {
                break;
            }
        }
        openings.tolerance = tolerance(sample.iter().map(|&(_, lead)| lead).collect(), game.info().has_margin);
        sample.retain(|&(_, lead)| lead <= openings.tolerance);
        openings.even = sample.into_iter().map(|(moves, _)| moves).collect();
        Ok(openings)
    }

    pub fn plies(&self) -> u32 {
        self.plies
    }

    pub fn draw(&mut self) -> Result<AnyHistory> {
        let mut found = None;
        if self.drawn >= self.even.len() && !self.is_exhausted {
            found = self.find_another()?;
            self.is_exhausted = found.is_none();
        }
        let mut history = self.start.clone();
        found
            .as_ref()
            .unwrap_or(&self.even[self.drawn % self.even.len()])
            .iter()
            .try_for_each(|mv| history.play(mv))?;
        self.even.extend(found.filter(|moves| self.drawn * moves.len() < KEPT_MOVES));
        self.drawn += 1;
        Ok(history)
    }

    fn find_another(&mut self) -> Result<Option<Vec<Move>>> {
        for _ in 0..TRIES {
            if let Some((moves, _)) = self.try_one()?.filter(|&(_, lead)| lead <= self.tolerance) {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// A random line and the lead that it gives either side, unless it ends the game or is not new.
    fn try_one(&mut self) -> Result<Option<(Vec<Move>, Value)>> {
        let mut history = self.start.clone();
        for _ in 0..self.plies {
            let Some(mv) = history.random_move(&mut self.random) else { break };
            history.play(&mv)?;
            if history.outcome().is_some() {
                return Ok(None);
            }
        }
        if !self.seen.insert(history.keys_at(history.plies()).canonical) {
            return Ok(None);
        }
        let lead = self.lead(&history.alone())?;
        Ok(Some((history.moves()[self.start.plies()..].to_vec(), lead)))
    }

    fn lead(&mut self, position: &AnyHistory) -> Result<Value> {
        let is_puct = self.judge.best_search() == BestSearch::Puct;
        let query =
            if is_puct { Query::new().nodes(JUDGE_VISITS) } else { Query::new().depth(JUDGE_DEPTH).quiescence(true) };
        let value = self.judge.search(Algorithm::Hybrid, position, &query, None)?.score.value();
        if value != Value::ZERO || self.judge.has_evaluation() {
            return Ok(value.max(-value));
        }
        // A result that only playouts foresee does not decide the game for every player.
        let value = self.judge.search(Algorithm::Hybrid, position, &query.nodes(JUDGE_NODES), None)?.score.value();
        Ok(if is_decided(value) { Value::points(1) } else { value.max(-value) })
    }
}

/// An even number, about a seventh of the game. A very short game has no plies to spare, and dice need none.
fn usual_plies(start: &AnyHistory) -> u32 {
    if start.info().has_chance { 0 } else { start.plies_left().map_or(4, |plies| (plies / 14 * 2).min(8)) }
}

fn is_decided(lead: Value) -> bool {
    lead.plies().is_some()
}

/// The largest lead that counts as even, given a sample. A forced win does only if all are.
fn tolerance(mut leads: Vec<Value>, has_margin: bool) -> Value {
    leads.retain(|&lead| !is_decided(lead));
    leads.sort_unstable();
    let least = if has_margin { SLIGHT_LEAD } else { Value::ZERO };
    leads.truncate(FEWEST.max(leads.len() / 5));
    leads.last().map_or(Value::MAX, |&lead| lead.max(least))
}
