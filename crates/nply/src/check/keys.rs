//! The contracts between two positions: equal ones agree in everything, and others have different keys.

use std::collections::{BTreeSet, HashMap};

use super::contracts::Children;
use super::dice::odds;
use super::line::{Line, moves_of};
use super::rule::{Checked, require};
use crate::platform::hash::hash_of;
use crate::rules::values::{banked, final_value, seen_from};
use crate::{Evaluator, Game, Value};

/// The most positions that are kept.
const KEPT: usize = 200_000;
/// How many of the first positions are searched without trusting their hashes.
const SEARCHED_PLAINLY: usize = 300;

/// The positions met so far.
pub(super) struct Seen<G: Game> {
    entries: Vec<Entry<G>>,
    by_value: HashMap<G, usize>,
    by_key: HashMap<u64, usize>,
    by_solver_key: HashMap<u64, usize>,
    by_ending_index: HashMap<usize, usize>,
}

struct Entry<G: Game> {
    position: G,
    /// The entry that it was reached from, and by which move.
    source: Option<(usize, G::Move)>,
}

impl<G: Game> Seen<G> {
    pub(super) fn new() -> Seen<G> {
        Seen {
            entries: Vec::new(),
            by_value: HashMap::new(),
            by_key: HashMap::new(),
            by_solver_key: HashMap::new(),
            by_ending_index: HashMap::new(),
        }
    }

    /// Holds the end of the line and its children against the positions met before, and keeps the new ones.
    pub(super) fn meet_with_children(
        &mut self,
        line: &mut Line<G>,
        children: &Children<G>,
        evaluator: &mut Evaluator<G>,
    ) -> Checked {
        if self.entries.is_empty() {
            self.keep(&line.positions[0], None);
        }
        let parent = self.meet(line, evaluator)?;
        for &(mv, ref child) in children {
            line.push(mv);
            if let (None, Some(parent)) = (self.meet(line, evaluator)?, parent) {
                self.keep(child, Some((parent, mv)));
            }
            line.pop();
        }
        Ok(())
    }

    /// Compares the end of the line with the entry that equals it, and returns that; or else with one of its key.
    fn meet(&self, line: &Line<G>, evaluator: &mut Evaluator<G>) -> Checked<Option<usize>> {
        let position = line.position();
        let plainly = || self.entries.iter().take(SEARCHED_PLAINLY).position(|entry| entry.position == *position);
        let equal = self.by_value.get(position).copied().or_else(plainly);
        self.meet_solver_twin(line, equal)?;
        self.meet_ending_twin(line)?;
        let Some(index) = equal.or_else(|| self.by_key.get(&position.key()).copied()) else { return Ok(None) };
        let (other, place) = (&self.entries[index].position, || line.place(&self.moves_to(index)));
        if equal.is_some() {
            require!(hash_of(position) == hash_of(other), EqualKeys, "this equals {}, but its hash differs", place());
            require!(position.key() == other.key(), EqualKeys, "this equals {}, but its key differs", place());
            require!(behave_alike(position, other), Repeatable, "this equals {}, but plays on differently", place());
        } else {
            let is_twin = (0..position.symmetry_count()).any(|index| {
                let image = position.symmetric(index);
                image == *other || differ_in_turn_alone(&image, other)
            });
            require!(is_twin, DistinctKeys, "this and {} have the same key, {:#x}", place(), other.key());
            let is_level = position.outcome().is_some() || evaluator.evaluate(position) == evaluator.evaluate(other);
            require!(is_level, DistinctKeys, "this and {} have the same key, but not the same evaluation", place());
        }
        Ok(equal)
    }

