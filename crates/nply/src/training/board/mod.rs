//! A game's drawing as the inputs of a network.

mod diff;

use std::sync::Arc;

use self::diff::BoardDiff;
use super::file::File;
use super::input_layout::{InputLayout, Model};
use super::inputs::{Inputs, Lister};
use super::network::{Accumulator, Network, Tables};
use crate::board::slots::Slots;
use crate::{Bitboards, Cell, Drawing, Evaluator, Side};

/// The inputs for one size of board. Each side to move is a phase, with slots of its own.
#[derive(Debug)]
pub struct BoardInputs {
    layout: InputLayout,
    /// For each side to move, before it has seen anything.
    sights: [BoardDiff; 2],
}

impl BoardInputs {
    /// The inputs of the game that begins at `start`.
    pub fn of<G: Drawing>(start: &G) -> Arc<dyn Inputs<G>> {
        BoardInputs::for_network(start, None)
    }

    /// The same for a `network` that may have learned from more than the game's bitboards show.
    pub(super) fn for_network<G: Drawing>(start: &G, network: Option<&Network<'_>>) -> Arc<dyn Inputs<G>> {
        let cells = start.draw().rows;
        let (columns, rows) = (cells.first().map_or(0, Vec::len), cells.len());
        let is_gap = |place: usize| cells[place / columns].get(place % columns) == Some(&Cell::Gap);
        let gaps: Arc<[bool]> = (0..columns * rows).map(is_gap).collect();

        let slots = Slots { columns, rows, turn: Side::First };
        let boards = Bitboards::after(slots, |boards| start.bitboards(boards));
        let draws = !boards.is_used() || network.is_some_and(|it| it.slots().any(|slot| !slots.is_piece(slot)));

        let sights = Side::BOTH.map(|turn| BoardDiff::new(Slots { turn, ..slots }, draws.then(|| Arc::clone(&gaps))));
        let (name, slots) = (format!("picture-1 {columns}x{rows}"), slots.count());
        Arc::new(BoardInputs {
            layout: InputLayout { model: Model::BoardNetwork, name, slots, phases: 2, bytes: 4 * slots },
            sights,
        })
    }
}

impl<G: Drawing> Inputs<G> for BoardInputs {
    fn layout(&self) -> &InputLayout {
        &self.layout
    }

    fn lister(&self) -> Lister<'_, G> {
        let mut sights = self.sights.clone();
        Box::new(move |position, slots| {
            let diff = &mut sights[position.turn().index()];
            diff.forget();
            slots.extend_from_slice(&diff.look(position).added);
            position.turn().index()
        })
    }

    fn evaluator(&self, file: &Arc<File>) -> Evaluator<G> {
        let Some(tables) = file.network().map(|network| Arc::new(Tables::new(&network))) else {
            return Evaluator::none();
        };
        // A search goes from one position to a similar one, so each is worked out from the last of its side.
        let mut states = self.sights.clone().map(|diff| (diff, Accumulator::default()));
        Evaluator::from_fn(
            #[inline(always)]
            move |position: &G| {
                let phase = position.turn().index();
                let (diff, accumulator) = &mut states[phase];
                let changes = diff.look(position);
                accumulator.update(&tables, &changes.added, &changes.removed, phase)
            },
        )
    }

    fn stages(&self) -> (usize, fn(&G) -> usize) {
        (1, |_| 0)
    }
}
