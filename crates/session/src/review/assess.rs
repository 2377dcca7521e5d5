//! Judging every move of a game against the best one.

use std::time::Duration;

use anyhow::Result;
use nply::{Query, Selectivity, Stop, Value};

use super::assessment::{Assessment, Judgement, Standing, a_ply_later, a_ply_sooner};
use crate::door::{AnyAnalysis, AnyEngine, AnyHistory, AnyScoredMove, Move, Report};
use crate::limits::limits;

/// With this many plies left or fewer a position is solved, whatever the effort.
const EXACT_PLIES: u32 = 20;
/// Where solving such a position is given up, for games that branch too widely for it.
const EXACT_NODES: u64 = 1_000_000_000;
/// What solving may cost in a game that does not know how long it can last.
const TRIAL_NODES: u64 = 1_000_000;

/// How hard to look at each move. The search ends at whichever limit comes first.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub depth: Option<u32>,
    pub time: Option<Duration>,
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
pub fn assess(
    engine: &mut dyn AnyEngine,
    history: &AnyHistory,
    effort: Effort,
    stop: &Stop,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Assessment> {
    let (total, has_margin) = (history.plies(), history.facts().has_margin);
    let mut assessment = Assessment::unjudged(history);
    assessment.is_by_playouts = effort.time.is_some() && !engine.has_evaluation();
    let mut judge = Judge { engine, effort, stop, uses_playouts: assessment.is_by_playouts };
    progress(0, total);
    let mut later = match history.outcome() {
        Some(outcome) => Standing::at_end(outcome),
        None => {
            let Some(best) = judge.best(history)? else { return Ok(assessment) };
            assessment.next = Some(best.mv);
            Standing::new(history.turn(), best.value, best.proven)
        }
    };
    assessment.end = Some(later);
    for ply in (0..total).rev() {
        let before = history.until(ply).searchable();
        let Some([played, found]) = judge.compare(&before, history.move_at(ply), later)? else { break };
        let (side, value, proven) = (before.turn(), played.value, played.proven && found.proven);
        // A position has one score: its proof if it has one, and for the last that of the search made there.
        let is_known = later.proven || ply + 1 == total;
        let after = if is_known { later } else { Standing::new(side, a_ply_later(value), played.proven) };
        later = Standing::new(side, found.value.max(value), found.proven);
        let best = if found.value > value { found } else { played };
        let judgement = Judgement { side, best: best.mv, best_value: best.value, value, proven, after, has_margin };
        assessment.moves[ply] = Some(judgement);
        progress(total - ply, total);
    }
    Ok(assessment)
}

struct Judge<'a> {
    engine: &'a mut dyn AnyEngine,
    effort: Effort,
    stop: &'a Stop,
    uses_playouts: bool,
}

/// A move and what it is worth to its mover.
#[derive(Clone)]
struct Rated {
    mv: Move,
    value: Value,
    proven: bool,
}

impl Judge<'_> {
    /// The best move in a position where none was played, or `None` if stopped.
    fn best(&mut self, history: &AnyHistory) -> Result<Option<Rated>> {
        if let Some(best) = self.solve(history)? {
            return Ok(Some(best));
        }
        Ok(best_of(&self.rate_all(history)?.0))
    }

    /// The move `played`, which led to the standing `later`, and the best move. `None` if stopped.
    fn compare(&mut self, history: &AnyHistory, played: Move, later: Standing) -> Result<Option<[Rated; 2]>> {
        let value = a_ply_sooner(later.value_for(history.turn()));
        let in_hindsight = later.proven.then(|| Rated { mv: played.clone(), value, proven: true });
        if let Some(played) = &in_hindsight
            && let Some(best) = self.solve(history)?
        {
            return Ok(Some([played.clone(), best]));
        }
        let (all, depth) = self.rate_all(history)?;
        let (Some(searched), Some(best)) = (all.iter().find(|rated| rated.mv == played), best_of(&all)) else {
            return Ok(None);
        };
        if self.uses_playouts && !searched.proven && searched.value.plies().is_none() && value.plies().is_none() {
            // This search gave the move a small share, and the next one flatters the opponent's best reply.
            let value = Value::hundredths((50.0 * (searched.value.to_f64() + value.to_f64())) as i32);
            let played = Rated { mv: played, value, proven: false };
            return Ok(Some([played.clone(), if best.mv == played.mv { played } else { best }]));
        }
        // An exact value is only compared with another, unless it clears the move,
        // or is a loss that the best move is known to outlast.
        let is_outlasted =
            |played: &Rated| self.uses_playouts && played.value.plies().is_some_and(|plies| plies <= depth);
        let is_comparable = |played: &Rated| best.proven || played.value >= best.value || is_outlasted(played);
        Ok(Some([in_hindsight.filter(is_comparable).unwrap_or_else(|| searched.clone()), best]))
    }

    /// Every move, or none if stopped, and the depth of the search.
    fn rate_all(&mut self, history: &AnyHistory) -> Result<(Vec<Rated>, u32)> {
        let analysis = if self.uses_playouts {
            let query = limits(self.effort.depth, None, self.effort.time).all_moves(true).stop(self.stop.clone());
            self.engine.search(history, &query, None)?
        } else {
            self.search_evenly(history)?
        };
        let rate = |it: AnyScoredMove| Rated { mv: it.mv, value: it.score.value(), proven: it.score.is_proven() };
        Ok((analysis.moves.into_iter().map(rate).filter(|_| !self.stop.is_stopped()).collect(), analysis.depth))
    }

    /// Every move at one depth. A selective search would look deeper at some than at others.
    fn search_evenly(&mut self, history: &AnyHistory) -> Result<AnyAnalysis> {
        let query = |depth: u32, time: Option<Duration>| {
            let query = limits(Some(depth), None, time).selectivity(Selectivity::Textbook).quiescence(true);
            query.all_moves(true).stop(self.stop.clone())
        };
        let mut finished = None;
        let keep = &mut |so_far: &dyn Report| finished = Some(so_far.whole());
        self.engine.search_by_pvs(
            history,
            &query(self.effort.depth.unwrap_or(u32::MAX), self.effort.time),
            Some(keep),
        )?;
        match finished.filter(|finished| !finished.moves.is_empty()) {
            Some(finished) => Ok(finished),
            None => Ok(self.engine.search_by_pvs(history, &query(1, None), None)?),
        }
    }

    /// The best move and the true value, if they are within reach.
    fn solve(&mut self, history: &AnyHistory) -> Result<Option<Rated>> {
        let query = match (history.plies_left(), self.effort) {
            (Some(..=EXACT_PLIES), _) => Query::new().nodes(EXACT_NODES),
            (_, Effort { depth: None, time: Some(time) }) => Query::new().time(time),
            (None, _) => Query::new().nodes(TRIAL_NODES),
            _ => return Ok(None),
        };
        let analysis = self.engine.solve(history, &query.stop(self.stop.clone()), None)?;
        let best = analysis.best().filter(|_| analysis.score.is_proven());
        Ok(best.map(|mv| Rated { mv: mv.clone(), value: analysis.score.value(), proven: true }))
    }
}

/// The first of the best moves. It is proven only if no other can be better.
fn best_of(all: &[Rated]) -> Option<Rated> {
    let best = all.iter().rev().max_by_key(|rated| rated.value)?.clone();
    let is_win = best.value > Value::points(Value::MAX_POINTS);
    Some(Rated { proven: best.proven && (is_win || all.iter().all(|rated| rated.proven)), ..best })
}
