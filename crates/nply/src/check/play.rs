//! The claims that only a game in play rests on: noisy moves, null moves and progress.

use super::contracts::Children;
use super::line::{Line, MOST_MOVES, moves_of};
use super::rule::{Checked, require};
use crate::Game;
use crate::search::engine::NOISY_PLIES;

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
