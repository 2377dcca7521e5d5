//! Gobblet Gobblers, through its public API.

mod drawn;
mod hooks;
mod notation;
mod repetition;
mod rules;
mod scripted;
mod signature;

use nply::{Game, History, Notation};
use nply_gobblers::Gobblers;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

fn after(moves: &str) -> History<Gobblers> {
    let mut history = History::new(Gobblers::new());
    history.play_list(moves).unwrap();
    history
}

fn board(text: &str) -> Gobblers {
    Gobblers::parse_position(text).unwrap()
}

/// The positions of seeded random games. Every other game puts off its end, so that the board fills up.
fn random_positions(games: u64) -> impl Iterator<Item = Gobblers> {
    (0..games).flat_map(|seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let next = move |position: &Gobblers| {
            let children = || position.moves().map(|mv| position.play(mv));
            let unfinished = children().filter(|child| seed % 2 == 0 && child.outcome().is_none()).choose(&mut random);
            unfinished.or_else(|| children().choose(&mut random))
        };
        std::iter::successors(Some(Gobblers::new()), next).take(60)
    })
}
