//! Moves, which in Python are any hashable values, as numbers.

use std::collections::HashSet;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple};
use smallvec::SmallVec;

use super::node::Held;
use crate::errors::{refusal, wrong_type};

/// More are taken for a generator that never ends.
const MOST_MOVES: usize = 1 << 16;
/// Whole numbers below this stand for themselves.
const NAMED: u32 = 1 << 16;
/// So many other values get a number that holds in every position.
const MOST_NAMED: u32 = 1 << 14;
/// From here on, a number is only a place in the list of its position.
const PLACED: u32 = NAMED + MOST_NAMED;

/// Equal moves of different positions mostly share a number, which helps a search to order them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Move(u32);

impl Move {
    pub(super) const PASS: Move = Move(NAMED);
}

/// The numbers of the moves that have been met.
pub(super) struct Numbering(Py<PyDict>);

impl Numbering {
    pub(super) fn new(py: Python<'_>) -> PyResult<Numbering> {
        let numbers = PyDict::new(py);
        numbers.set_item("pass", Move::PASS.0).map(|()| Numbering(numbers.unbind()))
    }

    fn number(&self, mv: &Bound<'_, PyAny>, place: usize) -> PyResult<Move> {
        let numbers = self.0.bind(mv.py());
        let next = NAMED + numbers.len() as u32;
        Ok(Move(match numbers.get_item(mv)? {
            Some(number) => number.extract()?,
            None if next < PLACED => numbers.call_method1("setdefault", (mv, next))?.extract()?,
            None => PLACED + place as u32,
        }))
    }
}

/// The legal moves of one position.
#[derive(Default)]
pub(super) struct MoveList {
    pub(super) numbers: SmallVec<[Move; 10]>,
    /// A tuple of the very objects that were listed, unless they are all their own numbers.
    objects: Option<Held>,
    pub(super) texts: OnceLock<Box<[String]>>,
    pub(super) weights: OnceLock<Box<[u32]>>,
}

impl MoveList {
    pub(super) fn read(listed: &Bound<'_, PyAny>, numbering: &Numbering) -> PyResult<MoveList> {
        if let Some(numbers) = listed.cast_exact::<PyList>().ok().and_then(rising_numbers) {
            return Ok(MoveList { numbers, ..MoveList::default() });
        }
        let (mut list, mut objects, mut are_numbers) = (MoveList::default(), SmallVec::<[_; 16]>::new(), true);
        for mv in listed.try_iter().map_err(|_| wrong_type("`moves`", "a list or another iterable", listed))? {
            let (mv, place) = (mv?, objects.len());
            if place == MOST_MOVES {
                return Err(refusal(format!("`moves` has not ended after {MOST_MOVES} of them")));
            }
            let own = own_number(&mv);
            are_numbers &= own.is_some();
            list.numbers.push(own.map_or_else(|| numbering.number(&mv, place), Ok)?);
            objects.push(mv);
        }
        let has_twins = list.has_twins();
        if !are_numbers || has_twins {
            list.objects = Some(Held::new(PyTuple::new(listed.py(), objects)?.into_any()));
        }
        Ok(list)
    }

    fn has_twins(&self) -> bool {
        !self.numbers.is_sorted_by(|one, next| one < next) && {
            let mut sorted = SmallVec::<[Move; 64]>::from_slice(&self.numbers);
            sorted.sort_unstable();
            !sorted.is_sorted_by(|one, next| one < next)
        }
    }

    /// Gives moves that are equal, as `(1,)` and `(True,)` are, numbers of their own: they may still play differently.
    pub(super) fn separate_twins(&mut self) {
        if self.objects.is_some() && self.has_twins() {
            let mut seen = HashSet::new();
            let repeated = self.numbers.iter_mut().zip(PLACED..).filter(|(number, _)| !seen.insert(**number));
            repeated.for_each(|(number, placed)| *number = Move(placed));
        }
    }

    pub(super) fn object<'py>(&self, py: Python<'py>, place: usize) -> PyResult<Bound<'py, PyAny>> {
        match &self.objects {
            Some(objects) => objects.get(py).cast::<PyTuple>()?.get_item(place),
            None => Ok(PyInt::new(py, self.numbers[place].0).into_any()),
        }
    }

    /// About what it takes, with a link to each child.
    pub(super) fn bytes(&self) -> usize {
        self.numbers.len() * if self.objects.is_some() { 80 } else { 12 }
    }
}

fn own_number(mv: &Bound<'_, PyAny>) -> Option<Move> {
    let whole: i64 = mv.cast_exact::<PyInt>().ok()?.extract().ok()?;
    (0..NAMED.into()).contains(&whole).then_some(Move(whole as u32))
}

/// The commonest kind of list, which is read the quickest.
fn rising_numbers(listed: &Bound<'_, PyList>) -> Option<SmallVec<[Move; 10]>> {
    let mut numbers = SmallVec::new();
    for mv in listed {
        numbers.push(own_number(&mv).filter(|mv| numbers.last() < Some(mv))?);
    }
    Some(numbers)
}
