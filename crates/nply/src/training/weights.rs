//! Trained weights, and the evaluation that they give.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::board::BoardInputs;
use super::error::WeightsError;
use super::error_model::ErrorModel;
use super::feature_inputs::FeatureInputs;
use super::features::Features;
use super::file::{File, Header, Progress};
use super::input_layout::Model;
use super::inputs::Inputs;
use crate::{Drawing, Evaluator, Notation};

/// A trained evaluation of `G`, as kept in a weights file. Clones share their memory.
pub struct Weights<G>(Arc<Shared<G>>);

struct Shared<G> {
    file: Arc<File>,
    inputs: Arc<dyn Inputs<G>>,
    /// Its tables are made when first needed.
    evaluator: OnceLock<Evaluator<G>>,
}

impl<G: Features> Weights<G> {
    /// Reads a file of weights for the game's features. It is refused if it is damaged, or made for another
    /// game or feature set.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Weights<G>, WeightsError> {
        let file = File::read(bytes.into())?;
        let inputs = FeatureInputs::of(file.header.model == Model::FeatureNetwork);
        file.header.ensure_fits(G::game_name(), inputs.layout())?;
        Ok(Weights::assemble(file, inputs))
    }
}

impl<G: Drawing> Weights<G> {
    /// Reads a file of weights that were learned from the game's drawing. It is refused if it is damaged, or
    /// made for another game, or for another variant or size of board than that of `start`.
    pub fn for_board(bytes: impl Into<Cow<'static, [u8]>>, start: &G) -> Result<Weights<G>, WeightsError> {
        let file = File::read(bytes.into())?;
        let inputs = BoardInputs::for_file(start, &file);
        let fit = file.header.ensure_fits(G::game_name(), inputs.layout());
        let weights = Weights::assemble(file, inputs);
        // Another variant is the likely cause of another size.
        if matches!(fit, Ok(()) | Err(WeightsError::OtherFeatures { .. })) {
            weights.ensure_suits(start)?;
        }
        fit.map(|()| weights)
    }
}

impl<G: Notation> Weights<G> {
    /// Weights with this `body`, which must fit the inputs.
    #[doc(hidden)]
    pub fn from_body(
        inputs: Arc<dyn Inputs<G>>,
        variant: &str,
        body: &[u8],
        errors: Option<ErrorModel>,
        progress: Progress,
    ) -> Weights<G> {
        Weights::assemble(
            File::write(Header::new(G::game_name(), variant, inputs.layout(), errors, progress), body),
            inputs,
        )
    }

    fn assemble(file: File, inputs: Arc<dyn Inputs<G>>) -> Weights<G> {
        Weights(Arc::new(Shared { file: Arc::new(file), inputs, evaluator: OnceLock::new() }))
    }

    /// Fails if they were trained for another [variant](crate::Notation::variant_name) than that of `position`.
    /// Weights from before a game had variants suit its [unnamed](Notation::UNNAMED_VARIANT) one, or else all.
    pub fn ensure_suits(&self, position: &G) -> Result<(), WeightsError> {
        let named = Some(self.0.file.header.variant.as_str()).filter(|name| !name.is_empty());
        match (named.unwrap_or(G::UNNAMED_VARIANT), position.variant_name()) {
            (found, expected) if found == expected || found.is_empty() => Ok(()),
            (found, expected) => Err(WeightsError::OtherVariant { found: found.into(), expected: expected.into() }),
        }
    }

    /// The weights file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.file.bytes
    }

    /// Its contents, and the inputs that they are for.
    #[doc(hidden)]
    pub fn parts(&self) -> (&File, &Arc<dyn Inputs<G>>) {
        (&self.0.file, &self.0.inputs)
    }

    /// How far training had come.
    #[doc(hidden)]
    pub fn progress(&self) -> Progress {
        self.0.file.header.progress
    }

    /// The model of this evaluation's errors, if training fitted one. It turns ProbCut on.
    #[doc(hidden)]
    pub fn error_model(&self) -> Option<ErrorModel> {
        self.0.file.header.errors
    }

    /// The evaluation. In a game without a margin, a network's points are the log-odds of winning.
    pub fn evaluator(&self) -> Evaluator<G> {
        let Shared { file, inputs, evaluator } = &*self.0;
        let make = || {
            let mut evaluator = inputs.evaluator(file);
            evaluator.traits.ignores_keys = file.header.model.reads_board();
            (evaluator.traits.is_trained, evaluator.traits.best_search) = (true, file.header.search);
            evaluator.with_errors(self.error_model().map(|errors| errors.table(inputs.stages())))
        };
        evaluator.get_or_init(make).clone()
    }
}

impl<G> Clone for Weights<G> {
    fn clone(&self) -> Weights<G> {
        Weights(Arc::clone(&self.0))
    }
}

impl<G> fmt::Debug for Weights<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("progress", &self.0.file.header.progress).finish_non_exhaustive()
    }
}
