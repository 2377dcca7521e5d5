//! Two handlers for all tabs: one for searches, and one for all else, which so never waits for a search.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::anyhow;
use nply::Stop;

use crate::games::Games;
use crate::handler::Handler;
use crate::protocol::{PageRequest, refusal};

pub(super) struct Dispatcher {
    quick: Mutex<Handler>,
    searching: Mutex<Handler>,
    /// The requests that run or wait, by the names that their pages gave them. Each holds a connection.
    jobs: Mutex<Vec<(String, Stop)>>,
}

impl Dispatcher {
    pub(super) fn new(games: Games) -> Dispatcher {
        let games = Arc::new(games);
        let handler = || Mutex::new(Handler::new(Arc::clone(&games)));
        Dispatcher { quick: handler(), searching: handler(), jobs: Mutex::default() }
    }

    pub(super) fn answer(&self, request: &[u8], job: String) -> String {
        let stop = Stop::new();
        locked(&self.jobs).push((job.clone(), stop.clone()));
        let answer = PageRequest::read(request).and_then(|request| {
            let mut handler = locked(if request.searches() { &self.searching } else { &self.quick });
            // A handler holds nothing while it works, so a panic leaves it sound.
            let answer = catch_unwind(AssertUnwindSafe(|| handler.answer(request, &stop)));
            answer.unwrap_or_else(|_| Err(anyhow!("the game's code has panicked; the terminal says where")))
        });
        locked(&self.jobs).retain(|(name, _)| *name != job);
        answer.unwrap_or_else(|error| refusal(&error))
    }

    pub(super) fn stop(&self, job: &str) {
        locked(&self.jobs).iter().filter(|(name, _)| name == job).for_each(|(_, stop)| stop.stop());
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
