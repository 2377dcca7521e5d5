//! What the engine does with a game that has dice: search by Star1, solve by value iteration, or sample by MCTS.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rand::RngExt;

use super::Engine;
use super::run::Goal;
use crate::platform::Stack;
use crate::platform::random::seeded;
use crate::rules::chance::ensure_supported;
use crate::search::chance::mcts::sample;
use crate::search::chance::star1::Star1;
use crate::search::chance::table::Table;
use crate::search::limits::Limits;
use crate::search::mcts::search::Settings;
use crate::tablebase::{Progress, Tablebase, TablebaseError, Task, value_iteration};
use crate::{Analysis, Error, Game, History, MAX_PLIES, Query, Score, Selectivity};

/// A solve begins with a search of so many nodes, for an answer in case it is stopped.
const FIRST_LOOK: u64 = 20_000;
/// The time between two reports of a solve.
const REPORT_GAP: Duration = Duration::from_millis(100);

type Listener<'a, G> = &'a mut (dyn FnMut(&Analysis<G>) + Send);

impl<G: Game> Engine<G> {
    pub(super) fn run_with_dice(
        &mut self,
        goal: Goal,
        history: &History<G>,
        query: &Query,
        report: Listener<'_, G>,
    ) -> Result<Analysis<G>, Error> {
        ensure_supported::<G>()?;
        let root = history.position();
        self.tablebases.iter().try_for_each(|table| table.ensure_variant(root)).map_err(Error::Tablebase)?;
        self.solved.take_if(|solved| solved.ensure_variant(root).is_err());
        if let Some(outcome) = root.outcome() {
            return Ok(Analysis::new(Score::ended::<G>(outcome, root.turn()), Vec::new(), 0));
        }
        let mut query = query.at_soft_limit();
        if goal == Goal::Solve {
            query.selectivity = Some(Selectivity::FullWidth);
        }
        if goal == Goal::Search || query.depth.is_some() || self.has_answer(root) {
            return self.star1(history, &query, report);
        }
        self.solve_with_dice(history, &query, report)
    }

    fn solve_with_dice(
        &mut self,
        history: &History<G>,
        query: &Query,
        report: Listener<'_, G>,
    ) -> Result<Analysis<G>, Error> {
        let limits = Limits::start(query);
        let first = self.star1(history, &query.clone().nodes(FIRST_LOOK.min(limits.max_nodes / 4)), report)?;
        if first.score.is_proven() && first.moves.iter().all(|scored| scored.score.is_proven()) {
            return Ok(first);
        }
        let listener = Mutex::new((&mut *report, Duration::ZERO));
        let tell = |Progress { found, decided }| {
            let (report, last) = &mut *listener.lock().unwrap_or_else(PoisonError::into_inner);
            if limits.elapsed() > *last + REPORT_GAP {
                *last = limits.elapsed();
                report(&Analysis { nodes: found + decided, elapsed: *last, ..first.clone() });
            }
        };
        let (positions, rest) = match self.iterate(history.position(), &limits, &tell) {
            Ok(positions) => (positions, Query { time: None, nodes: None, stop: None, ..query.clone() }),
            Err(TablebaseError::Stopped) => return Ok(Analysis { elapsed: limits.elapsed(), ..first }),
            Err(TablebaseError::TooLarge { .. }) if query.time.is_some() || query.nodes.is_some() => {
                (0, Query { time: query.time.map(|time| time.saturating_sub(limits.elapsed())), ..query.clone() })
            }
            Err(error) => return Err(failure(error)),
        };
        let analysis = self.star1(history, &rest, report)?;
        Ok(Analysis { nodes: first.nodes + positions + analysis.nodes, elapsed: limits.elapsed(), ..analysis })
    }

    /// The search of a [`Hybrid`](crate::players::Hybrid) with no evaluation. It tries to solve the game in a quarter
    /// of the time and so many `nodes`, and then makes so many `playouts`.
    pub(crate) fn search_or_sample(
        &mut self,
        history: &History<G>,
        query: &Query,
        (nodes, playouts): (u64, u64),
        report: Listener<'_, G>,
    ) -> Result<Analysis<G>, Error> {
        let root = history.position();
        if self.has_answer(root) {
            return self.search_game(history, query, report);
        }
        let query = &query.at_soft_limit();
        let limits = Limits::start(&query.clone().nodes(playouts));
        if query.depth.is_none_or(|depth| depth >= MAX_PLIES) {
            let share = Query { time: query.time.map(|time| time / 4), ..query.clone() }.nodes(nodes);
            match self.iterate(root, &Limits::start(&share), &|_| {}) {
                Ok(_) => return self.search_game(history, query, report),
                Err(TablebaseError::Stopped | TablebaseError::TooLarge { .. }) => {}
                Err(error) => return Err(failure(error)),
            }
        }
        let mut random = seeded(self.random.as_mut().map_or(0, RngExt::random));
        let threads = if query.nodes.is_some() { 1 } else { self.threads };
        let settings = Settings { is_plain: true, threads, memory: self.memory };
        sample(history, (&Query { depth: None, ..query.clone() }, &limits), settings, &mut random, report)
    }

    /// Whether a tablebase holds `position`, or an earlier solve.
    fn has_answer(&self, position: &G) -> bool {
        self.knows(position) || self.solved.as_ref().is_some_and(|solved| matches!(solved.probe(position), Ok(Some(_))))
    }

    /// Solves all that can be reached from `root`, keeps that, and returns how many positions it is.
    fn iterate(&mut self, root: &G, limits: &Limits, tell: &(dyn Fn(Progress) + Sync)) -> Result<u64, TablebaseError> {
        // They would take their share of the memory.
        (self.solved, self.chance_table) = (None, None);
        let goes_on = &|progress: Progress| {
            tell(progress);
            !limits.are_reached(progress.found + progress.decided)
        };
        let solved = value_iteration(root, &Task { threads: self.threads, memory: self.memory, goes_on })?;
        Ok(self.solved.insert(solved).summary().positions)
    }

    fn star1(&mut self, history: &History<G>, query: &Query, report: Listener<'_, G>) -> Result<Analysis<G>, Error> {
        let is_textbook = query.selectivity_to_search() == Selectivity::Textbook;
        let solved = self.solved.iter().filter(|_| !is_textbook);
        let tablebases: Vec<Tablebase<G>> = self.tablebases.iter().chain(solved).cloned().collect();
        let table = self.chance_table.get_or_insert_with(|| Table::new(self.memory));
        table.error = tablebases.iter().map(Tablebase::error_of_means).fold(table.error, f64::max);
        let (evaluator, random) = (self.evaluator.get_or_insert_with(G::evaluator).clone(), self.random.as_mut());
        let analysis = Stack::of::<G>().run(u32::MAX, || {
            let (limits, tablebases) = (Limits::start(query), &tablebases[..]);
            let mut search = Star1 { evaluator, table, tablebases, limits, is_textbook, nodes: 0, next_look: 0 };
            search.deepen(history, query, random, report)
        })??;
        self.tablebases.iter().try_for_each(Tablebase::ensure_whole).map_err(Error::Tablebase).map(|()| analysis)
    }
}

fn failure(error: TablebaseError) -> Error {
    if matches!(error, TablebaseError::BadWeights) { Error::BadWeights } else { Error::Tablebase(error) }
}
