//! What the searches of all the root's moves say together about the root.

use super::root_state::RootState;
use crate::book::Entry;
use crate::platform::sorting::sorted_by;
use crate::rules::repetition::Repetitions;
use crate::rules::values::seen_from;
use crate::{Analysis, Game, Score, ScoredMove, Value, Verdict};

/// How far the unproven targets have been searched; if there are none, how far the proofs go.
pub(crate) fn reach<G: Game>(targets: &[RootState<G>], outcome_only: bool) -> Option<u32> {
    let reaches =
        |is_done| targets.iter().filter(move |target| target.is_done(outcome_only) == is_done).map(RootState::reach);
    reaches(false).min().or(reaches(true).max())
}

/// The analysis of `root`, given one target for the position after each of its `moves`, and what is `booked` of it.
pub(crate) fn of_all_moves<G: Game>(
    root: &G,
    moves: &[G::Move],
    targets: &[RootState<G>],
    outcome_only: bool,
    repetitions: Option<&Repetitions<G>>,
    booked: Option<&Entry<G>>,
) -> Analysis<G> {
    let from_root = |target: &RootState<G>, value| seen_from(root, &target.position, value).delayed(1);
    let scored = |(&mv, target): (&G::Move, &RootState<G>)| {
        if let Some(entry) = booked.filter(|entry| entry.moves.contains(&mv) && !target.is_solved()) {
            return ScoredMove { mv, score: entry.score, line: vec![mv] };
        }
        let ceiling = booked.map_or(Value::MAX, |entry| entry.score.value());
        let score = target.score(outcome_only).with_value(from_root(target, target.value()).min(ceiling));
        let is_repetition = target.is_settled && target.position == *root && target.value() == Value::ZERO;
        let replies =
            target.line.iter().copied().filter(|_| (target.depth > 0 || target.has_verdict()) && !is_repetition);
        ScoredMove { mv, score, line: [mv].into_iter().chain(replies).collect() }
    };
    let moves: Vec<ScoredMove<G>> = moves.iter().zip(targets).map(scored).collect();
    let is_enough = |score: Score| outcome_only && score.verdict() == Some(Verdict::Win);
    // Given an even game or a draw by repetition, play on.
    let plays_on = |mv| repetitions.is_none_or(|repetitions| !repetitions.draws(&root.play(mv)));
    let doubt = |score: Score| i32::from(score.verdict().is_none()) + i32::from(!score.is_proven());
    let moves = sorted_by(moves, |&ScoredMove { mv, score, .. }| {
        [i32::from(!is_enough(score)), -score.value().0, i32::from(!plays_on(mv)), doubt(score)]
    });

    // The best move's proof is the root's, if no unproven move could be better.
    let best = moves[0].score;
    let rival_is_ruled_out = |target: &RootState<G>| {
        let ceiling = from_root(target, target.bounds.lower).max(from_root(target, target.bounds.upper));
        target.is_solved() || (outcome_only && target.has_verdict()) || ceiling <= best.value()
    };
    let score = if is_enough(best) || booked.is_some() || targets.iter().all(rival_is_ruled_out) {
        best
    } else if targets.iter().all(|target| target.is_done(outcome_only)) {
        Score::verdict_only(best.value())
    } else {
        Score::estimate(best.value())
    };
    Analysis { moves: moves.clone(), ..Analysis::new(score, moves[0].line.clone(), 0) }
}
