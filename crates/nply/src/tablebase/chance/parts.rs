//! The strongly connected parts, by Tarjan's algorithm: within one, each state can lead to every other.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::row::Edge;
use super::states::States;
use crate::platform::Zeroed;
use crate::tablebase::error::TablebaseError;
use crate::tablebase::task::{Task, reserve};

/// A state's mark is 0 at first, then its height on the stack, and at last this plus the level of its part.
const CLOSED: u32 = 1 << 31;

pub(super) struct Part {
    /// Its places in the order.
    pub(super) ranks: Range<u32>,
    /// It leads only to parts of lower levels.
    pub(super) level: u32,
}

pub(super) struct Parts {
    /// The lowest level first.
    pub(super) list: Vec<Part>,
    /// The states that can be reached, part by part. Within one, most moves lead to earlier states.
    pub(super) order: Vec<u32>,
    /// For each state, 1 more than its place in that order, or 0.
    pub(super) ranks: Zeroed<AtomicU32>,
    /// How many edges all their rows have.
    pub(super) edges: u64,
}

/// A state on the path of the depth-first search.
struct Frame {
    height: u32,
    /// The lowest state on the stack that it is known to lead to.
    low: u32,
    level: u32,
    /// Where its children begin among those that wait.
    first_waiting: usize,
}

impl Frame {
    /// Takes in the mark of a child that has been visited.
    #[inline(always)]
    fn meet(&mut self, mark: u32) {
        self.low = self.low.min(mark);
        self.level = self.level.max(mark.saturating_sub(CLOSED - 1));
    }
}

struct Search<'a, S> {
    states: &'a S,
    task: &'a Task<'a>,
    parts: Parts,
    path: Vec<Frame>,
    /// The visited states that have no part yet.
    stack: Vec<u32>,
    waiting: Vec<u32>,
    row: Vec<Edge>,
    /// How many more edges lead to a higher number than to a lower.
    rising: i64,
}

/// The parts of all that can be reached from `roots`.
pub(super) fn find<S: States>(states: &S, roots: &[u32], task: &Task<'_>) -> Result<Parts, TablebaseError> {
    let parts = Parts { list: Vec::new(), order: Vec::new(), ranks: Zeroed::new(states.count())?, edges: 0 };
    let (path, stack, waiting, row) = Default::default();
    let mut search = Search { states, task, parts, path, stack, waiting, row, rising: 0 };
    for &root in roots {
        if search.parts.ranks[root as usize].load(Relaxed) == 0 {
            search.run(root)?;
        }
    }
    let Search { mut parts, rising, .. } = search;
    for part in parts.list.iter().filter(|_| rising > 0) {
        parts.order[part.ranks.start as usize..part.ranks.end as usize].reverse();
    }
    parts.order.iter().zip(1..).for_each(|(&state, rank)| parts.ranks[state as usize].store(rank, Relaxed));
    parts.list.sort_unstable_by_key(|part| (part.level, part.ranks.start));
    Ok(parts)
}

impl<S: States> Search<'_, S> {
    /// The recursion has a stack of its own, since a path may pass through millions of states.
    fn run(&mut self, root: u32) -> Result<(), TablebaseError> {
        self.enter(root)?;
        while let Some(frame) = self.path.last_mut() {
            let child = (self.waiting.len() > frame.first_waiting).then(|| self.waiting.pop()).flatten();
            match child.map(|child| (child, self.parts.ranks[child as usize].load(Relaxed))) {
                Some((child, 0)) => self.enter(child)?,
                Some((_, mark)) => frame.meet(mark),
                None => self.leave()?,
            }
        }
        Ok(())
    }

    fn enter(&mut self, state: u32) -> Result<(), TablebaseError> {
        let found = self.parts.order.len() + self.stack.len();
        if found.is_multiple_of(1024) {
            self.task.report(found.max(self.states.listed()) as u64, 0)?;
            self.task.ensure_room(self.bytes() as u64)?;
        }
        self.states.row(state, &mut self.row)?;
        self.stack.push(state);
        let (height, marks) = (self.stack.len() as u32, &*self.parts.ranks);
        marks[state as usize].store(height, Relaxed);
        let mut frame = Frame { height, low: height, level: 0, first_waiting: self.waiting.len() };
        for child in self.row.iter().filter(|edge| edge.final_mean().is_none()).map(|edge| edge.state()) {
            match marks[child].load(Relaxed) {
                0 => self.waiting.push(child as u32),
                mark => frame.meet(mark),
            }
            self.rising += if child > state as usize { 1 } else { -1 };
        }
        self.parts.edges += self.row.len() as u64;
        self.path.push(frame);
        Ok(())
    }

    fn leave(&mut self) -> Result<(), TablebaseError> {
        let Some(Frame { height, low, level, .. }) = self.path.pop() else { return Ok(()) };
        if let Some(parent) = self.path.last_mut() {
            parent.meet(if low == height { CLOSED + level } else { low });
            parent.level = parent.level.max(level);
        }
        if low == height {
            let Parts { list, order, ranks: marks, .. } = &mut self.parts;
            let (first, members) = (order.len(), &mut self.stack[height as usize - 1..]);
            members.sort_unstable();
            members.iter().for_each(|&state| marks[state as usize].store(CLOSED + level, Relaxed));
            reserve(order, members.len())?;
            order.extend(self.stack.drain(height as usize - 1..));
            reserve(list, 1)?;
            list.push(Part { ranks: first as u32..order.len() as u32, level });
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let own = 4 * (self.stack.len() + self.waiting.len()) + self.path.len() * size_of::<Frame>();
        self.parts.bytes(self.states) + own
    }
}

impl Parts {
    /// The memory that they take with their `states`, once each has its mean.
    pub(super) fn bytes(&self, states: &impl States) -> usize {
        states.bytes() + 4 * states.count() + 12 * self.order.len() + self.list.len() * size_of::<Part>()
    }
}
