//! The moves between numbered positions, in little more than three bytes each.

use super::AHEAD;
use super::error::TablebaseError;
use super::task::{filled, reserve};
use crate::platform::cpu::prefetch;

/// Every position's moves, one position after another. Each has at least one.
pub(super) struct Graph {
    /// The position that each move leads to.
    targets: Packed,
    /// One for every 64 moves.
    groups: Vec<Group>,
    positions: u32,
}

#[derive(Clone, Copy)]
struct Group {
    /// A bit for each move that is the first of its position,
    firsts: u64,
    /// and for each after which the other side is to move.
    flips: u64,
    /// The positions that begin in earlier groups.
    before: u32,
}

impl Graph {
    pub(super) fn new() -> Graph {
        Graph { targets: Packed { bytes: vec![0; 4], width: 1, len: 0 }, groups: Vec::new(), positions: 0 }
    }

    pub(super) fn moves(&self) -> usize {
        self.targets.len
    }

    /// The memory that a graph of so many moves takes.
    pub(super) fn bytes_for(moves: u64) -> u64 {
        moves.saturating_mul(width_for(moves) as u64).saturating_add(moves / 64 * size_of::<Group>() as u64)
    }

    /// Makes sure that `more` moves can be added.
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), TablebaseError> {
        let moves = u32::try_from(self.moves() + more + 1).map_err(|_| TablebaseError::TooManyMoves)?;
        reserve(&mut self.groups, more / 64 + 1)?;
        self.targets.reserve(more, width_for(moves.into()))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, target: u32, is_first: bool, flips: bool) {
        let mv = self.targets.len;
        if mv.is_multiple_of(64) {
            self.groups.push(Group { firsts: 0, flips: 0, before: self.positions });
        }
        self.groups[mv / 64].firsts |= u64::from(is_first) << (mv % 64);
        self.groups[mv / 64].flips |= u64::from(flips) << (mv % 64);
        self.positions += u32::from(is_first);
        self.targets.len += 1;
        self.targets.set(mv, target);
    }

    /// Turns the moves round, in the memory that they have: those that lead to one position become a linked list.
    pub(super) fn reversed(mut self) -> Result<Predecessors, TablebaseError> {
        let mut heads: Vec<u32> = filled(self.positions as usize)?;
        for mv in 0..self.moves() {
            prefetch(&heads[self.targets.get((mv + AHEAD).min(self.moves() - 1)) as usize]);
            let head = &mut heads[self.targets.get(mv) as usize];
            self.targets.set(mv, std::mem::replace(head, mv as u32 + 1));
        }
        Ok(Predecessors { heads, links: self.targets, groups: self.groups })
    }
}

/// For each position, the moves that lead to it. A link is a move's number plus 1, and 0 ends a list.
pub(super) struct Predecessors {
    heads: Vec<u32>,
    links: Packed,
    groups: Vec<Group>,
}

impl Predecessors {
    /// How many moves each position has.
    pub(super) fn move_counts(&self) -> Result<Vec<u32>, TablebaseError> {
        let mut counts: Vec<u32> = filled(self.heads.len())?;
        let (mut position, mut end) = (counts.len(), self.links.len as u32);
        for (index, &Group { mut firsts, .. }) in self.groups.iter().enumerate().rev() {
            while let Some(bit) = firsts.checked_ilog2() {
                let first = 64 * index as u32 + bit;
                (position, firsts) = (position - 1, firsts ^ 1 << bit);
                counts[position] = std::mem::replace(&mut end, first) - first;
            }
        }
        Ok(counts)
    }

    /// Appends the position before each move that leads to one of `targets` and `is_wanted`, and whether the move
    /// flips the turn. The lists are walked side by side, so that waits for memory overlap.
    pub(super) fn list(&self, targets: &[u32], is_wanted: impl Fn(usize) -> bool, sources: &mut Vec<(u32, bool)>) {
        let mut links: Vec<u32> = targets.iter().map(|&target| self.heads[target as usize]).collect();
        while !links.is_empty() {
            links.retain(|&link| link != 0);
            for index in 0..links.len() {
                if let Some(later) = links.get(index + AHEAD).map(|&link| link as usize - 1) {
                    prefetch(&self.groups[later / 64]);
                    prefetch(&self.links.bytes[later * self.links.width]);
                }
                let mv = links[index] as usize - 1;
                if is_wanted(mv) {
                    sources.push(self.source(mv));
                }
                links[index] = self.links.get(mv);
            }
        }
    }

    #[inline(always)]
    fn source(&self, mv: usize) -> (u32, bool) {
        let Group { firsts, flips, before } = self.groups[mv / 64];
        (before + (firsts << (63 - mv % 64)).count_ones() - 1, flips >> (mv % 64) & 1 == 1)
    }
}

/// How many bytes hold every number up to `largest`.
pub(super) fn width_for(largest: u64) -> usize {
    (largest | 1).ilog2() as usize / 8 + 1
}

/// Numbers of `width` bytes each. The bytes go on a little past the last, so that each can be read as a word.
struct Packed {
    bytes: Vec<u8>,
    width: usize,
    len: usize,
}

impl Packed {
    /// Makes room for `more` numbers, and widens them all to at least `width`.
    fn reserve(&mut self, more: usize, width: usize) -> Result<(), TablebaseError> {
        let (old, new) = (self.width, self.width.max(width));
        let size = self.bytes.len().max((self.len + more) * new + 4);
        let growth = size - self.bytes.len();
        reserve(&mut self.bytes, growth)?;
        self.bytes.resize(size, 0);
        for index in (0..if new > old { self.len } else { 0 }).rev() {
            let number = self.get(index).to_le_bytes();
            self.bytes[index * new..][..new].copy_from_slice(&number[..new]);
        }
        self.width = new;
        Ok(())
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        u32::MAX >> (32 - 8 * self.width)
    }

    #[inline(always)]
    fn get(&self, index: usize) -> u32 {
        self.bytes[index * self.width..].first_chunk().map_or(0, |&word| u32::from_le_bytes(word) & self.mask())
    }

    #[inline(always)]
    fn set(&mut self, index: usize, number: u32) {
        let (bytes, number) = (&mut self.bytes[index * self.width..], number.to_le_bytes());
        // A length that the compiler knows needs no loop.
        match self.width {
            3 => bytes[..3].copy_from_slice(&number[..3]),
            4 => bytes[..4].copy_from_slice(&number),
            width => bytes[..width].copy_from_slice(&number[..width]),
        }
    }
}
