//! What a game tells training about a position.

use std::marker::PhantomData;

use crate::Notation;

/// A game whose positions can be described by numbered features, such as "this
/// edge holds these discs". A position is worth the sum of its features' weights.
pub trait Features: Notation {
    /// Names this numbering of features in a weights file. Change it whenever their meaning changes.
    const FEATURE_SET: &'static str;

    /// How many features there are.
    const FEATURES: usize;

    /// How many phases a game goes through. A feature's weight changes gradually from one to the next.
    const PHASES: usize = 1;

    /// Calls `visit` with each feature that is present, as the side to move
    /// sees it. They are numbered from 0, and one may be present many times.
    fn features(&self, visit: impl FnMut(usize));

    /// The position's phase, from 0.
    #[inline]
    fn phase(&self) -> usize {
        0
    }

    /// The lowest-numbered feature that must weigh the same as `feature`, such as its mirror image.
    #[inline]
    fn twin(feature: usize) -> usize {
        feature
    }
}

/// The most anchors that a [`Layout`] has.
pub const MAX_ANCHORS: usize = 8;

/// Where a game's weights are kept. Only a trainer needs it.
///
/// Twins share a *slot*. A slot has a weight at each of a few *anchors*, spread
/// evenly over the phases, and the phases between two anchors blend them.
#[derive(Clone, Debug)]
pub struct Layout<G> {
    slot_of: Vec<u32>,
    slots: usize,
    game: PhantomData<fn(G)>,
}

impl<G: Features> Layout<G> {
    /// How many anchors there are.
    pub const ANCHORS: usize = if G::PHASES > MAX_ANCHORS { MAX_ANCHORS } else { G::PHASES };

    /// The layout of `G`.
    pub fn new() -> Layout<G> {
        const { assert!(G::PHASES > 0, "a game has at least one phase") };
        let mut slot_of = vec![0; G::FEATURES];
        let mut slots = 0;
        for feature in 0..G::FEATURES {
            let twin = G::twin(feature).min(feature);
            slot_of[feature] = slots;
            slot_of[feature] = slot_of[twin];
            slots += u32::from(twin == feature);
        }
        Layout { slot_of, slots: slots as usize, game: PhantomData }
    }

    /// How many slots there are.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// The slot of `feature`.
    #[inline]
    pub fn slot(&self, feature: usize) -> usize {
        self.slot_of[feature] as usize
    }

    /// The two anchors that `phase` blends, each with its share.
    pub fn blend(phase: usize) -> [(usize, f32); 2] {
        let place = (phase.min(G::PHASES - 1) * (Self::ANCHORS - 1)) as f32 / (G::PHASES - 1).max(1) as f32;
        let before = place as usize;
        [(before, 1.0 - place.fract()), ((before + 1).min(Self::ANCHORS - 1), place.fract())]
    }
}

impl<G: Features> Default for Layout<G> {
    fn default() -> Layout<G> {
        Layout::new()
    }
}
