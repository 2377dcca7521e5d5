//! The contracts of [`Game`] that one position and its children can show.

use std::collections::{BTreeSet, HashSet};

use super::dice::odds;
use super::line::{Line, MOST_MOVES, moves_of};
use super::rule::{Checked, require};
use crate::platform::hash::hash_of;
use crate::rules::chance::is_roll_due;
use crate::rules::values::final_value;
use crate::tablebase::has_number;
use crate::{Evaluator, Game, Value};

/// Each legal move, with the position after it.
pub(super) type Children<G> = [(<G as Game>::Move, G)];

/// Tests the four required methods, and returns the children.
pub(super) fn children<G: Game>(line: &mut Line<G>) -> Checked<Vec<(G::Move, G)>> {
    let (position, write) = (line.position().clone(), line.write);
    let name = |mv| write(&position, mv);
    let (moves, outcome) = (moves_of(&position), position.outcome());
    let mut distinct = HashSet::new();
    for &mv in &moves {
        require!(distinct.insert(mv), DistinctMoves, "{} is listed twice", name(mv));
    }
    require!(moves.len() <= MOST_MOVES, Moves, "`moves` has not ended after {MOST_MOVES} of them");
    require!(outcome.is_none() || moves.is_empty(), Moves, "the game is over, but {} is still a move", name(moves[0]));
    require!(outcome.is_some() || !moves.is_empty(), Moves, "no move and no outcome; a forced pass must be a move");

    let original = line.position();
    require!(position == *original, Repeatable, "a position is not equal to its clone");
    require!(position.turn() == original.turn(), Repeatable, "a second call of `turn` gives another side");
    require!(outcome == original.outcome(), Repeatable, "a second call of `outcome` gives another outcome");
    require!(moves == moves_of(original), Repeatable, "a second call of `moves` gives other moves, or another order");
    let count = position.moves().count();
    require!(count == moves.len(), Moves, "`moves().count()` is {count}, but there are {} moves", moves.len());
    if let Some(outcome) = outcome {
        let has_margin = outcome.margin(position.turn()).is_some();
        require!(has_margin || !G::HAS_MARGIN, Margin, "HAS_MARGIN is set, so use `Outcome::by_margin`, for draws too");
        require!(G::HAS_MARGIN || !has_margin, Margin, "the outcome has a margin, but HAS_MARGIN is not set");
        let margin = outcome.margin(position.turn()).unwrap_or(0).unsigned_abs();
        require!(margin <= G::MAX_MARGIN, Margin, "the margin is {margin}, but MAX_MARGIN is {}", G::MAX_MARGIN);
    }

    let mut children = Vec::with_capacity(moves.len());
    for mv in moves {
        line.push(mv);
        let child = position.play(mv);
        require!(child == *line.position(), Repeatable, "playing the last move again gives another position");
        require!(child.outcome() == line.position().outcome(), Repeatable, "the last move's outcome varies");
        line.pop();
        children.push((mv, child));
    }
    Ok(children)
}

/// Neither the position nor a child of it has occurred before, unless the game says that they may.
pub(super) fn repetition<G: Game>(line: &mut Line<G>, children: &Children<G>) -> Checked {
    if G::REPEATS || G::HAS_CHANCE {
        return Ok(());
    }
    let is_new = |line: &Line<G>| {
        let first = line.positions.iter().position(|earlier| earlier == line.position()).unwrap_or(line.moves.len());
        require!(first == line.moves.len(), Repetition, "this is {} again", line.place(&line.moves[..first]));
        Ok(())
    };
    is_new(line)?;
    if let Some((mv, _)) = children.iter().find(|(_, child)| line.positions.contains(child)) {
        line.push(*mv);
        is_new(line)?;
    }
    Ok(())
}

pub(super) fn symmetries<G: Game>(line: &Line<G>, children: &Children<G>) -> Checked {
    let position = line.position();
    let count = position.symmetry_count();
    require!(count >= 1, Symmetry, "SYMMETRIES is 0, but it counts the position itself");
    let at_start = line.positions[0].symmetry_count();
    require!(count == at_start, Symmetry, "`symmetry_count` is {count} here, and {at_start} at the start");
    let images: Vec<G> = (0..count).map(|index| position.symmetric(index)).collect();
    require!(images[0] == *position, Symmetry, "image 0 is not the position itself");
    for (index, image) in images.iter().enumerate().skip(1) {
        require!(image.turn() == position.turn(), Symmetry, "image {index} has the other side to move");
        require!(image.outcome() == position.outcome(), Symmetry, "image {index} has another outcome");
        let moves = moves_of(image);
        let (theirs, ours) = (moves.len(), children.len());
        require!(theirs == ours, Symmetry, "image {index} has {theirs} moves, and the position {ours}");
        let reached: HashSet<G> = moves.into_iter().map(|mv| image.play(mv)).collect();
        for (mv, child) in children {
            let is_matched = reached.contains(&child.symmetric(index));
            require!(is_matched, Symmetry, "image {index} has no move that matches {}", line.name(*mv));
        }
        let is_as_likely = odds(image, hash_of) == odds(position, |child| hash_of(&child.symmetric(index)));
        require!(is_as_likely, Symmetry, "image {index} has other odds for its rolls");
    }
    let canonical = position.canonical();
    require!(images.contains(&canonical), Canonical, "the canonical form is none of the position's images");
    for (index, image) in images.iter().enumerate() {
        require!(image.canonical() == canonical, Canonical, "image {index} has another canonical form");
    }
    Ok(())
}

