//! The player that uses Monte Carlo tree search.

use std::any::Any;
use std::fmt;

use super::choosing::legal_moves;
use super::puct::Puct;
use crate::platform::random::{Random, seeded};
use crate::platform::{DEFAULT_MEMORY, useful_threads};
use crate::search::chance::mcts::sample;
use crate::search::limits::Limits;
use crate::search::mcts::search::{MctsSearch, Settings};
use crate::search::pace::Pace;
use crate::{Analysis, Error, Evaluator, Game, History, Player, Query, Score, Stop, Thinking, Value};

/// The limit of a query that nothing else would end.
const DEFAULT_PLAYOUTS: u64 = 10_000;
/// A thread needs this many playouts, so that a short search is the same however many cores there are.
const PLAYOUTS_PER_THREAD: u64 = 10_000;

/// Monte Carlo tree search that learns from its playouts, and proves wins and losses as it goes. It
/// needs no evaluation, and is both a [`Player`], which keeps its tree between moves, and a way to analyse.
///
/// A query's [node limit](Query::nodes) counts playouts, and its
/// [depth](Query::depth) bounds the tree. With only a [stop](Query::stop), a search runs until that or a proof.
/// Otherwise, with no limit on nodes or time, it makes 10,000 playouts. An estimate is the playouts' mean margin or,
/// in a game without one, their mean result from -1 to +1.
///
/// With [dice](Game::HAS_CHANCE) it is plain UCT that samples the rolls. It then proves nothing, and keeps no tree.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::{Query, players::Mcts};
///
/// let analysis = Mcts::new().search(&Nim { stones: 10, turn: Side::First }, &Query::new().nodes(5000))?;
/// assert_eq!(analysis.best(), Some(2));
/// assert_eq!(analysis.score.to_string(), "win in 5");
/// # Ok::<(), nply::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("UCT", "RAVE", "MAST", "MCTS-Solver"))]
pub struct Mcts {
    settings: Settings,
    random: Random,
    query: Query,
    kept: Kept,
}

/// The [`MctsSearch`] of the last move, whatever its game. It is taken out while it grows, so no panic can spoil it.
#[derive(Default)]
struct Kept(Option<Box<dyn Any + Send + Sync>>);

impl Mcts {
    /// A search with seed 0, one thread, and up to 256 MB (16 in WebAssembly).
    pub fn new() -> Mcts {
        let settings = Settings { is_plain: false, threads: 1, memory: DEFAULT_MEMORY };
        Mcts { settings, random: seeded(0), query: Query::new(), kept: Kept::default() }
    }

    /// Plain UCT, as in the textbook: its playouts are random, and it starts each move with a new tree.
    pub fn uct() -> Mcts {
        let mut mcts = Mcts::new();
        mcts.settings.is_plain = true;
        mcts
    }

    /// Searches on this many threads, as far as each gets 10,000 playouts. One works on the tree, and the others
    /// make playouts for it.
    pub fn threads(mut self, threads: usize) -> Mcts {
        self.settings.threads = useful_threads(threads);
        self
    }

    /// Lets the tree grow to at most `bytes`. Playouts go on from the leaves of a full tree.
    pub fn memory(mut self, bytes: usize) -> Mcts {
        self.settings.memory = bytes;
        self
    }

    /// Makes its random choices from this seed.
    pub fn seed(self, seed: u64) -> Mcts {
        Mcts { random: seeded(seed), kept: Kept::default(), ..self }
    }

    /// The limits on each move that it makes as a [`Player`]. Each [`Thinking`] [limits](Thinking::limit) them
    /// further, but its stop alone does not lift the 10,000 playouts.
    pub fn query(self, query: Query) -> Mcts {
        Mcts { query, ..self }
    }

    /// Judges positions with `evaluator` in place of playouts, and tries moves by its [priors](Evaluator::priors).
    pub fn evaluator<G: Game>(self, evaluator: Evaluator<G>) -> Puct<G> {
        let settings = Settings { is_plain: false, ..self.settings };
        Puct { mcts: Mcts { settings, kept: Kept::default(), ..self }, evaluator }
    }

    /// Searches until a limit of the query or a proof.
    pub fn search<G: Game>(&self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        self.search_with(position, query, |_| {})
    }

