//! Long work for Python: letting other threads run, Ctrl-C, and calling back into the user's code.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use nply::Stop;
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;

use crate::interpreter::in_python;
use crate::progress::Progress;

/// The time between two looks at Python's signals.
const POLL_GAP: Duration = Duration::from_millis(50);
/// Python's own limit on recursion does not allow for the stack that each of our calls takes.
const MOST_NESTED: u32 = 8;

thread_local! {
    static CURRENT: RefCell<Option<Arc<Call>>> = const { RefCell::new(None) };
    static NESTED: Cell<u32> = const { Cell::new(0) };
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs Python code where no error can be returned, as in a game's methods. An exception unwinds to [`catching`].
pub(crate) fn ask<T>(code: impl FnOnce(Python<'_>) -> PyResult<T> + Send) -> T {
    in_python(code).unwrap_or_else(|error| raise(error))
}

pub(crate) fn raise(error: PyErr) -> ! {
    resume_unwind(Box::new(error))
}

/// Gives back the exception that ends `work`, if one does.
pub(crate) fn catching<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    let nested = NESTED.get();
    if nested == MOST_NESTED {
        return Err(PyRecursionError::new_err(format!("calls of nply are nested more than {MOST_NESTED} deep")));
    }
    NESTED.set(nested + 1);
    let result = catch_unwind(AssertUnwindSafe(work));
    NESTED.set(nested);
    result.unwrap_or_else(|cause| Err(*cause.downcast().unwrap_or_else(|panic| resume_unwind(panic))))
}

/// One long call, which stays on its caller's thread.
pub(crate) struct Call {
    pub(crate) stop: Stop,
    pub(crate) progress: Progress,
    /// What a signal's handler, or the function that takes the progress, has raised.
    interruption: Mutex<Option<PyErr>>,
}

impl Call {
    /// Other threads run meanwhile. If the work `calls_python` all the time it holds the GIL, and Python shares that out.
    pub(crate) fn run<T: Send>(
        py: Python<'_>,
        progress: Progress,
        calls_python: bool,
        work: impl FnOnce(&Arc<Call>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let call = Arc::new(Call { stop: Stop::polling(poll), progress, interruption: Mutex::new(None) });
        let work = || call.polled(|| catching(|| work(&call)));
        let result = if calls_python { work() } else { py.detach(work) };
        let interruption = locked(&call.interruption).take();
        let result = interruption.map_or(result, Err);
        let shown = call.progress.finish(py, result.is_ok());
        result.and_then(|answer| shown.map(|()| answer))
    }

    fn polled<T>(self: &Arc<Call>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(POLL_GAP) == Err(RecvTimeoutError::Timeout) {
                    self.stop.request_poll();
                }
            })?;
            with_value(&CURRENT, Arc::clone(self), work)
        })
    }
}

/// Gives a thread's `variable` this `value` during `work`.
pub(crate) fn with_value<V: 'static, T>(
    variable: &'static thread::LocalKey<RefCell<Option<V>>>,
    value: V,
    work: impl FnOnce() -> T,
) -> T {
    let earlier = variable.replace(Some(value));
    let result = catch_unwind(AssertUnwindSafe(work));
    variable.set(earlier);
    result.unwrap_or_else(|cause| resume_unwind(cause))
}

/// Says whether this is the caller's thread, and not one that helps it.
fn poll() -> bool {
    let Some(call) = CURRENT.with_borrow(Clone::clone) else { return false };
    let look = |py: Python<'_>| {
        // A search of remembered positions runs no Python code, which is where other threads get their turn.
        py.detach(|| ());
        py.check_signals().and_then(|()| call.progress.show(py))
    };
    if let Err(error) = in_python(look) {
        *locked(&call.interruption) = Some(error);
        call.stop.stop();
    }
    true
}
