//! The MCTS-minimax hybrid: playouts judge the moves, and alpha-beta sees that none is a blunder.

use std::time::Duration;

use super::mcts::Mcts;
use crate::rules::countdown::Countdown;
use crate::search::evaluator::BestSearch;
use crate::search::limits::Limits;
use crate::search::mcts::search::MctsSearch;
use crate::{Analysis, Bounds, Engine, Error, Evaluator, Game, History, Query, Score, Stop, Value};

/// How many nodes of a query's limit one playout stands for.
const PLAYOUT_NODES: u64 = 32;

/// When each step must end, in hundredths of the time.
const PROOF_ENDS: u32 = 25;
const ROUNDS_END: [[u32; 2]; 2] = [[35, 50], [88, 100]];
/// PUCT sees most tactics by itself, so it leaves only this much for a proof.
const PROOF_BEFORE_PUCT_ENDS: u32 = 5;

/// The strongest search that a game allows: the [`Engine`] where there is an evaluation, and otherwise
/// [`Mcts`] together with it. [Trained weights](crate::training) say for themselves which search suits them: that may
/// be [`Puct`](super::Puct) or, for weights that play worse than none, the one that does without.
///
/// With no evaluation, the engine first looks for a forced result. Then playouts rank the moves, and the engine
/// tries to refute their favourite. A refuted move is never chosen while another stands. Scores that are not
/// proven are the mean of the [playouts](Analysis::playouts). A depth alone still gives the textbook value.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::{Engine, History, Query, players::Hybrid};
///
/// let game = History::new(Nim { stones: 1000, turn: Side::First });
/// let analysis = Hybrid::new(Engine::new()).search_game(&game, &Query::new().nodes(2000), |_| {})?;
/// assert!(analysis.playouts > 0 && !analysis.score.is_proven());
/// # Ok::<(), nply::Error>(())
/// ```
#[must_use]
pub struct Hybrid<G: Game> {
    engine: Engine<G>,
    /// These two are made by the first search that needs them, from the engine's settings.
    mcts: Option<Mcts>,
    /// It looks for proofs beside MCTS, where the engine has an evaluation.
    prover: Option<Engine<G>>,
}

/// What a search may spend, beside its query's time.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// For the engine's first search, and as many again for refuting.
    pub(super) nodes: u64,
    pub(super) playouts: u64,
}

type Listener<'a, G> = &'a mut (dyn FnMut(&Analysis<G>) + Send);

impl<G: Game> Hybrid<G> {
    /// A search with the evaluation, threads, memory and seed of `engine`.
    pub fn new(engine: Engine<G>) -> Hybrid<G> {
        Hybrid { engine, mcts: None, prover: None }
    }

    /// A new search, with other settings.
    pub(super) fn changed(self, change: impl FnOnce(Engine<G>) -> Engine<G>) -> Hybrid<G> {
        Hybrid::new(change(self.engine))
    }

    /// The engine, to solve with.
    #[doc(hidden)]
    pub fn engine(&mut self) -> &mut Engine<G> {
        &mut self.engine
    }

    /// The search that it makes within a limit on time or nodes.
    #[doc(hidden)]
    pub fn best_search(&mut self) -> BestSearch {
        self.engine.best_search()
    }

    /// As [`Engine::search_game`]. A playout counts for 32 of the query's [nodes](Query::nodes), and a position that
    /// PUCT evaluates for one.
    pub fn search_game(
        &mut self,
        history: &History<G>,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Analysis<G>, Error> {
        let is_puct = self.best_search() == BestSearch::Puct;
        let budget = query.nodes.map_or(Budget { nodes: u64::MAX, playouts: u64::MAX }, |all| match is_puct {
            true => Budget { nodes: all / 16, playouts: all - all / 16 },
            false => Budget { nodes: all / 4, playouts: all / 2 / PLAYOUT_NODES },
        });
        self.search_within(history, query, budget, &mut report)
    }

    /// Fills the table, or grows the tree of the last search, until `stop`.
    pub(super) fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        let evaluator = self.guide();
        match &mut self.mcts {
            Some(mcts) => mcts.ponder_with(history, evaluator.as_ref(), stop),
            None => drop(self.engine.search_game(history, &Query::new().stop(stop.clone()), |_| {})?),
        }
        Ok(())
    }