    /// As [`search`](Mcts::search), and now and then hands what it has found to `report`.
    pub fn search_with<G: Game>(
        &self,
        position: &G,
        query: &Query,
        report: impl FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, Error> {
        self.search_game(&History::new(position.clone()), query, report)
    }

    /// As [`search_with`](Mcts::search_with), for a game in play, which [its past](History) may draw.
    pub fn search_game<G: Game>(
        &self,
        history: &History<G>,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, Error> {
        self.analyse(history, query, None, &mut report)
    }

    pub(super) fn analyse<G: Game>(
        &self,
        history: &History<G>,
        query: &Query,
        evaluator: Option<&Evaluator<G>>,
        report: &mut dyn FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, Error> {
        if history.is_drawn_by_past() {
            return Ok(Analysis::new(Score::exact::<G>(Value::ZERO), Vec::new(), 0));
        }
        let is_endless = query.stop.is_some() && query.depth.is_none();
        let limits = start(query, if is_endless { u64::MAX } else { DEFAULT_PLAYOUTS });
        let settings = self.settings_for(limits.max_nodes);
        if const { G::HAS_CHANCE } {
            return sample(history, (query, &limits), settings, &mut self.random.clone(), report);
        }
        Ok(run(&mut MctsSearch::new(history, settings, evaluator, &mut self.random.clone()), query, &limits, report))
    }

    pub(super) fn choose_with<G: Game>(
        &mut self,
        history: &History<G>,
        evaluator: Option<&Evaluator<G>>,
        thinking: &mut Thinking<'_, G>,
    ) -> Result<G::Move, Error> {
        if let [only] = legal_moves(history)?[..] {
            return Ok(only);
        }
        let query = thinking.limit(self.query.clone().move_only(true));
        let (limits, report) = (start(&query, DEFAULT_PLAYOUTS), &mut |so_far: &Analysis<G>| thinking.report(so_far));
        let settings = self.settings_for(limits.max_nodes);
        let analysis = if const { G::HAS_CHANCE } {
            sample(history, (&query, &limits), settings, &mut self.random, report)?
        } else {
            self.with_search(history, settings, evaluator, |search| run(search, &query, &limits, report))
        };
        analysis.best().ok_or(Error::GameOver)
    }

    /// Goes on growing the tree that it has kept from its last move.
    pub(super) fn ponder_with<G: Game>(&mut self, history: &History<G>, evaluator: Option<&Evaluator<G>>, stop: &Stop) {
        if const { G::HAS_CHANCE } {
            return;
        }
        let kept = self.kept.0.as_ref().and_then(|kept| kept.downcast_ref::<MctsSearch<G>>());
        if let Some(settings) = kept.map(|search| search.settings).filter(|_| history.outcome().is_none()) {
            let query = Query { depth: self.query.depth, ..Query::new() }.stop(stop.clone());
            let grow = |search: &mut MctsSearch<G>| search.grow(&query, &Limits::start(&query), &mut |_| {});
            self.with_search(history, settings, evaluator, grow);
        }
    }

    /// Hands `work` the search for the end of `history`, with as much of its tree as is left from the last time.
    pub(super) fn with_search<G: Game, R>(
        &mut self,
        history: &History<G>,
        settings: Settings,
        evaluator: Option<&Evaluator<G>>,
        work: impl FnOnce(&mut MctsSearch<G>) -> R,
    ) -> R {
        let mut kept = self.kept.0.take().and_then(|kept| kept.downcast::<MctsSearch<G>>().ok());
        kept.take_if(|search| !search.advance(history, settings));
        let mut search =
            kept.unwrap_or_else(|| Box::new(MctsSearch::new(history, settings, evaluator, &mut self.random)));
        let result = work(&mut search);
        if !settings.is_plain {
            self.kept.0 = Some(search);
        }
        result
    }

    pub(super) fn settings_for(&self, playouts: u64) -> Settings {
        let filled = usize::try_from(playouts / PLAYOUTS_PER_THREAD).unwrap_or(usize::MAX);
        Settings { threads: self.settings.threads.min(filled).max(1), ..self.settings }
    }
}

impl Default for Mcts {
    fn default() -> Mcts {
        Mcts::new()
    }
}

impl<G: Game> Player<G> for Mcts {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        self.choose_with(history, None, thinking)
    }

    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        self.ponder_with(history, None, stop);
        Ok(())
    }
}

/// A clone starts with no tree.
impl Clone for Kept {
    fn clone(&self) -> Kept {
        Kept::default()
    }
}

impl fmt::Debug for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kept").finish_non_exhaustive()
    }
}

/// The limits of `query`, with so many `playouts` if it sets neither nodes nor time.
fn start(query: &Query, playouts: u64) -> Limits {
    Limits::start(&query.clone().nodes(query.nodes.unwrap_or(if query.time.is_some() { u64::MAX } else { playouts })))
}

fn run<G: Game>(
    search: &mut MctsSearch<G>,
    query: &Query,
    limits: &Limits,
    report: &mut dyn FnMut(&Analysis<G>),
) -> Analysis<G> {
    let mut report = |analysis: Analysis<G>| {
        let analysis = Analysis { nodes: analysis.playouts, elapsed: limits.elapsed(), ..analysis };
        report(&analysis);
        analysis
    };
    // On a clock it looks at its best move halfway, and again whenever its time seems to be up.
    let (mut pace, mut until, mut playouts) = (query.soft_time.map(Pace::new), query.soft_time.map(|it| it / 2), 0);
    loop {
        let progress = &mut |it: Analysis<G>| drop(report(Analysis { playouts: playouts + it.playouts, ..it }));
        playouts += search.grow(query, &limits.step(playouts, until), progress);
        let (so_far, elapsed) = (search.analysis(query), limits.elapsed());
        let is_paused = until.is_some_and(|until| elapsed >= until) && !limits.are_reached(playouts);
        until = pace.as_mut().map(|pace| pace.time_after(so_far.best())).filter(|&until| is_paused && elapsed < until);
        if until.is_none() {
            return report(Analysis { playouts, ..so_far });
        }
    }
}
