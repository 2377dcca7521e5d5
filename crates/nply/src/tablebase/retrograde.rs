//! Retrograde analysis: from the finished positions backwards, looking at each move once.
//!
//! Results are handed back widest margin first, and nearest end first. So the first that favours a position's mover
//! is its best, and the last that goes against it is too, if all do. What is never reached is a draw.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::AHEAD;
use super::body::{Body, Code};
use super::error::TablebaseError;
use super::graph::{Graph, Predecessors};
use super::label::Label;
use super::numbering::Numbering;
use super::table::Contents;
use super::task::Task;
use crate::cpu::prefetch;
use crate::platform::Stack;

/// A position's state is the count of its moves that may not lose, until it is this plus its code.
const DECIDED: u32 = 1 << 31;
/// How many positions a thread finds the predecessors of at a time.
const SHARE: usize = 1 << 15;

/// The moves of some positions, in order. A finished one has a single move, to itself.
#[derive(Default)]
pub(super) struct Moves {
    /// The number of the position that each leads to, or [`Moves::NEW`].
    pub(super) numbers: Vec<u32>,
    /// The identities of those that are new. One may be here twice.
    pub(super) new: Vec<u64>,
    /// As [`Graph::push`] takes them: whether it is its position's first, and whether it flips the turn.
    pub(super) marks: Vec<(bool, bool)>,
    /// The moves that stand for finished positions.
    pub(super) ends: Vec<(usize, Label)>,
}

impl Moves {
    pub(super) const NEW: u32 = u32::MAX;

    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.new.clear();
        self.marks.clear();
        self.ends.clear();
    }
}

/// The positions and moves found so far. Nothing here knows the game's type.
pub(super) struct Listing {
    pub(super) numbering: Numbering,
    pub(super) graph: Graph,
    ends: Agenda,
}

/// Decided positions whose predecessors have yet to hear of it: by margin, distance, and whether they are won.
type Agenda = BTreeMap<(Reverse<u16>, u32, bool), Vec<u32>>;

fn file_under(agenda: &mut Agenda, label: Label) -> &mut Vec<u32> {
    agenda.entry((Reverse(label.lead.unsigned_abs()), label.plies, label.lead > 0)).or_default()
}

impl Listing {
    pub(super) fn new(numbering: Numbering) -> Listing {
        Listing { numbering, graph: Graph::new(), ends: Agenda::new() }
    }

    /// The most memory that so many positions and moves take, on the way to a table.
    pub(super) fn bytes_for(positions: u64, moves: u64) -> u64 {
        // A position takes up to 22 bytes beside the graph, and up to 26 once that is gone.
        positions.saturating_mul(22).saturating_add(Graph::bytes_for(moves).max(positions.saturating_mul(4)))
    }

    /// Adds `moves`. `found` hears which of their new identities are the first of their kind.
    pub(super) fn add(&mut self, moves: &Moves, found: &mut dyn FnMut(usize)) -> Result<(), TablebaseError> {
        self.graph.reserve(moves.marks.len())?;
        self.numbering.reserve(moves.new.len())?;
        let mut new = Vec::with_capacity(moves.new.len());
        for (place, &identity) in moves.new.iter().enumerate() {
            moves.new.get(place + AHEAD).inspect(|&&later| self.numbering.prefetch(later));
            let (next, number) = (self.numbering.len(), self.numbering.number(identity));
            if number as usize == next {
                found(place);
            }
            new.push(number);
        }
        let mut new = new.into_iter();
        for (&number, &(is_first, flips)) in moves.numbers.iter().zip(&moves.marks) {
            self.graph.push(if number == Moves::NEW { new.next().unwrap_or(0) } else { number }, is_first, flips);
        }
        for &(index, label) in moves.ends.iter().filter(|(_, label)| label.lead != 0) {
            file_under(&mut self.ends, label).push(moves.numbers[index]);
        }
        Ok(())
    }

    pub(super) fn solve(self, task: &Task<'_>) -> Result<Contents, TablebaseError> {
        let identities = self.numbering.into_identities();
        let predecessors = self.graph.reversed()?;
        let (mut states, legend) = work_back(&predecessors, self.ends, task)?;
        drop(predecessors);
        let mut counts = vec![0; legend.len()];
        for state in &mut states {
            *state = if *state & DECIDED == 0 { 1 } else { *state - DECIDED };
            counts[*state as usize - 1] += 1;
        }
        Ok(Contents::new(Body::hashed(&identities, &states, legend.len())?, legend, &counts))
    }
}

/// Each position's state at the end, and the labels that the codes stand for.
fn work_back(
    predecessors: &Predecessors,
    mut agenda: Agenda,
    task: &Task<'_>,
) -> Result<(Vec<u32>, Vec<Label>), TablebaseError> {
    let (mut states, mut legend) = (predecessors.move_counts()?, vec![Label::DRAW]);
    agenda.values().flatten().for_each(|&end| states[end as usize] = DECIDED);
    let (mut lists, mut decided) = (vec![Vec::new(); task.threads], 0);
    while let Some(((Reverse(margin), plies, is_won), positions)) = agenda.pop_first() {
        let lead = margin as i16;
        legend.push(Label { lead: if is_won { lead } else { -lead }, plies });
        let mut earlier = [Vec::new(), Vec::new()];
        for some in positions.chunks(SHARE * task.threads) {
            some.iter().for_each(|&position| states[position as usize] = DECIDED + legend.len() as Code);
            lists.iter_mut().for_each(Vec::clear);
            let shares = some.chunks(some.len().div_ceil(task.threads).max(SHARE / 4));
            task.share(Stack::SMALL, &mut shares.zip(&mut lists), &|(targets, sources)| {
                // Away from the other threads' lists, against false sharing.
                let mut own = std::mem::take(sources);
                predecessors.list(targets, &mut own);
                *sources = own;
                Ok(())
            })?;
            lists.iter().for_each(|sources| hand_back(is_won, sources, &mut states, &mut earlier));
            decided += some.len() as u64;
            task.report(states.len() as u64, decided)?;
        }
        for (lead, positions) in [-lead, lead].into_iter().zip(earlier).filter(|(_, positions)| !positions.is_empty()) {
            file_under(&mut agenda, Label { lead, plies: plies + 1 }).extend(positions);
        }
    }
    Ok((states, legend))
}

/// Tells `sources` of a move each to a position that `is_won` or lost. Those that it decides go into `[lost, won]`.
fn hand_back(is_won: bool, sources: &[(u32, bool)], states: &mut [u32], decided: &mut [Vec<u32>; 2]) {
    for (index, &(source, flips)) in sources.iter().enumerate() {
        sources.get(index + AHEAD).inspect(|later| prefetch(&states[later.0 as usize]));
        let (state, wins) = (&mut states[source as usize], is_won != flips);
        if *state & DECIDED == 0 {
            *state -= 1;
            if wins || *state == 0 {
                *state = DECIDED;
                decided[usize::from(wins)].push(source);
            }
        }
    }
}
