//! One search thread: its state, and what it knows of a position without a search.

use super::cycles::no_progress::Countdowns;
use super::cycles::path::Path;
use super::experience::Experience;
use super::node_result::{NodeResult, Trust};
use super::ordering::solver_history::SolverHistory;
use super::parallel::busy_marks::BusyMarks;
use super::parallel::polling::{Control, Halt, NodeCounter};
use super::table::Table;
use super::table::near_end::NearTable;
use super::tablebase_probe::TablebaseProbe;
use crate::book::Book;
use crate::rules::countdown::Countdown;
use crate::rules::repetition::Repetitions;
use crate::rules::values::final_value;
use crate::search::tuning::Timed;
use crate::{Evaluator, Game, Selectivity, Value};

/// A selective search with trained weights gets an evaluation cache after so many nodes. Others would not earn it back.
const CACHING_NODES: u64 = 16_000;

/// Where a search stands at one position. With a null window, it asks: is the value above `alpha`?
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: Value,
    /// The plies left to search, or `TO_END`.
    pub(super) depth: u32,
    /// The plies from the root. Distances in values count from there.
    pub(super) ply: u32,
}

/// How one pass over the tree starts.
pub(super) struct Pass<'a, G: Game> {
    /// The least trust that the answer may have.
    pub(super) trust: Trust,
    /// That of the root.
    pub(super) countdown: Countdown,
    /// The root's best move so far.
    pub(super) first_move: Option<G::Move>,
    /// The order of the root's moves, if it is prescribed.
    pub(super) order: Option<&'a [G::Move]>,
}

pub(super) struct Worker<'a, G: Game> {
    pub(super) table: &'a Table,
    pub(super) near_table: NearTable,
    pub(super) control: &'a Control,
    pub(super) counter: NodeCounter,
    pub(super) evaluator: Evaluator<G>,
    /// Room for its policy.
    pub(super) logits: Vec<f32>,
    pub(super) timed: Timed,
    pub(super) experience: Box<Experience>,
    pub(super) learned: SolverHistory<G>,
    pub(super) selectivity: Selectivity,
    /// Whether noisy moves are followed past the horizon.
    pub(super) quiesces: bool,
    repetitions: Option<&'a Repetitions<G>>,
    pub(super) countdowns: Countdowns,
    pub(super) path: Path,
    /// The depth of the last pass that had one.
    pub(super) pass_depth: u32,
    pub(super) tablebases: Option<&'a TablebaseProbe<'a, G>>,
    pub(super) book: Option<Book<G>>,
    /// The least trust that an answer may have.
    pub(super) trust: Trust,
    /// The best line found from each ply.
    pub(super) lines: Vec<Vec<G::Move>>,
    /// The value of the root's line, once a move has beaten the root's alpha.
    pub(super) root_value: Option<Value>,
    /// The other threads, while there are any.
    pub(super) busy_marks: Option<&'a BusyMarks>,
    /// The positions on the way here that another thread may answer first.
    pub(super) shared_path: Vec<(u64, Node, Trust)>,
    /// The place in that path of the position that another thread answered, and its answer.
    pub(super) overtaken: Option<(u32, NodeResult)>,
    /// The dear entries that the table has not yet been told of.
    pub(super) new_positions: usize,
}

impl<'a, G: Game> Worker<'a, G> {
    pub(super) fn new(
        table: &'a Table,
        control: &'a Control,
        evaluator: Evaluator<G>,
        (selectivity, quiesces, timed): (Selectivity, bool, Timed),
        repetitions: Option<&'a Repetitions<G>>,
        tablebases: Option<&'a TablebaseProbe<'a, G>>,
    ) -> Self {
        Worker {
            table,
            near_table: NearTable::default(),
            control,
            counter: NodeCounter::new(control),
            evaluator,
            logits: Vec::new(),
            timed,
            experience: Experience::new(),
            learned: SolverHistory::new(),
            selectivity,
            quiesces,
            repetitions,
            countdowns: Countdowns::default(),
            path: Path::default(),
            pass_depth: 0,
            tablebases,
            book: None,
            trust: Trust::PROVEN,
            lines: Vec::new(),
            root_value: None,
            busy_marks: None,
            shared_path: Vec::new(),
            overtaken: None,
            new_positions: 0,
        }
    }

    /// A worker for another thread of the same search.
    pub(super) fn helper(&self) -> Self {
        let (evaluator, manner) = (self.evaluator.clone(), (self.selectivity, self.quiesces, self.timed));
        let helper = Worker::new(self.table, self.control, evaluator, manner, self.repetitions, self.tablebases);
        Worker { path: self.path.clone(), experience: self.experience.for_helper(), book: self.book.clone(), ..helper }
    }

    /// Goes on from the `experience` of the search before, if there is one.
    pub(super) fn inherit(&mut self, experience: Option<Box<Experience>>) {
        if let Some(mut experience) = experience {
            experience.killers_and_history.fade(self.timed.kept_history);
            self.experience = experience;
        }
    }

    /// Whether the value must be the textbook's, so that nothing may see past the horizon.
    #[inline(always)]
    pub(super) fn is_textbook(&self) -> bool {
        self.selectivity == Selectivity::Textbook
    }

