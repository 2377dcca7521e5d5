//! The *states*: the positions that a table stores, each with a number.
//!
//! Most positions are decisions right after a roll. Those are left out, since their moves tell what they are worth.

use super::row::{Edge, MOST_STATES};
use crate::Game;
use crate::platform::cpu::{compiled_for, with_cpu};
use crate::rules::chance::final_mean;
use crate::tablebase::error::TablebaseError;
use crate::tablebase::estimate::least_positions;
use crate::tablebase::identity::{ensure_distinct, has_number, identity};
use crate::tablebase::numbering::Numbering;
use crate::tablebase::task::{Task, reserve};

/// With no index, a decision that has more moves is a state. Many rolls may lead to it, and each would list them.
const FEW_MOVES: usize = 8;
/// With this many states found, it is worth asking whether the rest can fit.
const WORTH_AN_ESTIMATE: usize = 1 << 21;
/// What solving takes for each state, at the least.
const SOLVING_BYTES: usize = 16;

type Numbered = Result<u32, TablebaseError>;

pub(super) trait States: Sync {
    type Game: Game;

    /// All numbers are below this.
    fn count(&self) -> usize;
    /// How many states it has listed, and the memory that those take.
    fn listed(&self) -> usize;
    fn bytes(&self) -> usize;
    fn position(&self, state: u32) -> Self::Game;
    fn number(&self, position: &Self::Game) -> Numbered;

    /// Replaces `row` with that of `state`.
    #[inline]
    fn row(&self, state: u32, row: &mut Vec<Edge>) -> Result<(), TablebaseError> {
        with_cpu!(|cpu| compiled_for!(cpu, || {
            list_row(
                &self.position(state),
                row,
                #[inline(always)]
                |position| self.number(position),
            )
        }))
    }
}

/// The states that all others are reached from.
pub(super) fn roots<S: States>(states: &S, start: &S::Game) -> Result<Vec<u32>, TablebaseError> {
    first_states(start).iter().map(|position| states.number(position)).collect()
}

fn first_states<G: Game>(start: &G) -> Vec<G> {
    let is_state = start.tablebase_size() == 0 || has_number(start) || start.is_chance();
    let all = if is_state { vec![start.clone()] } else { start.moves().map(|mv| start.play(mv)).collect() };
    all.into_iter().filter(|position| position.outcome().is_none()).collect()
}

#[inline(always)]
fn list_row<G: Game>(
    position: &G,
    row: &mut Vec<Edge>,
    mut number: impl FnMut(&G) -> Numbered,
) -> Result<(), TablebaseError> {
    let number = &mut number;
    row.clear();
    if !position.is_chance() {
        return list_choice(position, (1, false), row, number);
    }
    for roll in position.moves() {
        let weight = position.chance_weight(roll);
        if weight == 0 {
            continue;
        }
        let after = position.play(roll);
        if is_left_out(&after) {
            list_choice(&after, (weight, after.turn() != position.turn()), row, number)?;
        } else {
            row.push(Edge { weight, ..edge(position, &after, false, number)? });
        }
    }
    if row.is_empty() { Err(TablebaseError::BadWeights) } else { Ok(()) }
}

/// Whether a position that follows a roll is a decision, and no state.
#[inline(always)]
fn is_left_out<G: Game>(position: &G) -> bool {
    if position.is_chance() || position.outcome().is_some() {
        return false;
    }
    if position.tablebase_size() > 0 { !has_number(position) } else { position.moves().nth(FEW_MOVES).is_none() }
}

/// Adds the moves of a decision, which follows a roll of this `weight`.
#[inline(always)]
fn list_choice<G: Game>(
    position: &G,
    (weight, roll_flips): (u32, bool),
    row: &mut Vec<Edge>,
    number: &mut impl FnMut(&G) -> Numbered,
) -> Result<(), TablebaseError> {
    let first = row.len();
    for mv in position.moves() {
        row.push(edge(position, &position.play(mv), roll_flips, number)?);
    }
    match row[first..].last_mut() {
        Some(last) => last.weight = weight,
        // The rules are at fault, and `check` says so.
        None => row.push(Edge { weight, ..Edge::new(Edge::end(0.0), false, roll_flips) }),
    }
    Ok(())
}

#[inline(always)]
fn edge<G: Game>(
    parent: &G,
    child: &G,
    roll_flips: bool,
    number: &mut impl FnMut(&G) -> Numbered,
) -> Result<Edge, TablebaseError> {
    let state = match child.outcome() {
        Some(outcome) => Edge::end(final_mean(outcome, child.turn())),
        None => number(child)?,
    };
    Ok(Edge::new(state, child.turn() != parent.turn(), roll_flips))
}

