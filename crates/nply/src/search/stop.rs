//! A handle that stops work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use crate::platform::Instant;

const STOPPED: u8 = 1;
const POLL_IS_DUE: u8 = 2;

/// Stops a search or a count from another thread. Clones share one switch, which stays on.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    switch: Arc<Switch>,
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Switch {
    flags: AtomicU8,
    poll: Option<fn() -> bool>,
}

impl Stop {
    /// A handle that has not been stopped.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Asks whatever holds a clone of this handle to finish with what it has.
    pub fn stop(&self) {
        self.switch.flags.fetch_or(STOPPED, Ordering::Relaxed);
    }

    /// Whether [`stop`](Stop::stop) has been called, or a [player's time](crate::Thinking::with_clock) is up.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        (self.switch.flags.load(Ordering::Relaxed) != 0 && self.switch.is_on_after_poll())
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// A handle for a caller that can notice an interrupt only on the working thread, as Python does. After
    /// [`request_poll`](Stop::request_poll), whoever looks at the handle calls `poll`, until that returns true.
    #[doc(hidden)]
    pub fn polling(poll: fn() -> bool) -> Stop {
        Stop { switch: Arc::new(Switch { poll: Some(poll), ..Switch::default() }), deadline: None }
    }

    /// See [`polling`](Stop::polling).
    #[doc(hidden)]
    pub fn request_poll(&self) {
        self.switch.flags.fetch_or(POLL_IS_DUE, Ordering::Relaxed);
    }

    /// A clone that also counts as stopped once `time` has passed. The others do not.
    #[doc(hidden)]
    #[must_use]
    pub fn or_after(&self, time: Duration) -> Stop {
        Stop { deadline: Instant::now().checked_add(time).into_iter().chain(self.deadline).min(), ..self.clone() }
    }
}

impl Switch {
    #[cold]
    #[inline(never)]
    fn is_on_after_poll(&self) -> bool {
        if self.flags.load(Ordering::Relaxed) == POLL_IS_DUE && self.poll.is_none_or(|poll| poll()) {
            self.flags.fetch_and(!POLL_IS_DUE, Ordering::Relaxed);
        }
        self.flags.load(Ordering::Relaxed) & STOPPED != 0
    }
}
