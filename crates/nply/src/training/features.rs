//! What a game tells training about a position.

use crate::Notation;

/// Spare entries behind a table of features. They let the compiler drop the bounds check on an offset plus a `u16`.
pub(super) const SLACK: usize = 1 << 16;

/// A game whose positions can be described by numbered features, such as "this
/// edge holds these discs". A position is worth the sum of its features' weights,
/// or what a small network makes of them.
pub trait Features: Notation {
    /// Names this numbering of features in a weights file. Change it whenever their meaning changes.
    const FEATURE_SET: &'static str;

    /// How many features there are.
    const FEATURES: usize;

    /// Whether a network over the features plays better than one over the game's drawing, and so is what `train` learns.
    const BEAT_THE_DRAWING: bool = true;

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
