//! Tablebase probes: what the tables say of a position in this game, and the line that goes with it.

use std::sync::OnceLock;

use super::drawn_line::drawn_line;
use crate::repetition::Repetitions;
use crate::tablebase::{Label, Tablebase, TablebaseError};
use crate::{Game, Side, Value};

pub(super) struct Oracle<'a, G> {
    tables: &'a [Tablebase<G>],
    repetitions: Option<&'a Repetitions<G>>,
    /// For each side, its best win that the game's past has turned into a draw. The way to a win leads only
    /// through better ones, so a win that is as good as this still stands. So does every draw.
    spoiled: [Label; 2],
    /// The first damage met. Such a probe is a miss, and the search then ends in an error.
    failure: OnceLock<TablebaseError>,
}

impl<'a, G: Game> Oracle<'a, G> {
    pub(super) fn new(tables: &'a [Tablebase<G>], repetitions: Option<&'a Repetitions<G>>) -> Oracle<'a, G> {
        let mut oracle = Oracle { tables, repetitions, spoiled: [Label::DRAW; 2], failure: OnceLock::new() };
        for position in repetitions.into_iter().flat_map(Repetitions::positions) {
            if let Some((winner, win)) = oracle.label(position).map(|label| for_winner(position, label)) {
                oracle.spoiled[winner.index()] = win.max(oracle.spoiled[winner.index()]);
            }
        }
        oracle
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    pub(super) fn into_failure(self) -> Option<TablebaseError> {
        self.failure.into_inner()
    }

    fn label(&self, position: &G) -> Option<Label> {
        self.tables.iter().find_map(|table| table.label(position).map_err(|error| self.failure.set(error)).ok()?)
    }

    /// The true value of `position`, `ply` plies below the root, if a table has it.
    #[inline(never)]
    pub(super) fn value(&self, position: &G, ply: u32) -> Option<Value> {
        let label = self.label(position)?;
        let (winner, win) = for_winner(position, label);
        let stands = label == Label::DRAW || win >= self.spoiled[winner.index()];
        Some(label.value::<G>().filter(|_| stands)?.delayed(ply as i32))
    }

    /// The moves that keep the label of `position`, in `order` if one is given.
    pub(super) fn best_moves(&self, position: &G, order: Option<&[G::Move]>) -> Vec<G::Move> {
        let Some(label) = self.label(position) else { return Vec::new() };
        let mut moves = order.map_or_else(|| position.moves().collect(), <[_]>::to_vec);
        moves.retain(|&mv| {
            let child = position.play(mv);
            self.label(&child).map(|after| after.earlier(child.turn() != position.turn())) == Some(label)
        });
        moves
    }

    /// Best play from a position that has a [value](Self::value), to the end of the game or to a repetition.
    /// The `earlier` positions led to it, and its own moves are preferred in `order`.
    pub(super) fn line(&self, earlier: &[G], start: &G, order: Option<&[G::Move]>) -> Vec<G::Move> {
        let mut next = self.best_moves(start, order).first().copied();
        if self.label(start) == Some(Label::DRAW) {
            return drawn_line(earlier, start, order.and(next), self.repetitions, &|it| self.best_moves(it, None));
        }
        let (mut position, mut line) = (start.clone(), Vec::new());
        while let Some(mv) = next {
            line.push(mv);
            position = position.play(mv);
            next = self.best_moves(&position, None).first().copied();
        }
        line
    }
}

/// The side that `label` favours, and the label as it sees it.
fn for_winner<G: Game>(position: &G, label: Label) -> (Side, Label) {
    (if label.lead < 0 { !position.turn() } else { position.turn() }, Label { lead: label.lead.abs(), ..label })
}
