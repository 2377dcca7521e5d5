//! A handle that stops work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::platform::Instant;

/// Stops a search or a count from another thread. Clones share one switch, which stays on.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    switch: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// A handle that has not been stopped.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Asks whatever holds a clone of this handle to finish with what it has.
    pub fn stop(&self) {
        self.switch.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Stop::stop) has been called, or a [player's time](crate::Thinking::with_clock) is up.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.switch.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// A clone that also counts as stopped once `time` has passed. The others do not.
    #[doc(hidden)]
    #[must_use]
    pub fn or_after(&self, time: Duration) -> Stop {
        Stop { deadline: Instant::now().checked_add(time).into_iter().chain(self.deadline).min(), ..self.clone() }
    }
}
