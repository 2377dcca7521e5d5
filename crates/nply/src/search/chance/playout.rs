//! A game of random moves and fair rolls.

use rand::Rng;

use crate::Game;
use crate::platform::random::Random;
use crate::rules::chance::{BadWeights, below, final_mean, roll_for};
use crate::rules::side::Side;
use crate::search::mcts::playout::given_move;

/// A playout this long is taken to be going in circles, and is a draw.
const LONGEST: u32 = 20_000;

/// The mean at its end, for the first side. `list` is room for the legal moves.
#[inline(always)]
pub(super) fn playout<G: Game>(position: &G, random: &mut Random, list: &mut Vec<G::Move>) -> Result<f64, BadWeights> {
    // Copies of its own can stay in registers.
    let (mut position, mut own_random) = (position.clone(), random.clone());
    for _ in 0..LONGEST {
        if position.outcome().is_some() {
            break;
        }
        if !position.is_chance() {
            let given = given_move(&position, &mut own_random);
            let Some(mv) = (if given.is_some() { given } else { any_move(&position, own_random.next_u64(), list) })
            else {
                break;
            };
            position = position.play(mv);
        } else {
            position = position.play(roll_for(&position, own_random.next_u64())?);
        }
    }
    *random = own_random;
    Ok(position.outcome().map_or(0.0, |outcome| final_mean(outcome, Side::First)))
}

#[inline(always)]
fn any_move<G: Game>(position: &G, random: u64, list: &mut Vec<G::Move>) -> Option<G::Move> {
    let mut moves = position.moves();
    if let (least, Some(most)) = moves.size_hint()
        && least == most
    {
        return moves.nth(below(most as u64, random) as usize);
    }
    list.clear();
    list.extend(moves);
    list.get(below(list.len() as u64, random) as usize).copied()
}
