//! The claims that only a game in play rests on: noisy moves, null moves, playouts and progress.

use rand::Rng;

use super::contracts::Children;
use super::line::{Line, MOST_MOVES, moves_of};
use super::rule::{Checked, require};
use crate::Game;
use crate::platform::hash::hash_of;
use crate::platform::random::seeded;
use crate::rules::chance::{below, is_roll_due};
use crate::search::engine::NOISY_PLIES;
use crate::search::mcts::playout::given_move;

/// How often a position is asked for the move of a playout.
const PLAYOUT_DRAWS: usize = 8;

/// Follows one run of noisy moves from the end of the line, and takes it back if all is well.
pub(super) fn noisy_moves<G: Game>(line: &mut Line<G>) -> Checked {
    let from = line.moves.len();
    loop {
        let noisy: Vec<G::Move> = line.position().noisy_moves().take(MOST_MOVES).collect();
        if noisy.is_empty() {
            break;
        }
        let (legal, plies) = (moves_of(line.position()), line.moves.len() - from);
        for (index, mv) in noisy.iter().enumerate() {
            require!(legal.contains(mv), NoisyMoves, "{mv:?} is noisy, but not a legal move");
            require!(!noisy[..index].contains(mv), NoisyMoves, "{} is noisy twice", line.name(*mv));
        }
        require!(plies < NOISY_PLIES as usize, NoisyMoves, "the last {plies} moves were noisy, and there are more");
        line.push(noisy[(from + plies) % noisy.len()]);
    }
    while line.moves.len() > from {
        line.pop();
    }
    Ok(())
}

/// A null move hands the turn to the other side, in a position that keeps the rules.
pub(super) fn null_move<G: Game>(position: &G) -> Checked {
    let is_asked = !position.is_forced() && position.outcome().is_none();
    let Some(passed) = is_asked.then(|| position.null_move()).flatten() else { return Ok(()) };
    require!(passed.turn() != position.turn(), NullMove, "the same side is to move after the null move");
    let (has_moves, is_over) = (passed.moves().next().is_some(), passed.outcome().is_some());
    require!(has_moves != is_over, NullMove, "after the null move, `moves` and `outcome` disagree on the end");
    Ok(())
}

/// The moves that a game gives its playouts are legal, also for the least and the greatest random numbers.
pub(super) fn playout_move<G: Game>(position: &G, children: &Children<G>) -> Checked {
    if is_roll_due(position) {
        return Ok(());
    }
    let random = &mut seeded(hash_of(position));
    // A game may draw until it likes the number, so only the first is prescribed.
    let mut edge = |is_greatest: bool| {
        let mut first = Some(is_greatest);
        position.playout_move(&mut |count| match first.take() {
            Some(is_greatest) => count.saturating_sub(1) * usize::from(is_greatest),
            None => below(count as u64, random.next_u64()) as usize,
        })
    };
    let edges = [edge(false), edge(true)];
    for mv in edges.into_iter().chain((0..PLAYOUT_DRAWS).map(|_| given_move(position, random))).flatten() {
        require!(!children.is_empty(), PlayoutMove, "the game is over, but it gives {mv:?}");
        require!(children.iter().any(|&(legal, _)| legal == mv), PlayoutMove, "{mv:?} is not a legal move");
    }
    Ok(())
}

/// No position comes back across a move that counts as progress.
pub(super) fn progress<G: Game>(line: &mut Line<G>, children: &Children<G>) -> Checked {
    let Some(limit) = G::NO_PROGRESS_PLIES else { return Ok(()) };
    require!(limit > 0, Progress, "NO_PROGRESS_PLIES is 0, so no game could begin");
    for (mv, child) in children {
        if let Some(first) = line.positions.iter().position(|earlier| earlier == child) {
            line.push(*mv);
            let gain = (first..line.moves.len()).find(|&ply| line.positions[ply].is_progress(line.moves[ply]));
            let name = || gain.map(|ply| (line.write)(&line.positions[ply], line.moves[ply])).unwrap_or_default();
            let place = || line.place(&line.moves[..first]);
            require!(gain.is_none(), Progress, "{} counts as progress, but this is {} again", name(), place());
            line.pop();
        }
    }
    Ok(())
}
