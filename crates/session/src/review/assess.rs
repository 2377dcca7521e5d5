//! Judging every move of a game against the best one.

use std::time::Duration;

use anyhow::Result;
use nply::training::BestSearch;
use nply::{Query, Score, Selectivity, Stop, Value};

use super::assessment::{Assessment, Judgement, Standing, a_ply_later, a_ply_sooner};
use super::luck;
use crate::erased::{Algorithm, AnyAnalysis, AnyEngine, AnyHistory, AnyScoredMove, Move, Report};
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

/// Judges the moves of `history` that are not `known`, and tells `progress` how many of all are done.
///
/// It goes from the last move to the first, so that the engine's table holds
/// what happened next. After `stop` the earlier moves stay unjudged.
pub fn assess(
    engine: &mut dyn AnyEngine,
    history: &AnyHistory,
    known: Assessment,
    effort: Effort,
    stop: &Stop,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Assessment> {
    if history.info().has_chance {
        return luck::assess(engine, history, known, (effort, stop), progress);
    }
    let (total, mut assessment, mut judge) = (history.plies(), known, Judge::new(engine, effort, stop));
    assessment.is_by_playouts = judge.uses_playouts;
    progress(0, total);
    let Some((mut later, next)) = judge.end(history)? else { return Ok(assessment) };
    (assessment.end, assessment.next) = (Some(later), next);
    let mut line = history.clone();
    for ply in (0..total).rev() {
        if let Some(known) = &assessment.moves[ply] {
            later = Standing::new(known.side, known.best_value, known.proven);
            continue;
        }
        line.truncate(ply);
        let Some((judgement, before)) = judge.judge(history, &line, later)? else { break };
        (assessment.moves[ply], later) = (Some(judgement), before);
        progress(total - ply, total);
    }
    Ok(assessment)
}

/// Judges only the last move of `history`. `None` if there is none, or after `stop`.
pub fn assess_last(engine: &mut dyn AnyEngine, history: &AnyHistory, stop: &Stop) -> Result<Option<Judgement>> {
    if let Some(ply) = history.plies().checked_sub(1).filter(|_| history.info().has_chance) {
        return luck::judge(engine, history, &history.until(ply), Effort::default(), stop);
    }
    let mut judge = Judge::new(engine, Effort::default(), stop);
    let Some((ply, (later, _))) = history.plies().checked_sub(1).zip(judge.end(history)?) else { return Ok(None) };
    Ok(judge.judge(history, &history.until(ply), later)?.map(|(judgement, _)| judgement))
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
    sequel: Vec<Move>,
    value: Value,
    proven: bool,
}

impl Rated {
    /// `line` starts with the move.
    fn new(mv: Move, line: &[Move], score: Score) -> Rated {
        Rated { mv, sequel: line.iter().skip(1).cloned().collect(), value: score.value(), proven: score.is_proven() }
    }
}

impl<'a> Judge<'a> {
    fn new(engine: &'a mut dyn AnyEngine, effort: Effort, stop: &'a Stop) -> Judge<'a> {
        let uses_playouts = effort.time.is_some() && engine.best_search() != BestSearch::AlphaBeta;
        Judge { uses_playouts, engine, effort, stop }
    }

    /// How the last position stands, and the best move there. `None` if stopped.
    fn end(&mut self, history: &AnyHistory) -> Result<Option<(Standing, Option<Move>)>> {
        Ok(match history.outcome() {
            Some(outcome) => Some((Standing::at_end(outcome), None)),
            None => self.best(history)?.map(|it| (Standing::new(history.turn(), it.value, it.proven), Some(it.mv))),
        })
    }

    /// The move of `history` that follows its first part `before`, and led to the standing `later`; and the
    /// standing before it. `None` if stopped.
    fn judge(
        &mut self,
        history: &AnyHistory,
        before: &AnyHistory,
        later: Standing,
    ) -> Result<Option<(Judgement, Standing)>> {
        // As `searchable`, without a copy of the whole game for each move.
        let (ply, alone) = (before.plies(), before.is_drawn_by_past().then(|| before.alone()));
        let before = alone.as_ref().unwrap_or(before);
        let Some([played, found]) = self.compare(before, history.move_at(ply), later)? else { return Ok(None) };
        let (side, value, proven) = (before.turn(), played.value, played.proven && found.proven);
        // A position has one score: its proof if it has one, and for the last that of the search made there.
        let is_known = later.proven || ply + 1 == history.plies();
        let after = if is_known { later } else { Standing::new(side, a_ply_later(value), played.proven) };
        let earlier = Standing::new(side, found.value.max(value), found.proven);
        let Rated { mv: best, sequel, value: best_value, .. } = if found.value > value { found } else { played };
        let (has_margin, is_by_playouts) = (history.info().has_margin, self.uses_playouts);
        let judgement = Judgement {
            side,
            best,
            sequel,
            best_value,
            value,
            proven,
            after,
            luck: None,
            has_margin,
            has_chance: false,
            is_by_playouts,
        };
        Ok(Some((judgement, earlier)))
    }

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
        let in_hindsight = later.proven.then(|| Rated { mv: played.clone(), sequel: Vec::new(), value, proven: true });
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
            let played = Rated { mv: played, sequel: Vec::new(), value, proven: false };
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
            self.engine.search(Algorithm::Hybrid, history, &query, None)?
        } else {
            self.search_evenly(history)?
        };
        let rate = |it: AnyScoredMove| Rated::new(it.mv, &it.line, it.score);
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
        let deepest = query(self.effort.depth.unwrap_or(u32::MAX), self.effort.time);
        self.engine.search(Algorithm::Pvs, history, &deepest, Some(keep))?;
        match finished.filter(|finished| !finished.moves.is_empty()) {
            Some(finished) => Ok(finished),
            None => Ok(self.engine.search(Algorithm::Pvs, history, &query(1, None), None)?),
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
        let analysis = self.engine.search(Algorithm::Solve, history, &query.stop(self.stop.clone()), None)?;
        let best = analysis.best().filter(|_| analysis.score.is_proven());
        Ok(best.map(|mv| Rated::new(mv.clone(), &analysis.line, analysis.score)))
    }
}

/// The first of the best moves. It is proven only if no other can be better.
fn best_of(all: &[Rated]) -> Option<Rated> {
    let best = all.iter().rev().max_by_key(|rated| rated.value)?.clone();
    let is_win = best.value > Value::points(Value::MAX_POINTS);
    Some(Rated { proven: best.proven && (is_win || all.iter().all(|rated| rated.proven)), ..best })
}
