//! A thread that judges leaves for the one that has the tree.

use std::collections::VecDeque;
use std::hint::spin_loop;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread::yield_now;

use super::path::Path;
use super::worker::MctsWorker;
use crate::Game;

/// A helper judges one batch while another waits for it.
pub(super) const BATCHES: usize = 2;

pub(super) type Batch<G> = Vec<Path<G>>;

pub(super) struct Helper<'a, G: Game> {
    worker: Mutex<&'a mut MctsWorker<G>>,
    pub(super) selected: Queue<G>,
    pub(super) judged: Queue<G>,
}

/// It has whole cache lines, since a thread keeps looking at it.
#[repr(align(128))]
pub(super) struct Queue<G: Game>(Mutex<VecDeque<Batch<G>>>);

impl<'a, G: Game> Helper<'a, G> {
    /// Its batches begin empty, as if they had been judged.
    pub(super) fn new(worker: &'a mut MctsWorker<G>) -> Helper<'a, G> {
        let queue = |batches| Queue(Mutex::new((0..batches).map(|_| Batch::new()).collect()));
        Helper { worker: Mutex::new(worker), selected: queue(0), judged: queue(BATCHES) }
    }

    /// The work of its thread. That never sleeps: a batch comes sooner than a thread wakes.
    pub(super) fn run(&self, is_over: &AtomicBool) {
        while !is_over.load(Relaxed) {
            if self.judge_next().is_none() {
                yield_now();
            }
        }
    }

    /// Its oldest batch. The caller judges that if the helper's thread has not begun to, as on a busy machine.
    pub(super) fn wait(&self, is_over: &AtomicBool) -> Option<Batch<G>> {
        while !is_over.load(Relaxed) {
            if let Some(batch) = self.judged.pop() {
                return Some(batch);
            }
            self.judge_next();
            spin_loop();
        }
        None
    }

    fn judge_next(&self) -> Option<()> {
        let mut worker = self.worker.try_lock().ok()?;
        let mut batch = self.selected.pop()?;
        batch.iter_mut().for_each(|path| worker.judge(path));
        self.judged.push(batch);
        Some(())
    }
}

impl<G: Game> Queue<G> {
    pub(super) fn push(&self, batch: Batch<G>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push_back(batch);
    }

    pub(super) fn pop(&self) -> Option<Batch<G>> {
        self.0.try_lock().ok()?.pop_front()
    }
}
