//! Judging every move of a game against the best one.

use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use nply::{Engine, Game, History, Query, ScoredMove, Stop, Value};

use super::assessment::{Assessment, Judgement, Standing};

/// With this many plies left or fewer a position is solved, whatever the effort.
const EXACT_PLIES: u32 = 20;
/// Where solving such a position is given up, for games that branch too widely for it.
const EXACT_NODES: u64 = 1_000_000_000;
/// What solving may cost in a game that does not know how long it can last.
const TRIAL_NODES: u64 = 1_000_000;
const STOP_POLL: Duration = Duration::from_millis(10);

/// How hard to look at each move. The search ends at whichever limit comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub(crate) depth: Option<u32>,
    pub(crate) time: Option<Duration>,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { depth: None, time: Some(Duration::from_millis(100)) }
    }
}

/// Judges the moves of `history`, and tells `progress` how many of all are done.
///
/// It goes from the last move to the first, so that the engine's table holds
/// what happened next. After `stop` the earlier moves stay unjudged.
pub(crate) fn assess<G: Game>(
    engine: &mut Engine<G>,
    history: &History<G>,
    effort: Effort,
    stop: &Stop,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Assessment<G>> {
    let total = history.moves().len();
    let mut assessment = Assessment::unjudged(history);
    let mut judge = Judge { engine, effort, stop, occurrences: HashMap::new() };
    for position in history.positions().iter().filter(|_| G::REPEATS) {
        *judge.occurrences.entry(position).or_default() += 1;
    }
    progress(0, total);
    let mut later = match history.outcome() {
        Some(outcome) => Standing::at_end(outcome),
        None => {
            let Some(best) = judge.best(history.position())? else { return Ok(assessment) };
            assessment.next = Some(best.mv);
            Standing::new(history.position().turn(), best.value, best.proven)
        }
    };
    assessment.end = Some(later);
    for ply in (0..total).rev() {
        let (position, next) = (&history.positions()[ply], &history.positions()[ply + 1]);
        judge.occurrences.entry(next).and_modify(|count| *count -= 1);
        let Some([played, found]) = judge.compare(position, history.moves()[ply], later)? else { break };
        let best = if found.value > played.value { found } else { played };
        let (side, proven) = (position.turn(), played.proven && found.proven);
        assessment.moves[ply] =
            Some(Judgement { side, best: best.mv, best_value: best.value, value: played.value, proven });
        later = Standing::new(side, best.value, found.proven);
        progress(total - ply, total);
    }
    Ok(assessment)
}

struct Judge<'a, G: Game> {
    engine: &'a mut Engine<G>,
    effort: Effort,
    stop: &'a Stop,
    /// How often each position has occurred up to the move being judged, where positions repeat.
    occurrences: HashMap<&'a G, usize>,
}

/// A move and what it is worth to its mover.
#[derive(Clone, Copy)]
struct Rated<M> {
    mv: M,
    value: Value,
    proven: bool,
}

