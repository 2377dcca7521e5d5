//! What all the positions of one game share, for the length of one call.

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use nply::Variant;
use pyo3::prelude::*;

use super::cache::Cache;
use super::moves::Numbering;
use super::node::Node;
use crate::call::{locked, raise, with_value};
use crate::interpreter::in_python;
use crate::thread_state;
use crate::values::package;

/// The `Description` of `_inspection.py`.
#[derive(FromPyObject)]
pub(super) struct Description {
    name: String,
    about: String,
    pub(super) rules: String,
    pub(super) has_margin: bool,
    pub(super) repeats: bool,
    pub(super) has_chance: bool,
    pub(super) has_evaluation: bool,
    pub(super) is_drawn: bool,
    pub(super) reads_positions: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Search,
    /// Nothing is taken from the cache, so that the check sees what Python does.
    Check,
    /// A server outlives an exception, which is therefore printed.
    Serve,
}

pub(crate) struct Rules {
    pub(super) description: Description,
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) purpose: Purpose,
    pub(super) start: Arc<Node>,
    pub(super) cache: Cache,
    pub(super) numbering: Numbering,
    /// How many moves Python has played.
    pub(super) plays: AtomicU64,
    is_of_the_program: AtomicBool,
    /// The first exception of a check, which takes it for a panic and goes on.
    failure: Mutex<Option<PyErr>>,
}

thread_local! {
    static CURRENT: RefCell<Option<Arc<Rules>>> = const { RefCell::new(None) };
}

/// The game of a program, which starts threads of its own.
static OF_THE_PROGRAM: Mutex<Option<Arc<Rules>>> = Mutex::new(None);

impl Rules {
    pub(super) fn new(start: &Bound<'_, PyAny>, purpose: Purpose) -> PyResult<Arc<Rules>> {
        let py = start.py();
        let description: Description = package(py)?.describe.bind(py).call1((start,))?.extract()?;
        // A variant's name is kept until the program ends, and each only once.
        let [name, about] = [&description.name, &description.about].map(|it| Variant::new(it, || ()).name());
        let (start, cache, numbering) = (Arc::new(Node::new(start.clone())), Cache::new(), Numbering::new(py)?);
        let (plays, is_of_the_program, failure) = Default::default();
        Ok(Arc::new(Rules {
            description,
            name,
            about,
            purpose,
            start,
            cache,
            numbering,
            plays,
            is_of_the_program,
            failure,
        }))
    }

    /// The game that is meant by those of a trait's functions that are given no position.
    pub(super) fn current() -> Arc<Rules> {
        let current = CURRENT.with_borrow(Clone::clone).or_else(|| locked(&OF_THE_PROGRAM).clone());
        current.expect("a game is only used while it is current")
    }

    pub(crate) fn as_current<T>(self: &Arc<Rules>, work: impl FnOnce() -> T) -> T {
        with_value(&CURRENT, Arc::clone(self), work)
    }

    pub(crate) fn make_current_everywhere(self: &Arc<Rules>) {
        self.is_of_the_program.store(true, Relaxed);
        let _earlier = locked(&OF_THE_PROGRAM).replace(Arc::clone(self));
    }

    /// Takes most of `memory` for positions, and returns the engine's part.
    pub(crate) fn share_memory(&self, memory: usize) -> usize {
        // A tablebase, which these games may need, sees only the few bytes that refer to each position.
        let parts = if self.description.repeats || self.description.has_chance { 16 } else { 4 };
        self.cache.memory.store(memory - memory / parts, Relaxed);
        memory / parts
    }

    /// Runs the game's code. An exception unwinds the search.
    #[inline]
    pub(super) fn ask<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T> + Send) -> T {
        if self.purpose == Purpose::Check && locked(&self.failure).is_some() {
            abandon_check();
        }
        if self.is_of_the_program.load(Relaxed) {
            thread_state::keep();
        }
        in_python(code).unwrap_or_else(|error| self.fail(error))
    }

    #[cold]
    pub(super) fn fail(&self, error: PyErr) -> ! {
        match self.purpose {
            Purpose::Search => {}
            Purpose::Serve => in_python(|py| error.display(py)),
            Purpose::Check => {
                locked(&self.failure).get_or_insert(error);
                abandon_check();
            }
        }
        raise(error)
    }

    pub(crate) fn take_failure(&self) -> Option<PyErr> {
        locked(&self.failure).take()
    }
}

fn abandon_check() -> ! {
    resume_unwind(Box::new("it raised an exception"))
}