    /// The evaluator that guides MCTS, if one does.
    fn guide(&mut self) -> Option<Evaluator<G>> {
        (self.best_search() == BestSearch::Puct).then(|| self.engine.own_evaluator().clone())
    }

    /// The engine alone keeps to the query's own limit on nodes, and MCTS to the `budget`.
    pub(super) fn search_within(
        &mut self,
        history: &History<G>,
        query: &Query,
        budget: Budget,
        report: Listener<'_, G>,
    ) -> Result<Analysis<G>, Error> {
        let is_limited = query.time.is_some() || query.nodes.is_some();
        if self.best_search() == BestSearch::AlphaBeta || !is_limited || history.outcome().is_some() {
            return self.engine.search_game(history, query, report);
        }
        let guide = self.guide();
        let prover = match self.engine.has_evaluation() {
            true => self.prover.get_or_insert_with(|| self.engine.split_off_prover()),
            false => &mut self.engine,
        };
        if const { G::HAS_CHANCE } {
            return prover.search_or_sample(history, query, (budget.nodes, budget.playouts), report);
        }
        let query = &query.at_soft_limit();
        let timed = TimedQuery { query, limits: Limits::start(query) };
        let mut reported = |analysis: &Analysis<G>| {
            // Any other score of the engine's would be a zero that means nothing.
            if analysis.score.is_proven() {
                report(analysis);
            }
        };
        let proof_ends = if guide.is_some() { PROOF_BEFORE_PUCT_ENDS } else { PROOF_ENDS };
        let searched = prover.search_game(history, &timed.until(proof_ends, budget.nodes), &mut reported)?;
        let is_known = |score: Score| proven_by(score, history.countdown()) != Bounds::UNKNOWN;
        // An unfinished depth may have seen only the moves that lose.
        let is_settled =
            searched.score.verdict().is_some() || (is_known(searched.score) && searched.score.value() > Value::ZERO);
        if is_settled && searched.moves.iter().all(|scored| is_known(scored.score)) {
            return Ok(searched);
        }
        let mcts = self.mcts.get_or_insert_with(|| {
            let (memory, threads, seed) = prover.share_out();
            Mcts::new().memory(memory).threads(threads).seed(seed)
        });
        let (nodes, is_guided) = (searched.nodes, guide.is_some());
        let mut rounds = Rounds { engine: prover, history, timed, is_guided, nodes, playouts: 0 };
        mcts.with_search(history, mcts.settings_for(budget.playouts), guide.as_ref(), |search| {
            rounds.run(search, &searched, budget, report)
        })
    }
}

/// A query, and how much of its time has gone.
struct TimedQuery<'a> {
    query: &'a Query,
    limits: Limits,
}

impl TimedQuery<'_> {
    /// The query for a step that has so many `nodes`, and ends after this `percent` of the time.
    fn until(&self, percent: u32, nodes: u64) -> Query {
        let left = |time: Duration| (time / 100 * percent).saturating_sub(self.limits.elapsed());
        Query { time: self.query.time.map(left), nodes: Some(nodes), ..self.query.clone() }
    }
}

/// Playouts and refutations in turn. A short first round keeps the long one from being spent on a blunder.
struct Rounds<'a, G: Game> {
    engine: &'a mut Engine<G>,
    history: &'a History<G>,
    timed: TimedQuery<'a>,
    /// PUCT has one round, and no refutations.
    is_guided: bool,
    nodes: u64,
    playouts: u64,
}

