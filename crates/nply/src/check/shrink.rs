//! From a fault deep in a random game to a short list of moves that shows it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::examiner::Examiner;
use super::hooks::{self, Effort};
use super::rule::Fault;
use super::{Failure, Rule};
use crate::{Game, printable};

/// How many shorter lines are tried.
const TRIES: usize = 2000;

/// The report of `fault`, which the examiner's line shows, with as many moves left out as can be.
pub(super) fn shortest_failure<G: Game>(examiner: &mut Examiner<'_, G>, mut fault: Fault) -> Failure {
    let mut moves = examiner.line.moves.clone();
    let mut tries = if fault.rule == Rule::Ending { 0..0 } else { 0..TRIES };
    loop {
        let mut attempts = shortenings(&moves).zip(&mut tries);
        let shown = attempts.find_map(|(shorter, _)| {
            let found = fault_after(examiner, &shorter, fault.rule)?;
            (examiner.line.moves.len() < moves.len()).then_some(found)
        });
        drop(attempts);
        match shown {
            Some(found) => (fault, moves) = (found, examiner.line.moves.clone()),
            None => break,
        }
    }
    // A move that panics may have been played on the side. Examining its position plays it in the line.
    if let (Rule::NoPanic, Some(found)) = (fault.rule, fault_after(examiner, &moves, Rule::NoPanic)) {
        (fault, moves) = (found, examiner.line.moves.clone());
    }
    describe(examiner, &fault, &moves)
}

/// Each beginning of `moves`, and then `moves` without a run of them, or without two that are near each other.
fn shortenings<M: Copy>(moves: &[M]) -> impl Iterator<Item = Vec<M>> {
    let beginnings = (0..moves.len()).map(|length| moves[..length].to_vec());
    let patterns: [&[usize]; 4] = [&[0, 1, 2, 3], &[0, 1], &[0], &[0, 3]];
    beginnings.chain(patterns.into_iter().flat_map(move |offsets| {
        (0..moves.len()).map(move |from| {
            let is_kept = |index: &usize| !offsets.iter().any(|offset| from + offset == *index);
            (0..moves.len()).filter(is_kept).map(|index| moves[index]).collect()
        })
    }))
}

/// The fault, if `moves` are legal and lead to one of this `rule`.
fn fault_after<G: Game>(examiner: &mut Examiner<'_, G>, moves: &[G::Move], rule: Rule) -> Option<Fault> {
    let result = examiner.guarded(|examiner| {
        if examiner.line.replay(moves) && !examiner.check.stop.is_stopped() {
            examiner.examine()?;
            if matches!(rule, Rule::CandidateMoves | Rule::Bounds | Rule::SolveDirectly | Rule::NoPanic) {
                hooks::examine(examiner, Effort::Deep)?;
            }
        }
        Ok(())
    });
    result.err().filter(|fault| fault.rule == rule)
}

fn describe<G: Game>(examiner: &mut Examiner<'_, G>, fault: &Fault, moves: &[G::Move]) -> Failure {
    // The method that writes or replays the line may be the very one that panics.
    let safely = |write: &mut dyn FnMut() -> Option<String>| catch_unwind(AssertUnwindSafe(write)).ok().flatten();
    let (line, text) = (&mut examiner.line, examiner.check.text.as_ref());
    safely(&mut || line.replay(moves).then(String::new));
    let name = |(ply, &mv): (usize, &G::Move)| {
        safely(&mut || Some((line.write)(line.positions.get(ply)?, mv))).unwrap_or_else(|| format!("{mv:?}"))
    };
    let names = moves.iter().enumerate().map(name).map(|name| printable(&name)).collect();
    let position =
        safely(&mut || text.filter(|_| line.replay(moves)).map(|text| (text.position_text)(line.position())));
    Failure {
        rule: fault.rule,
        detail: printable(&fault.detail),
        moves: names,
        position: position.as_deref().map(printable),
    }
}
