//! A board's pieces as sets of cells, for a network to read without drawing it.

use super::slots::{Changes, Slots};
use crate::{Piece, Point};

/// Takes the pieces that [`Drawing::bitboards`](crate::Drawing::bitboards) lists, and works only on those that differ
/// from the last position's.
///
/// ```
/// # use nply::{Bitboards, Piece, Point, Shape, Side};
/// # struct Board { stones: [u64; 2] }
/// # impl Board {
/// fn bitboards(&self, boards: &mut Bitboards) {
///     for side in Side::BOTH {
///         let stones = self.stones[side.index()].into();
///         boards.add(Piece::new(side, Shape::Disc), stones, |bit| Point::new(bit % 8, bit / 8));
///     }
/// }
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Bitboards {
    pub(crate) slots: Slots,
    /// The sets of the last position,
    sets: Vec<u128>,
    /// and how many of them this one has replaced.
    count: usize,
    pub(crate) changes: Changes,
}

impl Bitboards {
    /// One that has seen an empty board.
    pub(crate) fn new(slots: Slots) -> Bitboards {
        Bitboards { slots, sets: Vec::new(), count: 0, changes: Changes::default() }
    }

    /// One that has seen what `list` adds.
    pub(crate) fn after(slots: Slots, list: impl FnOnce(&mut Bitboards)) -> Bitboards {
        let mut boards = Bitboards::new(slots);
        list(&mut boards);
        boards
    }

    /// Says that `piece` stands on `cell(bit)` for each bit of `bits`, counted from the lowest.
    ///
    /// All positions with the same side to move must make the same calls in the same order, with only `bits` differing.
    #[inline(always)]
    pub fn add(&mut self, piece: Piece, bits: u128, cell: impl Fn(usize) -> Point) {
        if self.count == self.sets.len() {
            self.sets.push(0);
        }
        let before = std::mem::replace(&mut self.sets[self.count], bits);
        self.count += 1;
        if before == bits {
            return;
        }
        for (mut bits, list) in [(bits & !before, &mut self.changes.added), (before & !bits, &mut self.changes.removed)]
        {
            while bits != 0 {
                if let Some(slot) = self.slots.of_piece(piece, cell(bits.trailing_zeros() as usize)) {
                    list.push(slot);
                }
                bits &= bits - 1;
            }
        }
    }

    /// Readies it for the next position.
    #[inline(always)]
    pub(crate) fn begin(&mut self) {
        self.count = 0;
        self.changes.added.clear();
        self.changes.removed.clear();
    }

    /// Whether the game has listed any set.
    pub(crate) fn is_used(&self) -> bool {
        self.count > 0
    }

    /// Takes the last position to have been an empty board.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.sets.clear();
    }
}
