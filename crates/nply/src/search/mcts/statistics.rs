//! What playouts teach about moves wherever they are played, for any type of move.

use std::hash::Hash;

use crate::Side;
use crate::platform::hash::move_hash;

/// How many [`Code`]s there are.
pub(super) const CODES: usize = 1 << 12;

/// Statistics steer only where there are at least this many moves.
/// With fewer, the tree sees far enough by itself, and a bias costs more than it finds.
pub(super) const MANY_MOVES: usize = 10;

/// About how many playouts an average remembers. Old ones are about earlier positions.
const MEMORY: f32 = 128.0;

/// A move and the side that plays it, as a small number. It only steers, so two moves may share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Code(u16);

impl Code {
    #[inline(always)]
    pub(super) fn of(side: Side, mv: impl Hash) -> Code {
        Code(((move_hash(mv) >> 53) as u16) << 1 | side.index() as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % CODES
    }

    #[inline(always)]
    pub(super) fn side(self) -> Side {
        Side::BOTH[usize::from(self.0 & 1)]
    }

    /// 1 for a move of the first side, and -1 for one of the second.
    #[inline(always)]
    pub(super) fn sign(self) -> f32 {
        1.0 - 2.0 * f32::from(self.0 & 1)
    }
}

/// The move-average sampling technique (MAST): how well the playouts with each move went for its side.
pub(super) struct Mast {
    averages: Box<[f32; CODES]>,
    /// That of all recent playouts, for the first side.
    mean: f32,
}

impl Mast {
    pub(super) fn new() -> Mast {
        Mast { averages: Box::new([0.0; CODES]), mean: 0.0 }
    }

    /// How much better than usual the recent playouts with this move went.
    #[inline(always)]
    pub(super) fn average(&self, code: Code) -> f32 {
        self.averages[code.index()]
    }

    /// Notes a playout's `result` for the first side.
    #[inline]
    pub(super) fn record(&mut self, codes: &[Code], result: f32) {
        self.mean += (result - self.mean) / MEMORY;
        let surprise = result - self.mean;
        for code in codes {
            let average = &mut self.averages[code.index()];
            *average += (code.sign() * surprise - *average) / MEMORY;
        }
    }
}
