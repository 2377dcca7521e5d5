//! Readying the tables, the stack and the threads for one search.

use std::sync::OnceLock;

use rand::seq::SliceRandom;

use super::Engine;
use super::cycles::path::Path;
use super::experience::Experience;
use super::parallel::polling::Control;
use super::parallel::workers::Workers;
use super::run::{Goal, Run};
use super::table::Table;
use super::table::keys::{solver_key, table_key};
use super::tablebase_probe::TablebaseProbe;
use super::worker::Worker;
use crate::platform::Stack;
use crate::rules::countdown::Countdown;
use crate::rules::repetition::Repetitions;
use crate::rules::values::endings_of;
use crate::search::limits::Limits;
use crate::tablebase::Tablebase;
use crate::{Analysis, Error, Game, MAX_PLIES, Query, Selectivity};

impl<G: Game> Engine<G> {
    pub(super) fn run(
        &mut self,
        goal: Goal,
        (root, countdown): (&G, Countdown),
        (repetitions, mut path): (Option<&Repetitions<G>>, Path),
        query: &Query,
        report: &mut (dyn FnMut(&Analysis<G>) + Send),
    ) -> Result<Analysis<G>, Error> {
        let mut shuffled = self.random.as_mut().map(|random| {
            let mut moves: Vec<G::Move> = root.moves().collect();
            moves.shuffle(random);
            moves
        });
        let selectivity =
            if goal == Goal::Search { query.selectivity_to_search() } else { query.selectivity_to_solve() };
        let mut solved = self.solved.take().filter(|solved| solved.ensure_variant(root).is_ok());
        let (mut found, spare) = (None, self.memory - table_share::<G>(self.memory));
        // Only timed searches inherit, so that the others take the same nodes whatever came before.
        let inherits = goal == Goal::Search && selectivity == Selectivity::Selective;
        let mut experience = self.experience.take_if(|_| inherits);
        let (book, expects_proof) = self.book.for_search(goal, root, query);
        let result = self.with_workers(root, repetitions, query, selectivity, &mut |workers| {
            workers.leader.book.clone_from(&book);
            workers.leader.path = std::mem::take(&mut path);
            workers.leader.inherit(experience.take());
            let run = Run::new(workers, goal, (root, countdown), query, shuffled.take(), report);
            found = Some(run.finish(&mut solved, spare, expects_proof));
            experience = inherits.then(|| std::mem::replace(&mut workers.leader.experience, Experience::new()));
        });
        (self.solved, self.experience) = (solved, experience.or(self.experience.take()));
        result?;
        found.unwrap_or_else(|| unreachable!("the job has run"))
    }

    /// Readies the table, the stack and the threads for a search of `root`, and hands them to `job`.
    pub(super) fn with_workers(
        &mut self,
        root: &G,
        repetitions: Option<&Repetitions<G>>,
        query: &Query,
        selectivity: Selectivity,
        job: &mut (dyn FnMut(&mut Workers<'_, G>) + Send),
    ) -> Result<(), Error> {
        self.tablebases.iter().try_for_each(|table| table.ensure_variant(root)).map_err(Error::Tablebase)?;
        let table = match &mut self.table {
            Some(table) => table,
            empty => empty.insert(Table::new(table_share::<G>(self.memory), endings_of::<G>()).map_err(Error::Memory)?),
        };
        let near_root = [root.clone()].into_iter().chain(root.moves().map(|mv| root.play(mv)));
        let keys = near_root.flat_map(|it| [table_key(&it, repetitions), solver_key(&it, repetitions)]);
        if self.keeps_table {
            table.age()
        } else {
            table.begin_search(keys)
        }
        let evaluator = self.evaluator.get_or_insert_with(G::evaluator).clone();
        let (threads, quiesces) = (self.threads, query.quiesces(selectivity));
        let timed =
            if query.depth.is_some_and(|depth| depth < MAX_PLIES) { self.timed.up_to_a_depth() } else { self.timed };
        // Any other search may follow a line past its depth.
        let deepest = query.depth.filter(|_| selectivity == Selectivity::Textbook && !quiesces);
        let tablebases = (!self.tablebases.is_empty()).then(|| TablebaseProbe::new(&self.tablebases, repetitions));
        let probes = tablebases.as_ref();
        Stack::of::<G>().run(deepest.unwrap_or(u32::MAX), move || {
            // Only now: loading an evaluation or mapping a table, once for each engine, is not searching.
            let (control, busy_marks) = (Control::new(Limits::start(query)), OnceLock::new());
            let leader = Worker::new(table, &control, evaluator, (selectivity, quiesces, timed), repetitions, probes);
            job(&mut Workers::new(leader, threads, &busy_marks));
        })?;
        self.tablebases.iter().try_for_each(Tablebase::ensure_whole).map_err(Error::Tablebase)
    }
}

/// How much of an engine's `memory` is for its transposition table.
pub(super) fn table_share<G: Game>(memory: usize) -> usize {
    if G::REPEATS { memory / 4 } else { memory }
}
