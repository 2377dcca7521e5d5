//! The table of endings: a byte for each of a game's [numbers](Game::ending_index), which all threads share.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI8, AtomicUsize};

use crate::Game;
use crate::platform::Zeroed;
use crate::platform::cpu::prefetch;

/// What the table has for an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Unsolved,
    /// By how many points the side to move wins the rest of the game.
    Gain(i32),
    /// It leads out of the table, or its gain does not fit a byte.
    Unfit,
}

pub(crate) struct Endings {
    /// Zero is unsolved, and one unfit. Others are the gain with its highest bit flipped.
    bytes: Zeroed<AtomicI8>,
    count: usize,
    /// The solver asks only for numbers below this, though their endings may lead to higher ones.
    in_use: AtomicUsize,
}

impl Endings {
    pub(super) fn new(count: usize) -> io::Result<Endings> {
        Ok(Endings { bytes: Zeroed::new(count)?, count, in_use: AtomicUsize::new(0) })
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn use_up_to(&self, count: usize) {
        self.in_use.fetch_max(count.min(self.count), Relaxed);
    }

    /// The number of `position`, if that is in use.
    #[inline(always)]
    pub(crate) fn index<G: Game>(&self, position: &G) -> Option<usize> {
        position.ending_index().filter(|&index| index < self.in_use.load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        prefetch(&self.bytes[index]);
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Ending {
        match self.bytes[index].load(Relaxed) {
            0 => Ending::Unsolved,
            1 => Ending::Unfit,
            byte => Ending::Gain((byte ^ i8::MIN).into()),
        }
    }

    /// Stores the `gain`, or with none that the ending is unfit.
    #[inline(always)]
    pub(crate) fn set(&self, index: usize, gain: Option<i32>) {
        let gain = gain.filter(|gain| gain.abs() < i8::MAX.into());
        self.bytes[index].store(gain.map_or(1, |gain| gain as i8 ^ i8::MIN), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_comes_back_as_it_was_or_not_at_all() {
        let endings = Endings::new(1).unwrap();
        assert_eq!(endings.get(0), Ending::Unsolved);
        for gain in -1000..=1000 {
            endings.set(0, Some(gain));
            assert_eq!(endings.get(0), if gain.abs() <= 126 { Ending::Gain(gain) } else { Ending::Unfit });
        }
    }
}
