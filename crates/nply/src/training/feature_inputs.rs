//! A game's features as the inputs of a model.

use std::sync::Arc;

use super::features::Features;
use super::file::File;
use super::input_layout::{InputLayout, Model};
use super::inputs::{Inputs, Lister};
use super::{linear, network};
use crate::Evaluator;
use crate::platform::cpu::{compiled_for, with_cpu};

/// The numbering of a game's features. Twins share a *slot*.
#[derive(Debug)]
pub struct FeatureInputs {
    layout: InputLayout,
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
        let layout = InputLayout { model, name, slots: slots as usize, phases: G::PHASES, bytes };
        Arc::new(FeatureInputs { layout, slot_of: slot_of.into() })
    }
}

impl<G: Features> Inputs<G> for FeatureInputs {
    fn layout(&self) -> &InputLayout {
        &self.layout
    }

    fn lister(&self, _: bool) -> Lister<'_, G> {
        Box::new(|position, listing| {
            with_cpu!(|cpu| compiled_for!(cpu, || {
                position.features(
                    #[inline(always)]
                    |feature| listing.slots.push(self.slot_of[feature]),
                );
                position.phase().min(G::PHASES - 1)
            }))
        })
    }

    fn evaluator(&self, file: &Arc<File>) -> Evaluator<G> {
        match file.network() {
            Some(network) => network::over_features(&network, &self.slot_of),
            None => linear::evaluator(Arc::clone(file), Arc::clone(&self.slot_of)),
        }
    }

    fn stages(&self) -> (usize, fn(&G) -> usize) {
        (G::PHASES, G::phase)
    }
}
