//! The linear model: a position is worth the sum of its features' weights.
//!
//! A slot has a weight at each of a few *anchors*, spread evenly over the phases,
//! and the phases between two anchors blend them.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};

use super::features::{Features, SLACK};
use super::file::File;
use super::input_layout::blend;
use crate::platform::{Zeroed, out_of_memory};
use crate::{Evaluator, Value};

struct Tables {
    file: Arc<File>,
    slot_of: Arc<[u32]>,
    /// For each phase, every feature's weight.
    weights: Zeroed<AtomicI16>,
    /// A phase's table is filled when first needed, to start quickly.
    filled: Box<[Once]>,
}

pub(super) fn evaluator<G: Features>(file: Arc<File>, slot_of: Arc<[u32]>) -> Evaluator<G> {
    let weights = Zeroed::new(G::PHASES * G::FEATURES + SLACK).unwrap_or_else(|_| out_of_memory());
    let tables = Arc::new(Tables { file, slot_of, weights, filled: (0..G::PHASES).map(|_| Once::new()).collect() });
    Evaluator::from_fn(
        #[inline(always)]
        move |position: &G| {
            let phase = position.phase().min(G::PHASES - 1);
            tables.filled[phase].call_once(|| tables.fill::<G>(phase));
            let table = &tables.weights[phase * G::FEATURES..][..G::FEATURES + SLACK];
            let mut sum = 0;
            position.features(
                #[inline(always)]
                |feature| sum += i32::from(table[feature].load(Relaxed)),
            );
            Value::hundredths(sum)
        },
    )
}

impl Tables {
    #[cold]
    fn fill<G: Features>(&self, phase: usize) {
        let slots = self.file.header.slots;
        let at = |anchor: usize| &self.file.body().as_chunks::<2>().0[anchor * slots..][..slots];
        let [(before, _), (after, share)] = blend(phase, G::PHASES);
        let share = (256.0 * share) as i32;
        let blend = |(&before, &after): (&[u8; 2], &[u8; 2])| {
            let (before, after) = (i32::from(i16::from_le_bytes(before)), i32::from(i16::from_le_bytes(after)));
            (before + (((after - before) * share + 128) >> 8)) as i16
        };
        let by_slot: Vec<i16> = at(before).iter().zip(at(after)).map(blend).collect();
        for (weight, &slot) in self.weights[phase * G::FEATURES..].iter().zip(&*self.slot_of) {
            weight.store(by_slot[slot as usize], Relaxed);
        }
    }
}
