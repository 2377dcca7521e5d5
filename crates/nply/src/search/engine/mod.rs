//! The fast search: timed analysis and exact solving, on any number of threads.
//!
//! From the outside in: `launch` readies a search, `run` plans the passes and their windows, `parallel` puts the
//! threads to each, and `pvs`, `null_window` and `to_depth` are the recursion, which `ordering`, `pruning` and `table`
//! shorten. `solver` searches to the end of the game, and `cycles` proves what no recursion can. None of them sees a
//! game with dice, which `with_dice` takes elsewhere.

mod book_probe;
mod cycles;
mod experience;
mod frontier;
mod launch;
mod lookups;
mod node_result;
mod null_window;
mod ordering;
mod parallel;
mod pruning;
mod pvs;
mod quiescence;
mod run;
mod solver;
mod table;
mod tablebase_probe;
#[cfg(test)]
mod tests;
mod to_depth;
mod with_dice;
mod worker;

use rand::RngExt;

use super::chance;
use super::tuning::Timed;
use crate::book::Book;
use crate::platform::random::{self, Random};
use crate::platform::{DEFAULT_MEMORY, useful_threads};
use crate::rules::countdown::Countdown;
use crate::rules::repetition::Repetitions;
use crate::search::evaluator::BestSearch;
use crate::tablebase::Tablebase;
use crate::{Analysis, Error, Evaluator, Game, History, Query, Score, Selectivity, Tuning, Value};
use book_probe::BookChoice;
use cycles::path::Path;
use experience::Experience;
use launch::table_share;
pub(crate) use quiescence::NOISY_PLIES;
use run::Goal;
use solver::refutation::Refutations;
use table::Table;

/// The fast search, for any game. Keep one between moves, and it keeps its table.
///
/// With [dice](Game::HAS_CHANCE) it searches by expectiminimax with Star1 pruning, on one thread, and solves by value
/// iteration, on all that it has.
#[doc(alias("Star1", "PVS", "NegaScout", "MTD(f)", "ABDADA", "solver"))]
#[must_use]
pub struct Engine<G: Game> {
    evaluator: Option<Evaluator<G>>,
    threads: usize,
    memory: usize,
    random: Option<Random>,
    table: Option<Table>,
    /// In its place, in a game with dice.
    chance_table: Option<chance::table::Table>,
    /// Whether the table stays as large as it is when a search is about something else.
    keeps_table: bool,
    tablebases: Vec<Tablebase<G>>,
    book: BookChoice<G>,
    /// What the last solve that needed retrograde analysis or value iteration has worked out.
    solved: Option<Tablebase<G>>,
    timed: Timed,
    experience: Option<Box<Experience>>,
}

impl<G: Game> Engine<G> {
    /// An engine with the game's own evaluation, one thread, and up to 256 MB (16 in WebAssembly).
    /// It costs nothing until it searches.
    pub fn new() -> Engine<G> {
        Engine {
            evaluator: None,
            threads: 1,
            memory: DEFAULT_MEMORY,
            random: None,
            table: None,
            chance_table: None,
            keeps_table: false,
            tablebases: Vec::new(),
            book: BookChoice::Own,
            solved: None,
            timed: G::TUNING.timed,
            experience: None,
        }
    }

    /// Takes the parameters of a timed search from `tuning`. The solver's stay the game's, since they are compiled in.
    #[doc(hidden)]
    pub fn tuning(mut self, tuning: Tuning) -> Engine<G> {
        self.timed = tuning.timed;
        self
    }

    /// Evaluates with `evaluator` instead of the game's own.
    pub fn evaluator(mut self, evaluator: Evaluator<G>) -> Engine<G> {
        (self.evaluator, self.table, self.chance_table, self.experience) = (Some(evaluator), None, None, None);
        self
    }

    /// Searches on this many threads: at least one, and at most eight or four to a core, whichever is more.
    /// Only with one do searches repeat exactly.
    pub fn threads(mut self, threads: usize) -> Engine<G> {
        self.threads = useful_threads(threads);
        self
    }

