//! Trained weights, and the evaluation that they give.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};

use super::error_model::ErrorModel;
use super::file::{self, Header, Progress, WeightsError};
use super::{Features, Layout};
use crate::platform::Zeroed;
use crate::{Evaluator, Value};

/// A trained evaluation of `G`, as kept in a weights file. Clones share their memory.
pub struct Weights<G>(Arc<Shared<G>>);

struct Shared<G> {
    bytes: Cow<'static, [u8]>,
    header: Header,
    layout: Layout<G>,
    /// For each phase, every feature's weight.
    tables: Zeroed<AtomicI16>,
    /// A phase's table is filled when first needed, to start quickly.
    filled: Box<[Once]>,
}

/// Spare zeros behind the tables. They let the compiler drop the bounds check on an offset plus a `u16`.
const SLACK: usize = 1 << 16;

impl<G: Features> Weights<G> {
    /// Weights given in points by `weight(slot, anchor)`. They are kept to a hundredth.
    #[doc(hidden)]
    pub fn from_fn(
        variant: &str,
        weight: impl Fn(usize, usize) -> f32,
        errors: Option<ErrorModel>,
        progress: Progress,
    ) -> Weights<G> {
        let layout = Layout::new();
        let (bytes, header) = file::write(&layout, variant, errors, progress, |slot, anchor| {
            (100.0 * weight(slot, anchor)).round() as i16
        });
        Weights::assemble(bytes.into(), header, layout)
    }

    /// Reads a weights file. It is refused if it is damaged, or made for another game or feature set.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Weights<G>, WeightsError> {
        let (bytes, layout) = (bytes.into(), Layout::new());
        let header = file::read(&bytes, &layout)?;
        Ok(Weights::assemble(bytes, header, layout))
    }

    fn assemble(bytes: Cow<'static, [u8]>, header: Header, layout: Layout<G>) -> Weights<G> {
        let count = G::PHASES * G::FEATURES + SLACK;
        // Running out of memory ends the program here as it would in a `Vec`.
        let tables =
            Zeroed::new(count).unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<i16>()));
        let filled = (0..G::PHASES).map(|_| Once::new()).collect();
        Weights(Arc::new(Shared { bytes, header, layout, tables, filled }))
    }

    /// Fails if they were trained for another [variant](crate::Notation::variant_name) than that of `position`.
    /// Weights from before a game had variants suit all.
    pub fn ensure_suits(&self, position: &G) -> Result<(), WeightsError> {
        match (self.0.header.variant.as_str(), position.variant_name()) {
            (found, expected) if found == expected || found.is_empty() => Ok(()),
            (found, expected) => Err(WeightsError::OtherVariant { found: found.into(), expected: expected.into() }),
        }
    }

    /// The weights file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The weight of a slot at an anchor of the [`Layout`], in points.
    #[doc(hidden)]
    pub fn weight(&self, slot: usize, anchor: usize) -> f32 {
        f32::from(i16::from_le_bytes(self.anchor(anchor)[slot])) / 100.0
    }

    /// How far training had come.
    #[doc(hidden)]
    pub fn progress(&self) -> Progress {
        self.0.header.progress
    }

    /// The model of this evaluation's errors, if training fitted one. It turns ProbCut on.
    #[doc(hidden)]
    pub fn error_model(&self) -> Option<ErrorModel> {
        self.0.header.errors
    }

    /// The evaluation: the sum of the weights of a position's features.
    pub fn evaluator(&self) -> Evaluator<G> {
        let weights = self.clone();
        let evaluator = Evaluator::from_fn(
            #[inline(always)]
            move |position: &G| {
                let phase = position.phase().min(G::PHASES - 1);
                weights.0.filled[phase].call_once(|| weights.fill_table(phase));
                let table = &weights.0.tables[phase * G::FEATURES..][..G::FEATURES + SLACK];
                let mut sum = 0;
                position.features(
                    #[inline(always)]
                    |feature| sum += i32::from(table[feature].load(Relaxed)),
                );
                Value::hundredths(sum)
            },
        );
        evaluator.with_errors(self.error_model().map(ErrorModel::table))
    }

    fn anchor(&self, anchor: usize) -> &[[u8; 2]] {
        let slots = self.0.layout.slots();
        &self.0.bytes[self.0.header.length..].as_chunks().0[anchor * slots..][..slots]
    }

    #[cold]
    fn fill_table(&self, phase: usize) {
        let [(before, _), (after, share)] = Layout::<G>::blend(phase);
        let share = (256.0 * share) as i32;
        let blend = |(&before, &after): (&[u8; 2], &[u8; 2])| {
            let (before, after) = (i32::from(i16::from_le_bytes(before)), i32::from(i16::from_le_bytes(after)));
            (before + (((after - before) * share + 128) >> 8)) as i16
        };
        let by_slot: Vec<i16> = self.anchor(before).iter().zip(self.anchor(after)).map(blend).collect();
        for (feature, weight) in self.0.tables[phase * G::FEATURES..][..G::FEATURES].iter().enumerate() {
            weight.store(by_slot[self.0.layout.slot(feature)], Relaxed);
        }
    }
}

impl<G> Clone for Weights<G> {
    fn clone(&self) -> Weights<G> {
        Weights(Arc::clone(&self.0))
    }
}

impl<G> fmt::Debug for Weights<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("progress", &self.0.header.progress).finish_non_exhaustive()
    }
}
