//! Sharing a list of tasks among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Survey;
use crate::platform::{Job, Stack, in_parallel};
use crate::{Error, Game, Stop};

/// Below this many nodes, starting a thread costs more than it saves.
const WORTH_THREADS: f64 = 50_000.0;

/// A panic that poisons a lock goes on in the caller, so the lock need not report it too.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tasks that several workers take from, until they run out or the survey is stopped.
pub(super) struct Queue<'a, I> {
    tasks: Mutex<I>,
    stop: &'a Stop,
}

impl<I: Iterator> Queue<'_, I> {
    pub(super) fn take(&self) -> Option<I::Item> {
        if self.stop.is_stopped() { None } else { lock(&self.tasks).next() }
    }
}

impl Survey {
    pub(super) fn queue<I: Iterator>(&self, tasks: I) -> Queue<'_, I> {
        Queue { tasks: Mutex::new(tasks), stop: &self.stop }
    }

    /// Runs `worker` on as many threads as a job of `nodes` deserves, each with the stack for `depth` plies of `G`.
    pub(super) fn employ<G: Game>(&self, nodes: f64, depth: u32, worker: &(dyn Fn() + Sync)) -> Result<(), Error> {
        let stack = Stack::of::<G>();
        if self.threads == 1 || nodes < WORTH_THREADS {
            return stack.run(depth, worker);
        }
        let mut result = Ok(());
        let helpers = (1..self.threads).map(|_| -> Job<'_> { Box::new(worker) });
        in_parallel(stack, helpers.collect(), &mut || result = stack.run(depth, worker));
        result
    }
}
