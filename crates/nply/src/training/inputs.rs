//! What a model sees of a position, in one form for every kind of model.

use std::sync::Arc;

use super::file::File;
use super::input_layout::InputLayout;
use crate::Evaluator;

/// Appends the slots that are present in a position, and returns its phase.
pub type Lister<'a, G> = Box<dyn FnMut(&G, &mut Vec<u32>) -> usize + 'a>;

/// The inputs of a model for `G`.
pub trait Inputs<G>: Send + Sync {
    /// How they are numbered.
    fn layout(&self) -> &InputLayout;

    /// How training reads them.
    fn lister(&self) -> Lister<'_, G>;

    /// The evaluation in `file`, whose body fits the layout.
    fn evaluator(&self, file: &Arc<File>) -> Evaluator<G>;

    /// How far on a game is, for the model of errors: how many stages there are, and a position's.
    fn stages(&self) -> (usize, fn(&G) -> usize);
}
