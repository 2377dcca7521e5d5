//! A game's drawing as the inputs of a network.

mod diff;

use std::sync::Arc;

pub(super) use self::diff::BoardDiff;
use super::file::File;
use super::input_layout::{InputLayout, Model};
use super::inputs::{Inputs, Lister};
use super::network::{Accumulator, Tables};
use super::patterns::{self, SpotLister};
use crate::board::slots::Slots;
use crate::platform::cpu::{compiled_for, with_cpu};
use crate::{Bitboards, Cell, Drawing, Evaluator, Picture, Side};

/// The inputs for one size of board. Each side to move is a phase, with slots of its own.
#[derive(Debug)]
pub struct BoardInputs {
    layout: InputLayout,
    start: Picture,
    /// For each side to move, before it has seen anything.
    diffs: [BoardDiff; 2],
}

impl BoardInputs {
    /// The inputs of the game that begins at `start`, for one of the models that read the board.
    pub fn of<G: Drawing>(start: &G, model: Model) -> Arc<dyn Inputs<G>> {
        BoardInputs::with_slots(start, model, &[])
    }

    /// The same for the network in `file`, which may have learned from more than the game's bitboards show.
    pub(super) fn for_file<G: Drawing>(start: &G, file: &File) -> Arc<dyn Inputs<G>> {
        match file.patterns().map(|network| network.layout.map.meanings) {
            Some(meanings) => {
                let used: Vec<usize> = meanings.iter().map(|meaning| meaning.slot as usize).collect();
                BoardInputs::with_slots(start, Model::PatternNetwork, &used)
            }
            None => {
                let used: Vec<usize> = file.network().map_or_else(Vec::new, |network| network.slots().collect());
                BoardInputs::with_slots(start, Model::BoardNetwork, &used)
            }
        }
    }

    fn with_slots<G: Drawing>(start: &G, model: Model, used: &[usize]) -> Arc<dyn Inputs<G>> {
        let picture = start.draw();
        let cells = &picture.rows;
        let (columns, rows) = (cells.first().map_or(0, Vec::len), cells.len());
        let is_gap = |place: usize| cells[place / columns].get(place % columns) == Some(&Cell::Gap);
        let gaps: Arc<[bool]> = (0..columns * rows).map(is_gap).collect();

        let slots = Slots { columns, rows, turn: Side::First };
        let boards = Bitboards::after(slots, |boards| start.bitboards(boards));
        let draws = !boards.is_used() || used.iter().any(|&slot| !slots.is_piece(slot));

        let diffs = Side::BOTH.map(|turn| BoardDiff::new(Slots { turn, ..slots }, draws.then(|| Arc::clone(&gaps))));
        let (name, slots) = (format!("picture-1 {columns}x{rows}"), slots.count());
        let layout = InputLayout { model, name, slots, phases: 2, bytes: 4 * slots };
        Arc::new(BoardInputs { layout, start: picture, diffs })
    }
}

impl<G: Drawing> Inputs<G> for BoardInputs {
    fn layout(&self) -> &InputLayout {
        &self.layout
    }

    fn lister(&self, has_fixed_spots: bool) -> Lister<'_, G> {
        let mut diffs = self.diffs.clone();
        let mut spots = diffs.each_ref().map(|diff| SpotLister::new(diff.slots(), has_fixed_spots));
        Box::new(move |position, listing| {
            let diff = &mut diffs[position.turn().index()];
            diff.forget();
            with_cpu!(|cpu| compiled_for!(cpu, || {
                listing.slots.extend_from_slice(&diff.look(position).added);
                if self.layout.model == Model::PatternNetwork {
                    spots[position.turn().index()].list(position, &mut listing.moves);
                }
            }));
            position.turn().index()
        })
    }

    fn evaluator(&self, file: &Arc<File>) -> Evaluator<G> {
        if let Some(network) = file.patterns() {
            return patterns::evaluator(&network, self.diffs.clone());
        }
        let Some(tables) = file.network().map(|network| Arc::new(Tables::new(&network))) else {
            return Evaluator::none();
        };
        // A search goes from one position to a similar one, so each is worked out from the last of its side.
        let mut states = self.diffs.clone().map(|diff| (diff, Accumulator::default()));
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

    fn picture(&self) -> Option<&Picture> {
        Some(&self.start)
    }
}