    /// Uses at most `bytes`. Where positions [repeat](Game::REPEATS), a quarter is for its table and the rest for
    /// proving draws.
    #[doc(alias("hash size", "transposition table"))]
    pub fn memory(mut self, bytes: usize) -> Engine<G> {
        (self.memory, self.table, self.chance_table, self.solved) = (bytes, None, None, None);
        self
    }

    /// Takes the value of every position in `tablebase` from there, as it does for those given before.
    /// A search fails if a table is for another variant, or turns out to be damaged.
    pub fn tablebase(mut self, tablebase: Tablebase<G>) -> Engine<G> {
        self.tablebases.push(tablebase);
        (self.table, self.chance_table) = (None, None);
        self
    }

    /// Takes the proofs of `book` in place of [the game's own](Game::book), or with `None` works everything out afresh.
    ///
    /// They serve every solve, and a search that only time limits if it has a fifth of a second or more.
    /// A game whose [past](History) can draw it has no use for them.
    pub fn book(mut self, book: Option<Book<G>>) -> Engine<G> {
        (self.book, self.table) = (BookChoice::Given(book), None);
        self
    }

    /// For many positions that have much in common, though none follows from another.
    pub(crate) fn keeping_table(self) -> Engine<G> {
        Engine { keeps_table: true, ..self }
    }

    /// Varies the choice among equally good moves, and differently in each later search.
    pub fn seed(mut self, seed: u64) -> Engine<G> {
        self.random = Some(random::seeded(seed));
        self
    }

    /// Looks deeper and deeper, until a limit of the query or a proof, in a game that starts at `position`.
    ///
    /// A [textbook](Selectivity::Textbook) search ignores any [no-progress rule](Game::NO_PROGRESS_PLIES), and
    /// gives what the rule might undo as an estimate.
    pub fn search(&mut self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        self.search_with(position, query, |_| {})
    }

