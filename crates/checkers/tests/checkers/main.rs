//! Checkers against its known values, its plain twin and PDN.

mod pdn;
mod plain;
mod rules;
mod search;
mod tablebase;

use nply::{History, Notation};
use nply_checkers::Checkers;

fn at(fen: &str) -> Checkers {
    Checkers::parse_position(fen).unwrap()
}

/// A game in which kings have moved for `plies`, with no capture on offer and no position twice.
fn wandering(fen: &str, plies: usize) -> History<Checkers> {
    use nply::Game;

    fn extend(game: &mut History<Checkers>, plies: usize) -> bool {
        let position = *game.position();
        let mut idle = position.moves().filter(|&mv| !position.is_progress(mv));
        plies == 0
            || idle.any(|mv| {
                let after = position.play(mv);
                let is_safe = after.noisy_moves().next().is_none() && !game.positions().contains(&after);
                is_safe && game.play(mv).is_ok() && (extend(game, plies - 1) || game.undo().is_none())
            })
    }
    let mut game = History::new(at(fen));
    assert!(extend(&mut game, plies));
    game
}
