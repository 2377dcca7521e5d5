//! Numbers for positions, in the order that they are found: a hash table of identities with linear probing.

use super::AHEAD;
use super::error::TablebaseError;
use super::task::{filled, reserve};
use crate::platform::cpu::prefetch;

pub(super) struct Numbering {
    identities: Vec<u64>,
    /// A power of two of them. Each is 0, or a number plus 1, with bits of its identity in the room above.
    slots: Vec<u32>,
}

impl Numbering {
    pub(super) fn new() -> Numbering {
        Numbering { identities: Vec::new(), slots: vec![0; 16] }
    }

    pub(super) fn len(&self) -> usize {
        self.identities.len()
    }

    pub(super) fn into_identities(self) -> Vec<u64> {
        self.identities
    }

    /// Makes sure that `more` identities can be added.
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), TablebaseError> {
        reserve(&mut self.identities, more)?;
        let slots = ((self.len() + more) / 4 * 5 + 8).next_power_of_two();
        if slots > self.slots.len() {
            // The old slots go first, so that both are never held at once.
            self.slots = Vec::new();
            self.slots = filled(slots)?;
            for number in 0..self.len() {
                self.identities.get(number + AHEAD).inspect(|&&later| self.prefetch(later));
                let identity = self.identities[number];
                let (Ok(place) | Err(place)) = self.place(identity);
                self.slots[place] = self.tag(identity) | (number as u32 + 1);
            }
        }
        Ok(())
    }

    /// The number of `identity`, given the [`likely`](Self::likely) one.
    #[inline(always)]
    pub(super) fn find(&self, identity: u64, likely: Option<u32>) -> Option<u32> {
        if self.identities[likely? as usize] == identity {
            return likely;
        }
        self.place(identity).ok().map(|place| self.number_at(place))
    }

    /// The number of `identity`, which is the next one if it is new.
    pub(super) fn number(&mut self, identity: u64) -> u32 {
        let place = self.place(identity).unwrap_or_else(|free| {
            self.identities.push(identity);
            self.slots[free] = self.tag(identity) | self.identities.len() as u32;
            free
        });
        self.number_at(place)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, identity: u64) {
        prefetch(&self.slots[self.home(identity)]);
    }

    /// The first number that the slots alone cannot tell from that of `identity`. It asks for the memory to check that.
    #[inline(always)]
    pub(super) fn likely(&self, identity: u64) -> Option<u32> {
        let number = self.number_at(self.first_alike(identity, |_| true).ok()?);
        prefetch(&self.identities[number as usize]);
        Some(number)
    }

    /// The slot of `identity`, or else the free one where it belongs.
    #[inline(always)]
    fn place(&self, identity: u64) -> Result<usize, usize> {
        self.first_alike(identity, |number| self.identities[number as usize] == identity)
    }

    #[inline(always)]
    fn first_alike(&self, identity: u64, is_wanted: impl Fn(u32) -> bool) -> Result<usize, usize> {
        let mut place = self.home(identity);
        while self.slots[place] != 0 {
            if self.tag(self.slots[place].into()) == self.tag(identity) && is_wanted(self.number_at(place)) {
                return Ok(place);
            }
            place = (place + 1) & self.mask() as usize;
        }
        Err(place)
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn home(&self, identity: u64) -> usize {
        ((identity >> 32) as u32 & self.mask()) as usize
    }

    #[inline(always)]
    fn tag(&self, identity: u64) -> u32 {
        identity as u32 & !self.mask()
    }

    #[inline(always)]
    fn number_at(&self, place: usize) -> u32 {
        (self.slots[place] & self.mask()).wrapping_sub(1)
    }
}