/// The game's own numbers. It holds a position of the variant.
pub(super) struct Indexed<G> {
    start: G,
    size: u64,
}

impl<G: Game> Indexed<G> {
    pub(super) fn new(start: &G) -> Option<Indexed<G>> {
        let size = start.tablebase_size();
        (1..=MOST_STATES.into()).contains(&size).then(|| Indexed { start: start.clone(), size })
    }
}

impl<G: Game> States for Indexed<G> {
    type Game = G;

    fn count(&self) -> usize {
        self.size as usize
    }

    fn listed(&self) -> usize {
        0
    }

    fn bytes(&self) -> usize {
        0
    }

    #[inline(always)]
    fn position(&self, state: u32) -> G {
        self.start.tablebase_position(state.into())
    }

    #[inline(always)]
    fn number(&self, position: &G) -> Numbered {
        match position.tablebase_index() {
            index if index < self.size => Ok(index as u32),
            _ => Err(TablebaseError::Indistinct("a `tablebase_index` is not below `tablebase_size`")),
        }
    }
}

/// The states in the order that they are found, breadth first.
pub(super) struct Listed<G> {
    positions: Vec<G>,
    numbering: Numbering,
}

impl<G: Game> Listed<G> {
    /// All that can be reached from `start`, unless there are more than `most`.
    pub(super) fn explore(start: &G, most: usize, task: &Task<'_>) -> Result<Option<Listed<G>>, TablebaseError> {
        ensure_distinct(start)?;
        let mut listed = Listed { positions: Vec::new(), numbering: Numbering::new() };
        first_states(start).iter().try_for_each(|position| listed.add(position).map(drop))?;
        let (mut row, mut next, mut most_rolls) = (Vec::new(), 0, 1);
        while let Some(position) = listed.positions.get(next).cloned() {
            list_row(&position, &mut row, |child| listed.add(child))?;
            most_rolls = most_rolls.max(row.iter().filter(|edge| edge.weight > 0).count() as u64);
            if listed.count() > most {
                return Ok(None);
            }
            if next % 256 == 0 {
                task.report(listed.count() as u64, 0)?;
                task.ensure_room(Listed::<G>::bytes_for(listed.count() as u64))?;
            }
            if next == WORTH_AN_ESTIMATE {
                // The estimate also counts the decisions that are left out.
                let room_for = |positions| task.ensure_room(Listed::<G>::bytes_for(positions / (1 + most_rolls)));
                room_for(least_positions(start, task, |positions| room_for(positions).is_err())?)?;
            }
            next += 1;
        }
        Ok(Some(listed))
    }

    /// The most memory that so many states take, on the way to a table.
    fn bytes_for(states: u64) -> u64 {
        states.saturating_mul((size_of::<G>() + Listed::<G>::NUMBERING_BYTES + SOLVING_BYTES) as u64)
    }

    const NUMBERING_BYTES: usize = 18;

    #[inline]
    fn add(&mut self, position: &G) -> Numbered {
        let identity = identity(position);
        if let Some(number) = self.numbering.find(identity, self.numbering.likely(identity)) {
            return Ok(number);
        }
        if self.count() >= MOST_STATES as usize {
            return Err(TablebaseError::TooManyMoves);
        }
        self.numbering.reserve(1)?;
        reserve(&mut self.positions, 1)?;
        self.positions.push(position.clone());
        Ok(self.numbering.number(identity))
    }

    pub(super) fn into_identities(self) -> Vec<u64> {
        self.numbering.into_identities()
    }
}

impl<G: Game> States for Listed<G> {
    type Game = G;

    fn count(&self) -> usize {
        self.positions.len()
    }

    fn listed(&self) -> usize {
        self.count()
    }

    fn bytes(&self) -> usize {
        self.count() * (size_of::<G>() + Listed::<G>::NUMBERING_BYTES)
    }

    #[inline(always)]
    fn position(&self, state: u32) -> G {
        self.positions[state as usize].clone()
    }

    #[inline(always)]
    fn number(&self, position: &G) -> Numbered {
        let identity = identity(position);
        match self.numbering.find(identity, self.numbering.likely(identity)) {
            Some(number) => Ok(number),
            None => Err(TablebaseError::Indistinct("the game's moves differ from one call to the next")),
        }
    }
}
