//! Leaving out the moves that are mirror images of others.

use super::arena::Slot;
use super::{Ply, Tree};
use crate::Game;
use crate::rules::chance::is_roll_due;

impl<G: Game> Tree<G> {
    /// Of the moves of a node that lead to [symmetric](Game::symmetric) positions, keeps only the first.
    /// Rolls all stay.
    /// Values must be [backed up](Tree::back_up) afterwards.
    pub fn merge_symmetric(&mut self) {
        let bare = |slot: Slot<G::Move>| Slot { marks: 0, ..slot };
        let (mut slots, mut plies) = (vec![bare(self.slots[0])], Vec::new());
        let mut layer = vec![(0, self.root.clone())];
        while !layer.is_empty() {
            let (first, mut below) = (slots.len() - layer.len(), Vec::new());
            for (place, (index, position)) in layer.into_iter().enumerate() {
                slots[first + place].first_child = slots.len() as u32;
                let mut seen = Vec::new();
                for child in self.children_of(index) {
                    let after = self.position_at(child, &position);
                    if is_roll_due(&position) || !images(&after).any(|image| seen.contains(&image)) {
                        seen.push(after.clone());
                        slots.push(bare(self.slots[child]));
                        below.push((child, after));
                    }
                }
            }
            let (ply, nodes, total) = (plies.len() as u32 + 1, below.len() as u64, slots.len() as u64 - 1);
            plies.extend((nodes > 0).then_some(Ply { ply, nodes, total, outcomes: None }));
            layer = below;
        }
        slots.push(Slot { mv: None, first_child: slots.len() as u32, ..slots[0] });
        *self = Tree { root: self.root.clone(), slots, plies, is_backed_up: false, means: Vec::new(), is_merged: true };
    }
}

/// The other moves of `position` that lead to an image of what `mv` leads to.
pub(super) fn twins<G: Game>(position: &G, mv: G::Move) -> impl Iterator<Item = G::Move> {
    let images: Vec<G> = images(&position.play(mv)).filter(|_| !is_roll_due(position)).collect();
    position.moves().filter(move |&other| other != mv && images.contains(&position.play(other)))
}

/// The canonical form would be quicker, but by default it rests on hashes.
fn images<G: Game>(position: &G) -> impl Iterator<Item = G> {
    (0..position.symmetry_count()).map(|index| position.symmetric(index))
}
