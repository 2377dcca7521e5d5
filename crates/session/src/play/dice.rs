//! The dice of a game in play. They belong to the game, so neither undo nor loading it again buys a new roll.

use anyhow::{Context, Result};
use nply::Dice;

use crate::erased::{AnyHistory, AnyRecord, Move};

const SEED_TAG: &str = "DiceSeed";

/// The texts of each side's rolls, in order.
pub(super) type Rolls = [Vec<String>; 2];

pub(super) struct GameDice {
    seed: u64,
    /// Those that the game had when it was loaded. They may not be the seed's, and come again after an undo.
    pub(super) given: Rolls,
}

impl GameDice {
    /// Those of `record`, if its game has any. It gets `seed` unless it has one.
    pub(super) fn of(record: &dyn AnyRecord, seed: u64) -> Option<GameDice> {
        let history = Some(record.history()).filter(|history| history.info().has_chance)?;
        let seed = record.tag(SEED_TAG).and_then(|text| text.trim().parse().ok()).unwrap_or(seed);
        Some(GameDice { seed, given: rolls(&history) })
    }

    /// The roll that is due at the end of `history`.
    pub(super) fn roll(&self, history: &AnyHistory) -> Result<Move> {
        let side = history.turn().index();
        let given = self.given[side].get(rolls(history)[side].len()).and_then(|text| history.parse_move(text).ok());
        given.or(history.roll(Dice::new(self.seed))?).context("no roll is due")
    }

    pub(super) fn write(&self, record: &mut dyn AnyRecord) {
        record.set_tag(SEED_TAG, &self.seed.to_string());
    }
}

fn rolls(history: &AnyHistory) -> Rolls {
    let mut rolls = Rolls::default();
    for ply in (0..history.plies()).filter(|&ply| history.is_roll_at(ply)) {
        rolls[history.turn_at(ply).index()].push(history.move_text_at(ply));
    }
    rolls
}
