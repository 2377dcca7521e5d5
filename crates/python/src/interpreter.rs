//! Entering Python from a search.
//!
//! Before 3.14, Python ends a thread that is in its code when the program exits, by unwinding that no Rust frame
//! survives. So from the start of the exit, other threads halt before they enter, and those inside may finish.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Code that takes longer than this to finish is most likely waiting, and will not run again.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

// The GIL orders every use of these two.
static EXITING: OnceLock<ThreadId> = OnceLock::new();
static INSIDE: AtomicUsize = AtomicUsize::new(0);

struct Inside;

impl Drop for Inside {
    #[inline]
    fn drop(&mut self) {
        INSIDE.fetch_sub(1, Relaxed);
    }
}

/// Runs Python code from anywhere in a search.
#[inline]
pub(crate) fn in_python<T>(code: impl FnOnce(Python<'_>) -> T + Send) -> T {
    let enter = |py: Python<'_>| {
        if EXITING.get().is_some_and(|&exiting| exiting != thread::current().id()) {
            py.detach(|| halt());
        }
        INSIDE.fetch_add(1, Relaxed);
        let _inside = Inside;
        code(py)
    };
    nply::on_thread_stack(|| Python::try_attach(enter)).unwrap_or_else(|| halt())
}

#[cold]
fn halt() -> ! {
    assert!(EXITING.get() != Some(&thread::current().id()), "Python has ended, and can no longer be called");
    loop {
        thread::park();
    }
}

/// For `atexit`.
#[pyfunction]
pub(crate) fn before_exit(py: Python<'_>) {
    let (_, began) = (EXITING.set(thread::current().id()), Instant::now());
    while INSIDE.load(Relaxed) > 0 && began.elapsed() < LONGEST_WAIT {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}