impl<G: Game> Rounds<'_, G> {
    fn run(
        &mut self,
        search: &mut MctsSearch<G>,
        searched: &Analysis<G>,
        budget: Budget,
        report: Listener<'_, G>,
    ) -> Result<Analysis<G>, Error> {
        let most = Bounds::at_most(if searched.score.is_proven() { searched.score.value() } else { Value::MAX });
        for scored in &searched.moves {
            search.learn(scored.mv, proven_by(scored.score, self.history.countdown()).and(most));
        }
        let refuted_to = if self.is_guided {
            self.grow(search, 100, budget.playouts, report);
            None
        } else {
            Some(self.grow_and_refute(search, budget, report)?)
        };
        let mut analysis = self.stamped(search.analysis(self.timed.query));
        // The engine knows the whole line of what it has proven.
        for scored in &mut analysis.moves {
            if let Some(proven) = searched.moves.iter().find(|it| it.mv == scored.mv && it.score.is_proven()) {
                scored.clone_from(proven);
            }
        }
        if let Some(best) = analysis.moves.first() {
            analysis.line.clone_from(&best.line);
        }
        if searched.score.is_proven() {
            analysis.score = searched.score;
        }
        analysis.depth = refuted_to.unwrap_or(analysis.depth).max(searched.depth);
        report(&analysis);
        Ok(analysis)
    }

    /// Makes so many `playouts`, until this `percent` of the time has gone.
    fn grow(&mut self, search: &mut MctsSearch<G>, percent: u32, playouts: u64, report: Listener<'_, G>) {
        let query = Query { depth: None, ..self.timed.until(percent, playouts) };
        let progress = &mut |so_far: Analysis<G>| report(&self.stamped(so_far));
        self.playouts += search.grow(&query, &Limits::start(&query), progress);
    }

    /// Returns the depth of the last refutations.
    fn grow_and_refute(
        &mut self,
        search: &mut MctsSearch<G>,
        budget: Budget,
        report: Listener<'_, G>,
    ) -> Result<u32, Error> {
        let (shares, mut depth) = ([budget.playouts / 8, budget.playouts - budget.playouts / 8], 0);
        for (playouts, [playouts_end, round_ends]) in shares.into_iter().zip(ROUNDS_END) {
            self.grow(search, playouts_end, playouts, report);
            let (query, standing) = (self.timed.until(round_ends, budget.nodes / 2), search.standing_moves());
            if query.ends_when_certain() && standing.len() == 1 {
                break;
            }
            let found = self.engine.refute(self.history, &standing, &query)?;
            found.refuted.into_iter().for_each(|(mv, most)| search.learn(mv, Bounds::at_most(most)));
            (self.nodes, depth) = (self.nodes + found.nodes, found.depth);
        }
        Ok(depth)
    }

    /// `analysis` with all the effort so far.
    fn stamped(&self, analysis: Analysis<G>) -> Analysis<G> {
        let playouts = self.playouts + analysis.playouts;
        Analysis {
            nodes: self.nodes + if self.is_guided { 1 } else { PLAYOUT_NODES } * playouts,
            playouts,
            elapsed: self.timed.limits.elapsed(),
            ..analysis
        }
    }
}

/// What a score of a search with no evaluation proves. Open lines are worth 0 to it, so any other value is a bound.
fn proven_by(score: Score, countdown: Countdown) -> Bounds {
    match score.value() {
        value if score.is_proven() => Bounds::exactly(value),
        value if score.verdict().is_some() && value > Value::ZERO => Bounds::at_least(Value::ZERO.offset(1)),
        value if score.verdict().is_some() && value < Value::ZERO => Bounds::at_most(Value::ZERO.offset(-1)),
        value if !countdown.upholds(value) => Bounds::UNKNOWN,
        value if value > Value::ZERO => Bounds::at_least(value),
        value if value < Value::ZERO => Bounds::at_most(value),
        _ => Bounds::UNKNOWN,
    }
}
