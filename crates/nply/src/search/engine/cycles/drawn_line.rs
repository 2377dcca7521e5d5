//! The line of a drawn game: moves that hold the draw, steered to a repetition or an end that comes soon.

use std::collections::{HashSet, VecDeque};

use crate::Game;
use crate::rules::countdown::Countdown;
use crate::rules::repetition::Repetitions;

/// How many positions are looked at for a way to close the line, before it goes on by any move.
const LOOK_AHEAD: usize = 300;

/// Plays `first`, if it is given, and then the moves that `holding` gives, until the game is over or comes back to
/// a position of the line or an `earlier` one.
pub(crate) fn drawn_line<G: Game>(
    earlier: &[G],
    start: &G,
    mut countdown: Countdown,
    mut first: Option<G::Move>,
    repetitions: Option<&Repetitions<G>>,
    holding: &dyn Fn(&G) -> Vec<G::Move>,
) -> Vec<G::Move> {
    let (mut position, mut line) = (start.clone(), Vec::new());
    let mut seen: HashSet<G> = earlier.iter().cloned().collect();
    while seen.insert(position.clone()) || line.is_empty() {
        if countdown.is_over() || (!line.is_empty() && repetitions.is_some_and(|it| it.draws(&position))) {
            break;
        }
        let closing = || if G::REPEATS { closing_move(&position, &seen, holding) } else { None };
        let Some(mv) = first.take().or_else(closing).or_else(|| holding(&position).first().copied()) else { break };
        line.push(mv);
        (countdown, position) = (countdown.after(&position, mv), position.play(mv));
    }
    line
}

/// The first move of a shortest way from `start` to an end or to a position `seen`, if one is near.
fn closing_move<G: Game>(start: &G, seen: &HashSet<G>, holding: &dyn Fn(&G) -> Vec<G::Move>) -> Option<G::Move> {
    let (mut queue, mut met) = (VecDeque::from([(start.clone(), None)]), HashSet::new());
    for _ in 0..LOOK_AHEAD {
        let (position, first) = queue.pop_front()?;
        for mv in holding(&position) {
            let child = position.play(mv);
            if seen.contains(&child) || child.outcome().is_some() {
                return first.or(Some(mv));
            }
            if met.insert(child.clone()) {
                queue.push_back((child, first.or(Some(mv))));
            }
        }
    }
    None
}