impl<G: Game> Judge<'_, G> {
    /// The best move in a position where none was played, or `None` if stopped.
    fn best(&mut self, position: &G) -> Result<Option<Rated<G::Move>>> {
        if let Some(best) = self.solve(position)? {
            return Ok(Some(best));
        }
        Ok(best_of(&self.rate_all(position)?))
    }

    /// The move `played`, which led to the standing `later`, and the best move. `None` if stopped.
    fn compare(&mut self, position: &G, played: G::Move, later: Standing) -> Result<Option<[Rated<G::Move>; 2]>> {
        let value = a_ply_sooner(later.value_for(position.turn()));
        let in_hindsight = later.proven.then_some(Rated { mv: played, value, proven: true });
        if let Some(played) = in_hindsight
            && let Some(best) = self.solve(position)?
        {
            return Ok(Some([played, best]));
        }
        let all = self.rate_all(position)?;
        let (Some(&searched), Some(best)) = (all.iter().find(|rated| rated.mv == played), best_of(&all)) else {
            return Ok(None);
        };
        // An exact value is only compared with another.
        Ok(Some([in_hindsight.filter(|_| best.proven).unwrap_or(searched), best]))
    }

    /// Every move, all at one depth, or none if stopped.
    fn rate_all(&mut self, position: &G) -> Result<Vec<Rated<G::Move>>> {
        // A search with a time limit of its own looks deeper at some moves than at others.
        let query = |depth: u32, stop: &Stop| Query::new().depth(depth).all_moves(true).stop(stop.clone());
        let mut moves = Vec::new();
        let depth = self.effort.depth.unwrap_or(u32::MAX);
        within(self.effort.time, self.stop, |alarm| {
            self.engine.search_with(position, &query(depth, alarm), |finished| moves.clone_from(&finished.moves))
        })??;
        if moves.is_empty() {
            moves = self.engine.search(position, &query(1, self.stop))?.moves;
        }
        let rate = |&ScoredMove { mv, score, .. }: &ScoredMove<G>| {
            let draws = self.repeats_twice(position, mv);
            Rated { mv, value: if draws { Value::ZERO } else { score.value() }, proven: draws || score.is_proven() }
        };
        Ok(moves.iter().filter(|_| !self.stop.is_stopped()).map(rate).collect())
    }

    /// Whether `mv` would draw by repetition, which the engine does not know about.
    fn repeats_twice(&self, position: &G, mv: G::Move) -> bool {
        G::REPEATS && self.occurrences.get(&position.play(mv)).is_some_and(|&count| count >= 2)
    }

    /// The best move and the true value, if they are within reach.
    fn solve(&mut self, position: &G) -> Result<Option<Rated<G::Move>>> {
        let query = match (position.plies_left(), self.effort) {
            _ if position.moves().any(|mv| self.repeats_twice(position, mv)) => return Ok(None),
            (Some(..=EXACT_PLIES), _) => Query::new().nodes(EXACT_NODES),
            (_, Effort { depth: None, time: Some(time) }) => Query::new().time(time),
            (None, _) => Query::new().nodes(TRIAL_NODES),
            _ => return Ok(None),
        };
        let analysis = self.engine.solve(position, &query.stop(self.stop.clone()))?;
        let best = analysis.best().filter(|_| analysis.score.is_proven());
        Ok(best.map(|mv| Rated { mv, value: analysis.score.value(), proven: true }))
    }
}

/// Runs `work` with a handle that is stopped after `time`, or soon after `stop` is.
fn within<T>(time: Option<Duration>, stop: &Stop, work: impl FnOnce(&Stop) -> T) -> Result<T> {
    let Some(time) = time else { return Ok(work(stop)) };
    let (alarm, started) = (Stop::new(), Instant::now());
    thread::scope(|scope| {
        let (working, watch) = mpsc::channel::<()>();
        let alarm = &alarm;
        thread::Builder::new().spawn_scoped(scope, move || {
            while let Some(left) = time.checked_sub(started.elapsed()).filter(|_| !stop.is_stopped())
                && watch.recv_timeout(left.min(STOP_POLL)) == Err(RecvTimeoutError::Timeout)
            {}
            alarm.stop();
        })?;
        let result = work(alarm);
        drop(working);
        Ok(result)
    })
}

/// The first of the best moves. It is proven only if no other can be better.
fn best_of<M: Copy>(all: &[Rated<M>]) -> Option<Rated<M>> {
    let best = *all.iter().rev().max_by_key(|rated| rated.value)?;
    let is_win = best.value > Value::points(Value::MAX_POINTS);
    Some(Rated { proven: best.proven && (is_win || all.iter().all(|rated| rated.proven)), ..best })
}

/// The same value, counted from one ply before.
fn a_ply_sooner(value: Value) -> Value {
    match value.plies() {
        Some(plies) if value > Value::ZERO => Value::win_in(plies + 1),
        Some(plies) => Value::loss_in(plies + 1),
        None => value,
    }
}