    /// As [`search`](Engine::search), and hands each finished depth to `report`.
    pub fn search_with(
        &mut self,
        position: &G,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Analysis<G>, Error> {
        let history = History::new(position.clone());
        if const { G::HAS_CHANCE } {
            return self.search_game(&history, query, report);
        }
        if query.selectivity_to_search() != Selectivity::Textbook || G::NO_PROGRESS_PLIES.is_none() {
            return self.search_game(&history, query, report);
        }
        let report = &mut |analysis: &Analysis<G>| report(&analysis.clone().after(&history));
        Ok(self
            .run(Goal::Search, (position, Countdown::NEVER), (None, Path::default()), query, report)?
            .after(&history))
    }

    /// Proves the value of `position`. If a limit comes first, the score is the best estimate so far.
    ///
    /// Where positions [repeat](Game::REPEATS), play that can go on for ever is a draw, and its line ends at the first
    /// repetition. Proving one takes [memory](Engine::memory); with too little, it stays an estimate.
    ///
    /// Under a [no-progress rule](Game::NO_PROGRESS_PLIES), a long win may be proven without its distance.
    ///
    /// A depth is such a limit: it proves only what so many plies and the game's hooks can show.
    ///
    /// With [dice](Game::HAS_CHANCE) it works out every position that can be reached, and keeps them for later
    /// searches. If they do not fit in its memory and the query has no limit, it fails.
    ///
    /// ```
    /// # mod pig { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/pig.rs")); }
    /// let score = nply::Engine::new().solve(&pig::Pig::to(10), &nply::Query::new())?.score;
    /// assert_eq!(score.to_string(), "70.9424% to win");
    /// assert!(score.error() < Some(1e-7));
    /// # Ok::<(), nply::Error>(())
    /// ```
    pub fn solve(&mut self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        self.solve_with(position, query, |_| {})
    }

    /// As [`solve`](Engine::solve), and hands each step's result to `report`.
    pub fn solve_with(
        &mut self,
        position: &G,
        query: &Query,
        report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Analysis<G>, Error> {
        self.solve_game(&History::new(position.clone()), query, report)
    }

    /// As [`search_with`](Engine::search_with), for a game in play: it minds [both rules about the past](History),
    /// at every depth and in every report. A game that its past has drawn is over, and has no best move.
    #[doc(alias("threefold", "repetition"))]
    pub fn search_game(
        &mut self,
        history: &History<G>,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Analysis<G>, Error> {
        self.run_game(Goal::Search, history, query, &mut report)
    }

    /// As [`solve_with`](Engine::solve_with), minding the game's past as [`search_game`](Engine::search_game) does.
    pub fn solve_game(
        &mut self,
        history: &History<G>,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Analysis<G>, Error> {
        self.run_game(Goal::Solve, history, query, &mut report)
    }

    fn run_game(
        &mut self,
        goal: Goal,
        history: &History<G>,
        query: &Query,
        report: &mut (dyn FnMut(&Analysis<G>) + Send),
    ) -> Result<Analysis<G>, Error> {
        if const { G::HAS_CHANCE } {
            return self.run_with_dice(goal, history, query, report);
        }
        if history.is_drawn_by_past() {
            let is_outcome = goal == Goal::Solve && query.outcome_only;
            let score = if is_outcome { Score::verdict_only(Value::ZERO) } else { Score::exact::<G>(Value::ZERO) };
            return Ok(Analysis::new(score, Vec::new(), 0));
        }
        let root = (history.position(), history.countdown());
        let repetitions = Repetitions::after(history);
        self.run(goal, root, (repetitions.as_ref(), Path::after(history, repetitions.as_ref())), query, report)
    }

    /// Tries to refute `moves` in turn, until one stands. There must be no evaluation.
    pub(crate) fn refute(
        &mut self,
        history: &History<G>,
        moves: &[G::Move],
        query: &Query,
    ) -> Result<Refutations<G::Move>, Error> {
        let (root, repetitions) = (history.position(), Repetitions::after(history));
        let mut found = None;
        self.with_workers(root, repetitions.as_ref(), query, Selectivity::FullWidth, &mut |workers| {
            found = Some(workers.refute(history, moves, query));
        })?;
        Ok(found.unwrap_or_else(|| unreachable!("the job has run")))
    }

    /// Whether it has an evaluation, its own or the game's.
    #[doc(hidden)]
    pub fn has_evaluation(&mut self) -> bool {
        !self.own_evaluator().is_none()
    }

    /// The search that plays best with its evaluation, or with none.
    pub(crate) fn best_search(&mut self) -> BestSearch {
        if self.has_evaluation() { self.own_evaluator().traits.best_search } else { BestSearch::Playouts }
    }

    pub(crate) fn own_evaluator(&mut self) -> &Evaluator<G> {
        self.evaluator.get_or_insert_with(G::evaluator)
    }

    /// Gives half of its memory to a new engine that has its other settings, but no evaluation.
    pub(crate) fn split_off_prover(&mut self) -> Engine<G> {
        let (memory, threads, seed) = self.share_out();
        let (evaluator, random) = (Some(Evaluator::none()), self.random.as_ref().map(|_| random::seeded(seed)));
        Engine { evaluator, threads, memory, random, tablebases: self.tablebases.clone(), ..Engine::new() }
    }

    /// Whether one of its tablebases holds `position`.
    #[doc(hidden)]
    pub fn knows(&self, position: &G) -> bool {
        self.tablebases.iter().any(|table| !matches!(table.probe(position), Ok(None)))
    }

    /// Gives up half of its memory, and returns that with its threads and a seed.
    pub(crate) fn share_out(&mut self) -> (usize, usize, u64) {
        self.memory /= 2;
        self.table.take_if(|table| !table.shrink_to(table_share::<G>(self.memory)));
        (self.memory, self.threads, self.random.as_mut().map_or(0, RngExt::random))
    }
}

impl<G: Game> Default for Engine<G> {
    fn default() -> Engine<G> {
        Engine::new()
    }
}
