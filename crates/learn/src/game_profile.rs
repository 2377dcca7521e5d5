//! What some random games show of a game, before there is a model of it.

use nply::training::Inputs;
use nply::{Game, History, Side};
use rand::seq::IteratorRandom;

use crate::random::random_for;

/// A game that has not ended by now is cut off.
pub(crate) const LONGEST_GAME: usize = 1000;
const GAMES: usize = 100;

/// The same for every seed, so that a resumed network means what it did.
pub(crate) struct GameProfile {
    /// How many slots were seen.
    pub(crate) slots: usize,
    /// The root mean square of the final margins, in a game that has one.
    pub(crate) margin: Option<f32>,
    pub(crate) has_noisy_moves: bool,
}

impl GameProfile {
    pub(crate) fn of<G: Game>(start: &G, inputs: &dyn Inputs<G>) -> GameProfile {
        let (mut random, mut list) = (random_for(0, 0), inputs.lister());
        let (mut is_seen, mut slots) = (vec![false; inputs.layout().slots], Vec::new());
        let (mut squares, mut has_noisy_moves) = (0.0, false);
        for _ in 0..GAMES {
            let mut history = History::new(start.clone());
            while history.outcome().is_none() && history.moves().len() < LONGEST_GAME {
                list(history.position(), &mut slots);
                slots.drain(..).for_each(|slot| is_seen[slot as usize] = true);
                has_noisy_moves |= history.position().noisy_moves().next().is_some();
                if history.position().moves().choose(&mut random).is_none_or(|mv| history.play(mv).is_err()) {
                    break;
                }
            }
            squares += (history.outcome().and_then(|outcome| outcome.margin(Side::First)).unwrap_or(0) as f32).powi(2);
        }
        let margin = G::HAS_MARGIN.then(|| (squares / GAMES as f32).sqrt().max(1.0));
        GameProfile { slots: is_seen.iter().filter(|&&is_seen| is_seen).count(), margin, has_noisy_moves }
    }
}
