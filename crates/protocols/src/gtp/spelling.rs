//! What a move looks like, to tell a bad vertex from an illegal move.

use std::collections::HashSet;

use nply_session::erased::{AnyGame, RandomSource};
use rand::SeedableRng;

const SAMPLE_GAMES: usize = 100;
const LONGEST_GAME: usize = 200;

/// A game only says which moves are legal, so this is learned from those of random games.
pub(super) struct Spelling {
    /// A move's length, a place in it, and a character that may stand there.
    characters: HashSet<(usize, usize, char)>,
}

impl Spelling {
    pub(super) fn of(game: &dyn AnyGame) -> Spelling {
        let (mut moves, mut random) = (HashSet::from(["pass".to_owned()]), RandomSource::seed_from_u64(0));
        for _ in 0..SAMPLE_GAMES {
            let mut history = game.start();
            while let Some(mv) = history.random_move(&mut random).filter(|_| history.plies() < LONGEST_GAME) {
                moves.extend(history.legal_moves().into_iter().map(|mv| mv.text));
                if history.play(&mv).is_err() {
                    break;
                }
            }
        }
        Spelling { characters: moves.iter().flat_map(|text| placed(text)).collect() }
    }

    pub(super) fn allows(&self, text: &str) -> bool {
        placed(text).all(|character| self.characters.contains(&character))
    }
}

fn placed(text: &str) -> impl Iterator<Item = (usize, usize, char)> {
    text.char_indices().map(|(place, character)| (text.len(), place, character.to_ascii_lowercase()))
}
