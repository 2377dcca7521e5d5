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
use super::legend::Legend;
use super::numbering::Numbering;
use super::progress::Rule;
use super::table::Contents;
use super::task::Task;
use crate::platform::Stack;
use crate::platform::cpu::prefetch;

/// A position's state is the count of its moves that may not lose, until it is this plus what it is marked with.
pub(super) const DECIDED: u32 = 1 << 31;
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
    /// Whether each is progress, in a game with a no-progress rule.
    pub(super) progress: Vec<bool>,
    /// The moves that stand for finished positions.
    pub(super) ends: Vec<(usize, Label)>,
}

impl Moves {
    pub(super) const NEW: u32 = u32::MAX;

    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.new.clear();
        self.marks.clear();
        self.progress.clear();
        self.ends.clear();
    }
}

/// The positions and moves found so far. Nothing here knows the game's type.
pub(super) struct Listing {
    pub(super) numbering: Numbering,
    pub(super) graph: Graph,
    ends: Agenda,
    rule: Option<Rule>,
}

/// Decided positions whose predecessors have yet to hear of it: by margin, distance, and whether they are won.
type Agenda = BTreeMap<(Reverse<u16>, u32, bool), Vec<u32>>;

fn file_under(agenda: &mut Agenda, label: Label) -> &mut Vec<u32> {
    agenda.entry((Reverse(label.lead.unsigned_abs()), label.plies, label.lead > 0)).or_default()
}

impl Listing {
    pub(super) fn new(numbering: Numbering, no_progress_plies: Option<u32>) -> Listing {
        Listing { numbering, graph: Graph::new(), ends: Agenda::new(), rule: no_progress_plies.map(Rule::new) }
    }

    /// The most memory that so many positions and moves take, on the way to a table.
    pub(super) fn bytes_for(&self, positions: u64, moves: u64) -> u64 {
        // A position takes up to 22 bytes beside the graph, and up to 26 once that is gone.
        let for_rule = if self.rule.is_some() { positions.saturating_mul(6).saturating_add(moves / 4) } else { 0 };
        let for_graph = Graph::bytes_for(moves).max(positions.saturating_mul(4));
        positions.saturating_mul(22).saturating_add(for_graph).saturating_add(for_rule)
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
        if let Some(rule) = &mut self.rule {
            moves.progress.iter().for_each(|&is_progress| rule.push(is_progress));
        }
        for &(index, label) in moves.ends.iter().filter(|(_, label)| label.lead != 0) {
            file_under(&mut self.ends, label).push(moves.numbers[index]);
        }
        Ok(())
    }

    pub(super) fn solve(self, task: &Task<'_>) -> Result<Contents, TablebaseError> {
        let identities = self.numbering.into_identities();
        let (predecessors, lists) = (self.graph.reversed()?, vec![Vec::new(); task.threads]);
        let mut backwards = Backwards { predecessors, task, states: Vec::new(), lists, decided: 0 };
        let mut legend = Legend { labels: backwards.work_back(self.ends)?, steps: None };
        let mut codes: Vec<Code> = std::mem::take(&mut backwards.states);
        codes.iter_mut().for_each(|state| *state = state.checked_sub(DECIDED).unwrap_or(1));
        if let Some(rule) = self.rule {
            rule.add_steps(&mut backwards, &mut codes, &mut legend)?;
        }
        drop(backwards);
        let body = Body::hashed(&identities, &codes, legend.labels.len())?;
        let summary = legend.summary(codes.iter().map(|&code| code as usize));
        Ok(Contents::new(body, legend, summary))
    }
}

/// Results on their way from positions to their predecessors.
pub(super) struct Backwards<'a> {
    predecessors: Predecessors,
    task: &'a Task<'a>,
    pub(super) states: Vec<u32>,
    /// Room for each thread's predecessors.
    lists: Vec<Vec<(u32, bool)>>,
    decided: u64,
}

impl Backwards<'_> {
    /// Marks each position that is won or lost with a code, and returns the labels that those stand for.
    fn work_back(&mut self, mut agenda: Agenda) -> Result<Vec<Label>, TablebaseError> {
        self.restart(agenda.values().flatten())?;
        let mut labels = vec![Label::DRAW];
        while let Some(((Reverse(margin), plies, is_won), positions)) = agenda.pop_first() {
            let (lead, mut earlier) = (margin as i16, [Vec::new(), Vec::new()]);
            labels.push(Label { lead: if is_won { lead } else { -lead }, plies });
            self.mark(&positions, labels.len() as Code);
            self.decided += positions.len() as u64;
            self.hand_back(&positions, is_won, |_| true, &mut earlier)?;
            for (lead, positions) in [-lead, lead].into_iter().zip(earlier).filter(|(_, some)| !some.is_empty()) {
                file_under(&mut agenda, Label { lead, plies: plies + 1 }).extend(positions);
            }
        }
        Ok(labels)
    }

    /// Leaves only the `ends` decided.
    pub(super) fn restart<'e>(&mut self, ends: impl Iterator<Item = &'e u32>) -> Result<(), TablebaseError> {
        // The old states go first, so that both are never held at once.
        self.states = Vec::new();
        self.states = self.predecessors.move_counts()?;
        ends.for_each(|&end| self.states[end as usize] = DECIDED);
        Ok(())
    }

    pub(super) fn mark(&mut self, positions: &[u32], mark: u32) {
        positions.iter().for_each(|&position| self.states[position as usize] = DECIDED + mark);
    }

    /// Hands back that each of `positions` `is_won` or lost, along the moves for whose numbers `is_wanted` holds.
    /// Those that this decides go into `[lost, won]`.
    pub(super) fn hand_back(
        &mut self,
        positions: &[u32],
        is_won: bool,
        is_wanted: impl Fn(usize) -> bool + Sync,
        earlier: &mut [Vec<u32>; 2],
    ) -> Result<(), TablebaseError> {
        let Backwards { predecessors, task, states, lists, decided } = self;
        for some in positions.chunks(SHARE * task.threads) {
            lists.iter_mut().for_each(Vec::clear);
            let shares = some.chunks(some.len().div_ceil(task.threads).max(SHARE / 4));
            task.share(Stack::SMALL, &mut shares.zip(&mut *lists), &|(targets, sources)| {
                // Away from the other threads' lists, against false sharing.
                let mut own = std::mem::take(sources);
                predecessors.list(targets, &is_wanted, &mut own);
                *sources = own;
                Ok(())
            })?;
            lists.iter().for_each(|sources| tell(is_won, sources, states, earlier));
            task.report(states.len() as u64, *decided)?;
        }
        Ok(())
    }
}

/// Tells `sources` of a move each to a position that `is_won` or lost. Those that it decides go into `[lost, won]`.
fn tell(is_won: bool, sources: &[(u32, bool)], states: &mut [u32], decided: &mut [Vec<u32>; 2]) {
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
