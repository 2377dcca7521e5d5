//! The names of a game's well-known openings.

use std::collections::HashMap;

use crate::erased::{AnyGame, AnyHistory};

/// By the canonical key of the position that each leads to.
pub struct OpeningNames(HashMap<u64, &'static str>);

impl OpeningNames {
    /// A line that is not legal in this variant is left out.
    pub fn of(game: &dyn AnyGame) -> OpeningNames {
        let entry = |&(name, moves): &(&'static str, &str)| {
            let mut history = game.start();
            history.play_list(moves).ok()?;
            Some((history.keys_at(history.plies()).canonical, name))
        };
        OpeningNames(game.info().openings.iter().filter_map(entry).collect())
    }

    /// That of the last position of `history` that has one.
    pub fn name(&self, history: &AnyHistory) -> Option<&'static str> {
        let plies = (0..=history.plies()).rev().take_while(|_| !self.0.is_empty());
        plies.into_iter().find_map(|ply| self.0.get(&history.keys_at(ply).canonical).copied())
    }
}
