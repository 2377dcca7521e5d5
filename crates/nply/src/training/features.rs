//! What a game tells training about a position.

use std::sync::Arc;

use super::file::File;
use super::inputs::{Inputs, Lister, Model, Outline};
use super::{linear, network};
use crate::{Evaluator, Notation};

/// A game whose positions can be described by numbered features, such as "this
/// edge holds these discs". A position is worth the sum of its features' weights,
/// or what a small network makes of them.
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

/// A game's features as a model's inputs. Twins share a *slot*.
#[derive(Debug)]
pub struct FeatureInputs {
    outline: Outline,
    slot_of: Arc<[u32]>,
}

impl FeatureInputs {
    /// The inputs of `G` for a network, or else for the linear model.
    pub fn of<G: Features>(is_network: bool) -> Arc<dyn Inputs<G>> {
        const { assert!(G::PHASES > 0, "a game has at least one phase") };
        let mut slot_of = vec![0; G::FEATURES];
        let mut slots = 0;
        for feature in 0..G::FEATURES {
            let twin = G::twin(feature).min(feature);
            slot_of[feature] = slots;
            slot_of[feature] = slot_of[twin];
            slots += u32::from(twin == feature);
        }
        let (model, table) =
            if is_network { (Model::FeatureNetwork, network::BLOCK) } else { (Model::Linear, 2 * G::PHASES) };
        let (name, bytes) = (G::FEATURE_SET.to_owned(), (4 + table) * G::FEATURES);
        let outline = Outline { model, name, slots: slots as usize, phases: G::PHASES, bytes };
        Arc::new(FeatureInputs { outline, slot_of: slot_of.into() })
    }
}

impl<G: Features> Inputs<G> for FeatureInputs {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn lister(&self) -> Lister<'_, G> {
        Box::new(|position, slots| {
            crate::cpu::with_best_cpu(
                #[inline(always)]
                || {
                    position.features(
                        #[inline(always)]
                        |feature| slots.push(self.slot_of[feature]),
                    );
                    position.phase().min(G::PHASES - 1)
                },
            )
        })
    }

    fn evaluator(self: Arc<Self>, file: &Arc<File>) -> Evaluator<G> {
        match file.network() {
            Some(network) => network::over_features(&network, &self.slot_of),
            None => linear::evaluator(Arc::clone(file), Arc::clone(&self.slot_of)),
        }
    }

    fn stages(&self) -> (usize, fn(&G) -> usize) {
        (G::PHASES, G::phase)
    }
}
