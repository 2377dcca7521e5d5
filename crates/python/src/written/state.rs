//! A position of a game that is written in Python: each method asks Python, unless it knows the answer.

use std::hash::{Hash, Hasher};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use nply::Value;
use pyo3::intern;
use pyo3::prelude::*;

use super::moves::{Move, MoveList};
use super::node::{Basics, Identity, Node, remembered};
use super::rules::{Purpose, Rules};
use crate::call::locked;
use crate::errors::{refusal, shown, wrong_type};
use crate::values::{estimate_of, outcome_of, package, side_of};

/// So many of the first moves are watched for a change to the position, and then one in so many.
const WATCHED_PLAYS: u64 = 128;

pub(crate) struct State {
    pub(super) rules: Arc<Rules>,
    node: Arc<Node>,
}

impl State {
    pub(super) fn start(rules: Arc<Rules>) -> State {
        State { node: Arc::clone(&rules.start), rules }
    }

    pub(super) fn at(&self, node: Arc<Node>) -> State {
        State { rules: Arc::clone(&self.rules), node }
    }

    pub(crate) fn object<'py>(&self, py: Python<'py>) -> &Bound<'py, PyAny> {
        self.node.object.get(py)
    }

    pub(super) fn ask<T>(&self, code: impl FnOnce(Python<'_>, &Bound<'_, PyAny>) -> PyResult<T> + Send) -> T {
        self.rules.ask(|py| code(py, self.object(py)))
    }

    #[inline]
    pub(super) fn basics(&self) -> Basics {
        *remembered(&self.node.basics, || self.ask(|_, object| self.read_basics(object)))
    }

    fn read_basics(&self, object: &Bound<'_, PyAny>) -> PyResult<Basics> {
        let turn = object.call_method0(intern!(object.py(), "turn"))?;
        let turn = side_of(&turn)?.ok_or_else(|| wrong_type("`turn`", "nply.FIRST or nply.SECOND", &turn))?;
        let outcome = object.call_method0(intern!(object.py(), "outcome"))?;
        Ok(Basics { turn, outcome: outcome_of(&outcome, self.rules.description.has_margin)? })
    }

    #[inline]
    pub(super) fn moves(&self) -> &MoveList {
        remembered(&self.node.moves, || {
            let basics = self.basics();
            self.ask(|_, object| self.read_moves(object, basics))
        })
    }

    fn read_moves(&self, object: &Bound<'_, PyAny>, basics: Basics) -> PyResult<MoveList> {
        if basics.outcome.is_some() {
            return Ok(MoveList::default());
        }
        let mut list = MoveList::read(&object.call_method0(intern!(object.py(), "moves"))?, &self.rules.numbering)?;
        // A check reports both faults itself, with the moves that lead to them.
        if self.rules.purpose == Purpose::Check {
            return Ok(list);
        }
        if list.numbers.is_empty() {
            return Err(refusal(format!("{} has no move and no outcome; a forced pass must be a move", shown(object))));
        }
        list.separate_twins();
        Ok(list)
    }

    pub(super) fn place_of(&self, mv: Move) -> usize {
        self.moves().numbers.iter().position(|&legal| legal == mv).unwrap_or_else(|| {
            self.ask(|_, object| Err(refusal(format!("the moves of {} differ from call to call", shown(object)))))
        })
    }

    pub(super) fn begin_playout(&self) {
        self.node.starts_playout.store(self.rules.purpose != Purpose::Check, Relaxed);
    }

    pub(super) fn play(&self, mv: Move) -> State {
        let (node, place) = (&self.node, self.place_of(mv));
        if node.is_of_playout {
            return self.at(self.rules.ask(|py| self.playout_child(py, place)));
        }
        node.used.store(self.rules.cache.now(), Relaxed);
        let make = if node.starts_playout.swap(false, Relaxed) { State::playout_child } else { State::cached_child };
        let known = locked(&node.children).get(place).and_then(Weak::upgrade);
        self.at(known.unwrap_or_else(|| self.rules.ask(|py| make(self, py, place))))
    }

    /// A playout needs every answer, and to enter Python once is quicker than three times.
    fn playout_child(&self, py: Python<'_>, place: usize) -> PyResult<Arc<Node>> {
        let after = self.played(py, place)?;
        let basics = self.read_basics(&after)?;
        let moves = self.read_moves(&after, basics)?.into();
        Ok(Arc::new(Node { basics: basics.into(), moves, is_of_playout: true, ..Node::new(after) }))
    }

    fn cached_child(&self, py: Python<'_>, place: usize) -> PyResult<Arc<Node>> {
        let child = Arc::new(Node::new(self.played(py, place)?));
        if self.rules.purpose == Purpose::Check {
            return Ok(child);
        }
        let child = self.rules.cache.find_or_add(py, &child)?;
        let mut children = locked(&self.node.children);
        children.resize(self.moves().numbers.len(), Weak::new());
        children[place] = Arc::downgrade(&child);
        Ok(child)
    }

    /// What Python's `play` returns, if that is a new position.
    fn played<'py>(&self, py: Python<'py>, place: usize) -> PyResult<Bound<'py, PyAny>> {
        let (rules, before, moves) = (&self.rules, self.object(py), self.moves());
        let plays = rules.plays.fetch_add(1, Relaxed) + 1;
        let is_watched =
            plays < WATCHED_PLAYS || plays.is_multiple_of(WATCHED_PLAYS) || rules.purpose == Purpose::Check;
        let hash = is_watched.then(|| before.hash()).transpose()?;
        let after = before.call_method1(intern!(py, "play"), (moves.object(py, place)?,))?;
        if after.get_type_ptr() != before.get_type_ptr() && !after.is_instance(package(py)?.game.bind(py))? {
            return Err(wrong_type("`play`", "a new position", &after));
        }
        let may_stay = rules.description.repeats || rules.description.has_chance;
        if (after.is(before) && !may_stay) || (is_watched && hash != Some(before.hash()?)) {
            return Err(refusal("`play` must return a new position, and leave the old one as it was"));
        }
        if plays.is_power_of_two() {
            let bytes: usize = package(py)?.added_bytes.bind(py).call1((before, &after))?.extract()?;
            rules.cache.position_bytes.fetch_max(bytes.saturating_add(moves.bytes()).min(usize::MAX / 2), Relaxed);
        }
        Ok(after)
    }

    /// The node in the cache, and the number that equal positions share.
    fn cached(&self) -> (&Node, u64) {
        self.node.cached().unwrap_or_else(|| {
            let twin = self.rules.ask(|py| self.rules.cache.find_or_add(py, &self.node));
            let _ = self.node.identity.set(Identity::Twin(twin));
            self.cached()
        })
    }

    pub(super) fn key(&self) -> u64 {
        self.cached().1
    }

    pub(super) fn estimate(&self) -> Value {
        *remembered(&self.node.estimate, || {
            self.ask(|py, object| estimate_of(&object.call_method0(intern!(py, "evaluate"))?, Value::MAX_POINTS as u32))
        })
    }

    pub(super) fn is_chance(&self) -> bool {
        *remembered(&self.node.is_chance, || {
            self.basics().outcome.is_none()
                && self.ask(|py, object| object.call_method0(intern!(py, "is_chance"))?.is_truthy())
        })
    }

    pub(super) fn chance_weight(&self, roll: Move) -> u32 {
        let read = |weight: Bound<'_, PyAny>| {
            weight.extract().map_err(|_| wrong_type("`chance_weight`", "a whole number from 0 to 2**32 - 1", &weight))
        };
        remembered(&self.moves().weights, || self.for_each_move("chance_weight", read).into())[self.place_of(roll)]
    }

    pub(super) fn for_each_move<T>(
        &self,
        method: &str,
        read: impl Fn(Bound<'_, PyAny>) -> PyResult<T> + Sync,
    ) -> Vec<T> {
        let moves = self.moves();
        self.ask(|py, object| {
            (0..moves.numbers.len())
                .map(|place| read(object.call_method1(method, (moves.object(py, place)?,))?))
                .collect()
        })
    }
}

/// In a check a clone knows nothing, so that a second call of a method is one.
impl Clone for State {
    fn clone(&self) -> State {
        match self.rules.purpose {
            Purpose::Check => self.at(self.ask(|_, object| Ok(Arc::new(Node::new(object.clone()))))),
            _ => self.at(Arc::clone(&self.node)),
        }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        match self.rules.purpose {
            Purpose::Check => self.ask(|py, object| object.eq(other.object(py))),
            _ => Arc::ptr_eq(&self.node, &other.node) || self.key() == other.key(),
        }
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (node, number) = self.cached();
        node.is_hashed.store(true, Relaxed);
        hasher.write_u64(number);
    }
}
