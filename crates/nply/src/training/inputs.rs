//! What a model sees of a position, in one form for every kind of model.

use std::sync::Arc;

use super::file::File;
use super::input_layout::InputLayout;
use super::patterns::Spots;
use crate::{Evaluator, Picture};

/// What a model sees of some positions, one after another.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The slots that are present.
    pub slots: Vec<u32>,
    /// The legal moves, for a model with a policy.
    pub moves: Vec<Spots>,
}

/// Appends a position to a listing, and returns its phase.
pub type Lister<'a, G> = Box<dyn FnMut(&G, &mut Listing) -> usize + 'a>;

/// The inputs of a model for `G`.
pub trait Inputs<G>: Send + Sync {
    /// How they are numbered.
    fn layout(&self) -> &InputLayout;

    /// How training reads them. It is quicker if it is told that a move [has fixed spots](super::patterns::CellMap).
    fn lister(&self, has_fixed_spots: bool) -> Lister<'_, G>;

    /// The evaluation in `file`, whose body fits the layout.
    fn evaluator(&self, file: &Arc<File>) -> Evaluator<G>;

    /// How far on a game is, for the model of errors: how many stages there are, and a position's.
    fn stages(&self) -> (usize, fn(&G) -> usize);

    /// That of the start, if they are read from the drawing.
    fn picture(&self) -> Option<&Picture> {
        None
    }
}
