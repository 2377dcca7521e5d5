//! Retrograde analysis under a no-progress rule: how far the next progress is, on the way to each lead.
//!
//! A move of progress starts the count again, so it is as good as an end: a win, a draw or a loss by what follows.
//! That is first taken from the bare game. If some wins then prove too slow, they are draws in the next round.

use std::cmp::Reverse;

use super::body::Code;
use super::error::TablebaseError;
use super::legend::Legend;
use super::retrograde::{Backwards, DECIDED};

/// A no-progress rule, for the moves of one graph.
pub(super) struct Rule {
    pub(super) limit: u32,
    /// A bit for each move, set if it is progress.
    bits: Vec<u64>,
    moves: usize,
}

impl Rule {
    pub(super) fn new(limit: u32) -> Rule {
        Rule { limit, bits: Vec::new(), moves: 0 }
    }

    /// Notes whether the graph's next move is progress.
    pub(super) fn push(&mut self, is_progress: bool) {
        self.bits.resize(self.moves / 64 + 1, 0);
        self.bits[self.moves / 64] |= u64::from(is_progress) << (self.moves % 64);
        self.moves += 1;
    }

    fn is_progress(&self, mv: usize) -> bool {
        self.bits[mv / 64] >> (mv % 64) & 1 == 1
    }

    /// Adds the steps to the `legend` of the bare game, and changes the positions' `codes` to match.
    pub(super) fn add_steps(
        &self,
        backwards: &mut Backwards<'_>,
        codes: &mut [Code],
        legend: &mut Legend,
    ) -> Result<(), TablebaseError> {
        let mut margins: Vec<i16> = legend.labels.iter().map(|label| label.lead.abs().max(1)).collect();
        margins.sort_unstable_by_key(|&margin| Reverse(margin));
        margins.dedup();
        for margin in margins {
            // The ends and the other positions in which some side gets that much: lost ones, then won ones.
            let (mut ends, mut others) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
            for (position, label) in (0..).zip(codes.iter().map(|&code| legend.labels[code as usize - 1])) {
                if label.lead.abs() >= margin {
                    (if label.plies == 0 { &mut ends } else { &mut others })[usize::from(label.lead > 0)]
                        .push(position);
                }
            }
            while self.round(backwards, &ends, &mut others)? {}
            let plies = || backwards.states.iter().map(|state| state.checked_sub(DECIDED));
            let split = legend.split(margin, codes.iter().copied().zip(plies()));
            codes.iter_mut().zip(plies()).for_each(|(code, plies)| *code = split[&(*code, plies)]);
        }
        Ok(())
    }

    /// Gives each position its distance, if progress into one of `others` is enough.
    /// Drops those that are not decided in time, and says whether there were any.
    fn round(
        &self,
        backwards: &mut Backwards<'_>,
        ends: &[Vec<u32>; 2],
        others: &mut [Vec<u32>; 2],
    ) -> Result<bool, TablebaseError> {
        backwards.restart(ends.iter().flatten())?;
        let mut layer = [Vec::new(), Vec::new()];
        for (is_won, (ends, others)) in [false, true].into_iter().zip(ends.iter().zip(&*others)) {
            backwards.hand_back(ends, is_won, |_| true, &mut layer)?;
            backwards.hand_back(others, is_won, |mv| self.is_progress(mv), &mut layer)?;
        }
        let mut plies = 1;
        while layer.iter().any(|positions| !positions.is_empty()) && plies <= self.limit {
            for (is_won, positions) in [false, true].into_iter().zip(std::mem::take(&mut layer)) {
                backwards.mark(&positions, plies);
                if plies < self.limit {
                    backwards.hand_back(&positions, is_won, |mv| !self.is_progress(mv), &mut layer)?;
                }
            }
            plies += 1;
        }
        let before = others[0].len() + others[1].len();
        others.iter_mut().for_each(|some| some.retain(|&position| backwards.states[position as usize] > DECIDED));
        Ok(others[0].len() + others[1].len() < before)
    }
}
