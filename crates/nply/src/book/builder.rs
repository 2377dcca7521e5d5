//! Working a book out.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::entries::{Book, BookError, Entry, MOST_POSITIONS};
use crate::platform::sorting::sorted_by;
use crate::platform::{DEFAULT_MEMORY, Job, Stack, cores, in_parallel};
use crate::players::Hybrid;
use crate::tablebase::Tablebase;
use crate::{Analysis, Engine, Error, Evaluator, Game, History, Query, Stop};

/// The effort for each position, unless a query says otherwise.
const DEFAULT_NODES: u64 = 1_000_000;
/// A thread is not worth starting for a smaller table than this.
const LEAST_TABLE: usize = 4 << 20;

/// Makes a [`Book`] by searching every position of the first plies, once for all its symmetric images.
///
/// Each position is searched afresh, on one thread. So with no limit on time
/// and enough memory, the book is the same on any number of threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<G: Game> {
    plies: u32,
    pub(super) query: Query,
    solves: bool,
    /// If it is not the game's own.
    pub(super) book: Option<Option<Book<G>>>,
    evaluator: Evaluator<G>,
    tablebases: Vec<Tablebase<G>>,
    pub(super) threads: usize,
    pub(super) memory: usize,
}

impl<G: Game> Builder<G> {
    /// A builder for the first `plies` moves of any game, with a million nodes for each position,
    /// the game's own evaluation, one thread and up to 256 MB.
    pub fn new(plies: u32) -> Builder<G> {
        Builder {
            plies,
            query: Query::new(),
            solves: false,
            book: None,
            evaluator: G::evaluator(),
            tablebases: Vec::new(),
            threads: 1,
            memory: DEFAULT_MEMORY,
        }
    }

    /// The limits for each position; a million nodes if it sets none. Once its
    /// [stop](Query::stop) is stopped, the book is made of the positions that were finished.
    pub fn query(self, query: Query) -> Builder<G> {
        Builder { query, ..self }
    }

    /// Proves every position, from the last ply back to the start, with all threads on one position at a time.
    /// There is no limit unless the [query](Builder::query) sets one. Where a position meets that, the book takes in
    /// those after it too. It keeps an estimate only if they do not fit, or if the game's past can draw it.
    pub fn solve(self) -> Builder<G> {
        Builder { solves: true, ..self }
    }

    /// As [`Engine::book`]. If it [solves](Builder::solve), it also keeps all the proofs of that book, and so goes on
    /// from one that was stopped.
    pub fn book(self, book: Option<Book<G>>) -> Builder<G> {
        Builder { book: Some(book), ..self }
    }

    /// Evaluates with `evaluator` instead of the game's own.
    pub fn evaluator(self, evaluator: Evaluator<G>) -> Builder<G> {
        Builder { evaluator, ..self }
    }

    /// Lets the searches see into `tablebase`.
    pub fn tablebase(mut self, tablebase: Tablebase<G>) -> Builder<G> {
        self.tablebases.push(tablebase);
        self
    }

    /// Searches up to this many positions at a time, and at most four to a core.
    pub fn threads(self, threads: usize) -> Builder<G> {
        Builder { threads: threads.min(4 * cores()), ..self }
    }

    /// Uses at most `bytes`, half for the book and half for the searches.
    pub fn memory(self, bytes: usize) -> Builder<G> {
        Builder { memory: bytes, ..self }
    }

    /// The book for games that begin at `start`.
    pub fn build(&self, start: &G) -> Result<Book<G>, BookError> {
        self.build_with(start, |_, _| {})
    }

