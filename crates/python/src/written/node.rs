//! One position, and what Python has said about it.

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use nply::{Outcome, Side, Value};
use pyo3::prelude::*;

use super::moves::MoveList;

/// An object that a search may let go of. That can run Python code, and so needs the thread's own stack.
pub(super) struct Held(Option<Py<PyAny>>);

impl Held {
    pub(super) fn new(object: Bound<'_, PyAny>) -> Held {
        Held(Some(object.unbind()))
    }

    pub(super) fn get<'py>(&self, py: Python<'py>) -> &Bound<'py, PyAny> {
        self.0.as_ref().expect("it is held until it is dropped").bind(py)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let object = self.0.take();
        nply::on_thread_stack(move || drop(object));
    }
}

/// How the cache knows a node.
pub(super) enum Identity {
    /// By a number that no other position has had. Numbers count up, and so tell the time too.
    Own(u64),
    /// As an equal one, which stays in the cache while this one lives.
    Twin(Arc<Node>),
}

/// What a search needs of nearly every position, and so asks for together.
#[derive(Clone, Copy)]
pub(super) struct Basics {
    pub(super) turn: Side,
    pub(super) outcome: Option<Outcome>,
}

pub(super) struct Node {
    pub(super) object: Held,
    pub(super) basics: OnceLock<Basics>,
    pub(super) is_chance: OnceLock<bool>,
    pub(super) estimate: OnceLock<Value>,
    pub(super) moves: OnceLock<MoveList>,
    /// By the place of their moves. Only the cache and the search keep a node alive, so none is dropped by recursion.
    pub(super) children: Mutex<Vec<Weak<Node>>>,
    pub(super) identity: OnceLock<Identity>,
    /// Whether a playout has made it. Such a position is seldom met again, so the cache is spared it and its children.
    pub(super) is_of_playout: bool,
    /// Whether the next move from here is a playout's.
    pub(super) starts_playout: AtomicBool,
    /// When a move was last played here.
    pub(super) used: AtomicU64,
    /// Whether a tablebase may know it by its number, and would lose it if it got another.
    pub(super) is_hashed: AtomicBool,
}

impl Node {
    pub(super) fn new(object: Bound<'_, PyAny>) -> Node {
        Node {
            object: Held::new(object),
            basics: OnceLock::new(),
            is_chance: OnceLock::new(),
            estimate: OnceLock::new(),
            moves: OnceLock::new(),
            children: Mutex::default(),
            identity: OnceLock::new(),
            is_of_playout: false,
            starts_playout: AtomicBool::new(false),
            used: AtomicU64::new(0),
            is_hashed: AtomicBool::new(false),
        }
    }

    /// The node that is in the cache for this position, and its number. `None` until it has been looked up.
    #[inline]
    pub(super) fn cached(&self) -> Option<(&Node, u64)> {
        match self.identity.get()? {
            Identity::Own(number) => Some((self, *number)),
            Identity::Twin(twin) => twin.cached(),
        }
    }
}

/// The answer in `cell`, which is asked for if there is none yet. No lock is held meanwhile: Python may switch threads.
#[inline]
pub(super) fn remembered<T>(cell: &OnceLock<T>, ask: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let answer = ask();
        cell.get_or_init(|| answer)
    })
}