    /// The positions that the game's past has made draws, if there are any.
    #[inline(always)]
    pub(super) fn repetitions(&self) -> Option<&'a Repetitions<G>> {
        if G::REPEATS { self.repetitions } else { None }
    }

    /// Whether this pass has draws by the game's past, of which the game's hooks know nothing.
    #[inline(always)]
    pub(super) fn minds_past(&self) -> bool {
        self.repetitions().is_some() || self.is_counting()
    }

    /// The value of `position`, `ply` plies below the root, if the game ends there.
    #[inline(always)]
    pub(super) fn final_value(&self, position: &G, ply: u32) -> Option<Value> {
        match final_value(position, ply) {
            None => self.drawn_by_past(position, self.countdown(ply)),
            value => value,
        }
    }

    /// The same, or its value in a tablebase.
    #[inline(always)]
    pub(super) fn known_value(&self, position: &G, ply: u32) -> Option<Value> {
        match final_value(position, ply) {
            None => self.known_value_in_play(position, ply),
            value => value,
        }
    }

    /// The same, for a position that has moves.
    #[inline(always)]
    pub(super) fn known_value_in_play(&self, position: &G, ply: u32) -> Option<Value> {
        match self.drawn_by_past(position, self.countdown(ply)) {
            None => self.tablebases?.value(position, ply, self.countdown(ply)),
            draw => draw,
        }
    }

    /// The value of a position outside any pass, if the game ends there.
    pub(super) fn ending_at(&self, position: &G, countdown: Countdown) -> Option<Value> {
        final_value(position, 0).or_else(|| self.drawn_by_past(position, countdown))
    }

    /// The tablebases, if they have the value of `position`.
    pub(super) fn oracle_for(&self, position: &G, countdown: Countdown) -> Option<&'a TablebaseProbe<'a, G>> {
        self.tablebases.filter(|tablebases| tablebases.value(position, 0, countdown).is_some())
    }

    #[inline(always)]
    fn drawn_by_past(&self, position: &G, countdown: Countdown) -> Option<Value> {
        let repeats = self.repetitions().is_some_and(|repetitions| repetitions.draws(position));
        (repeats || countdown.is_over()).then_some(Value::ZERO)
    }

    /// Counts a node and, now and then, sees whether to go on.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<(), Halt> {
        if self.counter.tick() { self.poll() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) -> Result<(), Halt> {
        self.counter.check(self.control)?;
        self.use_more_endings();
        if self.counter.nodes >= CACHING_NODES && self.evaluator.traits.is_trained && self.is_selective() {
            self.experience.evaluations.open();
        }
        if self.tablebases.is_some_and(TablebaseProbe::has_failed) { Err(Halt::Limit) } else { self.check_overtaken() }
    }

    /// The value of a position with no search at all.
    #[inline(always)]
    pub(super) fn leaf(&mut self, position: &G, ply: u32) -> Result<NodeResult, Halt> {
        self.tick()?;
        Ok(match self.known_value(position, ply) {
            Some(value) => NodeResult::proven(value),
            None => NodeResult { value: self.estimate(position, ply), trust: Trust::FULL_WIDTH },
        })
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &G) -> Value {
        self.experience.evaluations.evaluate(&mut self.evaluator, position)
    }

    /// The evaluation, unless a tablebase knows who wins.
    #[inline(always)]
    pub(super) fn estimate(&mut self, position: &G, ply: u32) -> Value {
        let tablebases = self.tablebases.filter(|_| self.is_counting());
        match tablebases.and_then(|tablebases| tablebases.win_in_time(position, self.countdown(ply))) {
            Some(win) => win.delayed(ply as i32),
            None => self.evaluate(position),
        }
    }

    /// Whether `node` may be left without searching every move in full.
    #[inline(always)]
    pub(super) fn may_guess(&self, node: Node) -> bool {
        self.is_guessing() && node.alpha.plies().is_none()
    }

    /// Whether this pass may guess.
    #[inline(always)]
    pub(super) fn is_guessing(&self) -> bool {
        self.trust < Trust::FULL_WIDTH && self.is_selective()
    }

    /// A result that is no surer than this pass must be.
    #[inline(always)]
    pub(super) fn guess(&self, value: Value) -> NodeResult {
        NodeResult { value, trust: self.trust }
    }

    /// What a search has `found` at less depth than was due: a guess, unless it is a proof.
    #[inline(always)]
    pub(super) fn shortened(&self, found: NodeResult) -> NodeResult {
        if found.trust == Trust::PROVEN { found } else { self.guess(found.value) }
    }

    /// Whether there may be guesses at all. With no evaluation, there is nothing to guess by.
    #[inline(always)]
    pub(super) fn is_selective(&self) -> bool {
        self.selectivity == Selectivity::Selective && !self.evaluator.is_none()
    }

    /// Whether deepening gives way to the solver before it reaches the end of the game.
    pub(super) fn hands_over(&self) -> bool {
        G::TUNING.schedule.handover_plies > 0 && self.evaluator.error_model().is_some()
    }
}