pub(super) fn evaluation<G: Game>(position: &G, children: &Children<G>, evaluators: &mut [Evaluator<G>; 2]) -> Checked {
    if children.is_empty() {
        // A timed search may evaluate before it lists the moves. Any value will do, but no panic.
        if G::OUTCOME_NEEDS_MOVES && !position.is_forced() {
            evaluators[0].unclamped(position);
        }
        return Ok(());
    }
    let value = evaluators[0].unclamped(position);
    // A larger number of points has been cut down to the limit already, so the limit itself is out.
    let is_in_range = value.max(-value) < Value::points(Value::MAX_POINTS);
    require!(is_in_range, Evaluation, "the estimate is {value}; keep it short of {} points", Value::MAX_POINTS);
    if let Some((_, child)) = children.iter().find(|(_, child)| child.outcome().is_none()) {
        evaluators[1].unclamped(child);
    }
    let again = evaluators[1].unclamped(position);
    require!(again == value, Evaluation, "the estimate is {value} or {again}, depending on what was evaluated before");
    Ok(())
}

/// The hooks that steer a search and decide nothing.
pub(super) fn hints<G: Game>(line: &Line<G>, children: &Children<G>) -> Checked {
    let position = line.position();
    for (mv, child) in children {
        let is_steady = position.priority(*mv, child) == position.priority(*mv, child);
        require!(is_steady, Repeatable, "a second call of `priority` gives {} another number", line.name(*mv));
    }
    // What a position promises can be broken by any later one, and a finished game shows the most.
    let reach = if children.is_empty() { line.positions.len() } else { 1 };
    let mut plies = u32::from(children.iter().any(|&(mv, _)| !G::is_pass(mv)));
    for (index, earlier) in line.positions.iter().enumerate().rev().take(reach) {
        plies += u32::from(line.moves.get(index).is_some_and(|&mv| !G::is_pass(mv)));
        let left = earlier.plies_left().unwrap_or(u32::MAX);
        let place = || line.place(&line.moves[..index]);
        require!(plies <= left, PliesLeft, "it is {left} in {}, but the game can go on for {plies}", place());
    }
    Ok(())
}

/// The position that an index leads to ends as this one does, and its moves lead to the same indexes.
pub(super) fn tablebase_index<G: Game>(line: &Line<G>, children: &Children<G>) -> Checked {
    let (start, position) = (&line.positions[0], line.position());
    let (size, index) = (position.tablebase_size(), position.tablebase_index());
    let at_start = start.tablebase_size();
    require!(size == at_start, TablebaseIndex, "`tablebase_size` is {size} here, and {at_start} at the start");
    if size == 0 {
        return Ok(());
    }
    if !has_number(position) {
        require!(!is_roll_due(position), TablebaseIndex, "a position before a roll has no number");
        for (mv, child) in children {
            let is_known = has_number(child) || child.outcome().is_some();
            require!(
                is_known,
                TablebaseIndex,
                "it has no number, and neither has the position after {}",
                line.name(*mv)
            );
        }
        return Ok(());
    }
    require!(index < size, TablebaseIndex, "the index is {index}, but `tablebase_size` is {size}");
    let twin = start.tablebase_position(index);
    let other = twin.tablebase_index();
    require!(other == index, TablebaseIndex, "the index is {index}, but the position for that has {other}");
    let ends_alike = final_value(&twin, 0) == final_value(position, 0);
    require!(ends_alike, TablebaseIndex, "the position for its index, {index}, has another outcome");
    require!(
        steps(position) == steps(&twin),
        TablebaseIndex,
        "the position for its index, {index}, has moves to other positions"
    );
    let rolls = |parent: &G| odds(parent, |child| (step(parent, child), (!has_number(child)).then(|| steps(child))));
    require!(rolls(position) == rolls(&twin), TablebaseIndex, "the position for its index, {index}, has other rolls");
    Ok(())
}

/// The index that a move leads to, whether the turn stays, and how a game that has no index there has ended.
type Step = (u64, bool, Option<Value>);

fn step<G: Game>(parent: &G, child: &G) -> Step {
    (child.tablebase_index(), child.turn() == parent.turn(), final_value(child, 0).filter(|_| !has_number(child)))
}

fn steps<G: Game>(position: &G) -> BTreeSet<Step> {
    moves_of(position).into_iter().map(|mv| step(position, &position.play(mv))).collect()
}
