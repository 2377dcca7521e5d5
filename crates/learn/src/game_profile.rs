//! What some random games show of a game, before there is a model of it.

use nply::training::{Inputs, Listing};
use nply::{Game, History, Side};
use rand::seq::IndexedRandom;

use crate::model::Target;
use crate::random::{Random, random_for};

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
        let (mut list, mut listing) = (inputs.lister(true), Listing::default());
        let (mut is_seen, mut squares, mut has_noisy_moves) = (vec![false; inputs.layout().slots], 0.0, false);
        for game in random_games(start) {
            for position in &game.positions()[..game.moves().len()] {
                list(position, &mut listing);
                listing.moves.clear();
                listing.slots.drain(..).for_each(|slot| is_seen[slot as usize] = true);
                has_noisy_moves |= position.noisy_moves().next().is_some();
            }
            squares += (game.outcome().and_then(|outcome| outcome.margin(Side::First)).unwrap_or(0) as f32).powi(2);
        }
        let margin = G::HAS_MARGIN.then(|| (squares / GAMES as f32).sqrt().max(1.0));
        GameProfile { slots: is_seen.iter().filter(|&&is_seen| is_seen).count(), margin, has_noisy_moves }
    }

    pub(crate) fn target(&self) -> Target {
        self.margin.map_or(Target::Result, Target::Margin)
    }
}

/// Always the same ones.
pub(crate) fn random_games<G: Game>(start: &G) -> impl Iterator<Item = History<G>> {
    let mut random = random_for(0, 0);
    (0..GAMES).map(move |_| random_game(start, &mut random))
}

pub(crate) fn random_game<G: Game>(start: &G, random: &mut Random) -> History<G> {
    let (mut history, mut moves) = (History::new(start.clone()), Vec::new());
    while history.outcome().is_none() && history.moves().len() < LONGEST_GAME {
        moves.clear();
        history.position().moves().for_each(|mv| moves.push(mv));
        if moves.choose(random).is_none_or(|&mv| history.play(mv).is_err()) {
            break;
        }
    }
    history
}