    /// As [`build`](Builder::build), and tells `report` how many positions are finished, and of how many.
    pub fn build_with(&self, start: &G, report: impl Fn(usize, usize) + Sync) -> Result<Book<G>, BookError> {
        if const { G::HAS_CHANCE } {
            return Err(Error::NotForDice("an opening book").into());
        }
        let positions = self.positions(start)?;
        report(0, positions.len());
        if self.solves {
            return self.solve_all(positions, &report);
        }
        let threads = self.threads.min(positions.len()).min(self.memory / 2 / LEAST_TABLE).max(1);
        let (taken, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || -> Result<Vec<(usize, Entry<G>)>, Error> {
            let mut entries = Vec::new();
            loop {
                let at = taken.fetch_add(1, Ordering::Relaxed);
                let Some(position) = positions.get(at) else { return Ok(entries) };
                let analysis = self.analyse(position, self.memory / 2 / threads);
                let entry = analysis.and_then(|analysis| Entry::of(position.clone(), &analysis));
                if self.is_stopped() {
                    return Ok(entries);
                }
                entries.push((at, entry.inspect_err(|_| taken.store(positions.len(), Ordering::Relaxed))?));
                report(finished.fetch_add(1, Ordering::Relaxed) + 1, positions.len());
            }
        };
        let mut shares: Vec<_> = (0..threads).map(|_| Ok(Vec::new())).collect();
        let (own, theirs) = shares.split_at_mut(1);
        let helpers = theirs.iter_mut().map(|share| -> Job<'_> { Box::new(|| *share = work()) });
        in_parallel(Stack::of::<G>(), helpers.collect(), &mut || own[0] = work());
        let entries = shares.into_iter().collect::<Result<Vec<_>, Error>>()?.concat();
        let entries = sorted_by(entries, |&(at, _)| [at as i32, 0, 0, 0]);
        Ok(Book::new(entries.into_iter().map(|(_, entry)| entry).collect()))
    }

    /// Where the first moves are made, nearest to the start first, one of each set of symmetric images.
    fn positions(&self, start: &G) -> Result<Vec<G>, BookError> {
        let limit = self.most_positions();
        let mut seen = HashSet::from([start.canonical()]);
        let mut positions = Vec::from_iter((self.plies > 0 && start.outcome().is_none()).then(|| start.clone()));
        let mut frontier = 0..positions.len();
        for plies in 2..=self.plies {
            if frontier.is_empty() || self.is_stopped() {
                break;
            }
            for at in frontier.clone() {
                let parent = positions[at].clone();
                let children = parent.moves().map(|mv| parent.play(mv));
                positions.extend(children.filter(|child| child.outcome().is_none() && seen.insert(child.canonical())));
                if positions.len() > limit {
                    return Err(BookError::TooLarge { plies, limit });
                }
            }
            frontier = frontier.end..positions.len();
        }
        Ok(positions)
    }

    pub(super) fn most_positions(&self) -> usize {
        // A position is held by its entry, by the index and by the list of them, all with room to grow.
        let bytes_each = 2 * size_of::<Entry<G>>() + 4 * size_of::<G>() + 64;
        (self.memory / 2 / bytes_each).clamp(1, MOST_POSITIONS)
    }

    pub(super) fn engine(&self, memory: usize) -> Engine<G> {
        let engine = Engine::new().evaluator(self.evaluator.clone()).memory(memory);
        let engine = self.book.iter().cloned().fold(engine, Engine::book);
        self.tablebases.iter().cloned().fold(engine, Engine::tablebase)
    }

    /// The score of every move.
    fn analyse(&self, position: &G, memory: usize) -> Result<Analysis<G>, Error> {
        let (mut engine, mut query) = (self.engine(memory), self.query.clone().all_moves(true).outcome_only(false));
        if query.depth.is_none() && query.nodes.is_none() && query.time.is_none() {
            query = query.nodes(DEFAULT_NODES);
        }
        // Where only the win counts, the solver proves far more than the search does, but estimates worse.
        if !G::HAS_MARGIN && query.depth.is_none() {
            query = Query { nodes: query.nodes.map(|nodes| nodes / 2), time: query.time.map(|time| time / 2), ..query };
            let solved = engine.solve(position, &query)?;
            if solved.score.is_proven() {
                return Ok(solved);
            }
        }
        if self.evaluator.is_none() {
            return Hybrid::new(engine).search_game(&History::new(position.clone()), &query, |_| {});
        }
        let mut last_whole = None;
        let last = engine.search_with(position, &query, |analysis| last_whole = Some(analysis.clone()))?;
        // A limit cuts a depth short, and estimates from different depths do not compare.
        Ok(last_whole.filter(|_| !last.score.is_proven()).unwrap_or(last))
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.query.stop.as_ref().is_some_and(Stop::is_stopped)
    }
}
