//! Judging every move of a game against the best one.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use nply::{Engine, Game, History, Query, Side, Stop, Value};

use super::assessment::{Assessment, Judgement, Standing};

/// With this many plies left or fewer a position is solved, whatever the effort.
const EXACT_PLIES: u32 = 20;
/// Where solving such a position is given up, for games that branch too widely for it.
const EXACT_NODES: u64 = 1_000_000_000;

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

impl Effort {
    fn query(self) -> Query {
        let query = self.depth.map_or_else(Query::new, |plies| Query::new().depth(plies));
        self.time.into_iter().fold(query, Query::time)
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
    let mut judge = Judge { engine, effort, stop, is_solving: !G::REPEATS, occurrences: HashMap::new() };
    for position in history.positions().iter().filter(|_| G::REPEATS) {
        *judge.occurrences.entry(position).or_default() += 1;
    }
    progress(0, total);
    assessment.end = judge.end(history)?;
    let mut later = assessment.end;
    for ply in (0..total).rev() {
        let (position, next) = (&history.positions()[ply], &history.positions()[ply + 1]);
        judge.occurrences.entry(next).and_modify(|count| *count -= 1);
        let Some(judgement) = judge.judge(position, history.moves()[ply], later)? else { break };
        later = Some(judgement.before());
        assessment.moves[ply] = Some(judgement);
        progress(total - ply, total);
    }
    Ok(assessment)
}

struct Judge<'a, G: Game> {
    engine: &'a mut Engine<G>,
    effort: Effort,
    stop: &'a Stop,
    /// Whether every later position was solved. Once one is not, no earlier one is tried.
    is_solving: bool,
    /// How often each position has occurred up to the move being judged, where positions repeat.
    occurrences: HashMap<&'a G, usize>,
}

impl<G: Game> Judge<'_, G> {
    /// How the last position stands, or `None` if stopped.
    fn end(&mut self, history: &History<G>) -> Result<Option<Standing>> {
        let position = history.position();
        if let Some(outcome) = history.outcome() {
            return Ok(Some(Standing::at_end(outcome)));
        }
        let (value, proven) = match self.solve(position)? {
            Some((_, value)) => (value, true),
            None => {
                let score = self.engine.search(position, &self.effort.query().stop(self.stop.clone()))?.score;
                (score.value(), score.is_proven())
            }
        };
        Ok((!self.stop.is_stopped()).then(|| Standing::new(position.turn(), value, proven)))
    }

    /// Judges the move `played`, which led to the standing `later`. `None` if stopped.
    fn judge(&mut self, position: &G, played: G::Move, later: Option<Standing>) -> Result<Option<Judgement<G>>> {
        let side = position.turn();
        if let Some(later) = later.filter(|later| later.proven)
            && let Some(best) = self.solve(position)?
        {
            return Ok(Some(Judgement::new(side, (played, a_ply_sooner(later, side)), best, true)));
        }
        // One search scores all moves, so that the two compared have the same depth.
        let query = |query: Query| query.all_moves(true).stop(self.stop.clone());
        let mut analysis = self.engine.search(position, &query(self.effort.query()))?;
        if analysis.depth == 0 {
            analysis = self.engine.search(position, &query(Query::new().depth(1)))?;
        }
        let scores = analysis.moves.iter().map(|scored| {
            let draws = G::REPEATS && self.occurrences.get(&position.play(scored.mv)).is_some_and(|&count| count >= 2);
            if draws {
                (scored.mv, Value::ZERO, true)
            } else {
                (scored.mv, scored.score.value(), scored.score.is_proven())
            }
        });
        let own = scores.clone().find(|&(mv, ..)| mv == played).filter(|_| !self.stop.is_stopped());
        let (Some((_, value, own_proven)), Some((best, best_value, best_proven))) =
            (own, scores.clone().rev().max_by_key(|&(_, value, _)| value))
        else {
            return Ok(None);
        };
        // A move of unknown value may be better than any proven one but a win.
        let none_better = best_value > Value::points(Value::MAX_POINTS) || scores.clone().all(|(.., proven)| proven);
        Ok(Some(Judgement::new(side, (played, value), (best, best_value), own_proven && best_proven && none_better)))
    }

    /// The best move and the true value, if they are within reach.
    fn solve(&mut self, position: &G) -> Result<Option<(G::Move, Value)>> {
        let query = match self.effort {
            _ if !self.is_solving => return Ok(None),
            _ if position.plies_left().is_some_and(|plies| plies <= EXACT_PLIES) => Query::new().nodes(EXACT_NODES),
            Effort { depth: None, time: Some(time) } => Query::new().time(time),
            _ => return Ok(None),
        };
        let analysis = self.engine.solve(position, &query.stop(self.stop.clone()))?;
        self.is_solving = analysis.score.is_proven();
        Ok(analysis.best().filter(|_| self.is_solving).map(|best| (best, analysis.score.value())))
    }
}

/// What `later` is worth to `side` one ply before it.
fn a_ply_sooner(later: Standing, side: Side) -> Value {
    let value = later.value_for(side);
    match value.plies() {
        Some(plies) if value > Value::ZERO => Value::win_in(plies + 1),
        Some(plies) => Value::loss_in(plies + 1),
        None => value,
    }
}