    /// If all positions that share a solver key have the same sequel, then by induction they have the same value.
    fn meet_solver_twin(&self, line: &Line<G>, equal: Option<usize>) -> Checked {
        let (position, key) = (line.position(), line.position().solver_key());
        let Some(index) = equal.or_else(|| self.by_solver_key.get(&key?).copied()) else { return Ok(()) };
        let (other, place) = (&self.entries[index].position, || line.place(&self.moves_to(index)));
        require!(key == other.solver_key(), EqualKeys, "this equals {}, but its solver key differs", place());
        let is_alike = equal.is_some() || sequel(position) == sequel(other);
        require!(is_alike, SolverKey, "this and {} have the same solver key, but their moves lead elsewhere", place());
        Ok(())
    }

    fn meet_ending_twin(&self, line: &Line<G>) -> Checked {
        let Some(number) = ending_index(line.position()) else { return Ok(()) };
        require!(number < G::ENDINGS, EndingIndex, "the index is {number}, but ENDINGS is {}", G::ENDINGS);
        let Some(&index) = self.by_ending_index.get(&number) else { return Ok(()) };
        let is_alike = solver_key(line.position()) == solver_key(&self.entries[index].position);
        require!(is_alike, EndingIndex, "this and {} both have the index {number}", line.place(&self.moves_to(index)));
        Ok(())
    }

    fn keep(&mut self, position: &G, source: Option<(usize, G::Move)>) {
        if self.entries.len() < KEPT {
            self.by_value.insert(position.clone(), self.entries.len());
            self.by_key.entry(position.key()).or_insert(self.entries.len());
            if let Some(key) = position.solver_key() {
                self.by_solver_key.entry(key).or_insert(self.entries.len());
            }
            if let Some(number) = ending_index(position) {
                self.by_ending_index.entry(number).or_insert(self.entries.len());
            }
            self.entries.push(Entry { position: position.clone(), source });
        }
    }

    fn moves_to(&self, index: usize) -> Vec<G::Move> {
        let sources = std::iter::successors(self.entries[index].source, |&(parent, _)| self.entries[parent].source);
        let mut moves: Vec<G::Move> = sources.map(|(_, mv)| mv).collect();
        moves.reverse();
        moves
    }
}

fn behave_alike<G: Game>(a: &G, b: &G) -> bool {
    let (ours, theirs) = (moves_of(a), moves_of(b));
    let same_moves = ours == theirs || ours.len() == theirs.len() && ours.iter().all(|mv| theirs.contains(mv));
    let same_moves = same_moves && odds(a, hash_of) == odds(b, hash_of);
    a.turn() == b.turn() && a.outcome() == b.outcome() && same_moves && ours.iter().all(|&mv| a.play(mv) == b.play(mv))
}

fn solver_key<G: Game>(position: &G) -> u64 {
    position.solver_key().unwrap_or_else(|| position.key())
}

fn ending_index<G: Game>(position: &G) -> Option<usize> {
    position.outcome().is_none().then(|| position.ending_index())?
}

/// How a game has ended, or else where its moves lead: to an ending, or to a solver key, a side to move and a gain.
/// What is banked already does not count.
fn sequel<G: Game>(position: &G) -> BTreeSet<Result<(u64, bool, Value), Value>> {
    let rest = |value: Value| value.offset(-banked(position));
    let step = |mv| {
        let child = position.play(mv);
        let seen = |value| rest(seen_from(position, &child, value));
        match final_value(&child, 1) {
            Some(value) => Err(seen(value)),
            None => Ok((solver_key(&child), child.turn() == position.turn(), seen(Value(banked(&child))))),
        }
    };
    moves_of(position).into_iter().map(step).chain(final_value(position, 0).map(rest).map(Err)).collect()
}

/// Whether the two look the same to their sides to move, as a pile of stones does. Values are for that side.
fn differ_in_turn_alone<G: Game>(a: &G, b: &G) -> bool {
    let view = |position: &G| {
        let step = |mv| {
            let child = position.play(mv);
            (mv, child.key(), child.turn() == position.turn(), final_value(&child, 1))
        };
        (final_value(position, 0), odds(position, G::key), moves_of(position).into_iter().map(step).collect::<Vec<_>>())
    };
    a.turn() != b.turn() && view(a) == view(b)
}
