//! Perft on all threads: counting the nodes at each ply.
//!
//! The top of the tree is laid out a ply at a time, as a frontier of positions,
//! each with the number of paths that reach it. The threads then walk below the
//! frontier. With the cache on, equal positions of the frontier are merged and
//! it goes as deep as pays, so each is walked once and its counts multiplied.

use std::sync::Mutex;

use super::layer::{Layer, Merge, Merged};
use super::perft::{DRAWS, NODES, Tally, Walk, wins};
use super::progress::Reporter;
use super::survey::within_max_plies;
use super::workers::lock;
use super::{Outcomes, Ply, Survey, SurveyError};
use crate::platform::cpu::with_cpu;
use crate::{Error, Game, Side};

/// A frontier this wide shares out evenly among threads, and shows progress smoothly.
const TASKS: usize = 4096;
/// The widest frontier that is laid out only to be shared.
const WIDEST: u64 = 1 << 20;

/// Positions of one ply, each with the number of nodes that it stands for.
type Frontier<G> = Layer<G, u64>;

impl Survey {
    /// Counts the nodes at each ply, without building the tree.
    #[doc(alias = "perft")]
    pub fn count<G: Game>(&self, root: &G) -> Result<Vec<Ply>, SurveyError> {
        let mut plies = Vec::new();
        let mut frontier = Frontier::new(root.clone(), 1);
        let mut repeats_much = false;
        while plies.len() < self.depth as usize && frontier.len() > 0 {
            let ply = plies.len() as u32;
            // Merging a position costs about as much as walking two plies below it.
            let pays = self.cache && self.depth - ply > if repeats_much { 2 } else { 3 };
            if !pays && (frontier.len() >= TASKS || self.depth - ply <= 2) {
                break;
            }
            let children = frontier.children(self)?;
            let Some(tallies) = self.walk(&frontier, ply, 1, children as f64, None)? else { return Ok(plies) };
            self.append(&mut plies, &tallies)?;
            match self.next_frontier(&frontier, ply + 1, children)? {
                Some(next) => frontier = next,
                None => return self.count_below(root, &frontier, ply, plies),
            }
            repeats_much = children >= 2 * frontier.len() as u64;
        }
        self.count_below(root, &frontier, plies.len() as u32, plies)
    }

    /// The frontier at `ply`, if there is room for it.
    fn next_frontier<G: Game>(
        &self,
        frontier: &Frontier<G>,
        ply: u32,
        children: u64,
    ) -> Result<Option<Frontier<G>>, Error> {
        if self.cache {
            let merged = Merge { survey: self, ply, children, symmetry: true, keep: true }.run(frontier)?;
            return Ok(if let Merged::Done { layer, .. } = merged { Some(layer) } else { None });
        }
        let bytes = (children as f64 + frontier.len() as f64) * Frontier::<G>::ENTRY_BYTES;
        Ok((children <= WIDEST && bytes <= self.memory as f64).then(|| frontier.expand(children as usize)))
    }

    /// Finishes `plies` by ever deeper walks from the frontier at ply `top`, so that a stop leaves whole plies.
    fn count_below<G: Game>(
        &self,
        root: &G,
        frontier: &Frontier<G>,
        top: u32,
        mut plies: Vec<Ply>,
    ) -> Result<Vec<Ply>, SurveyError> {
        if frontier.len() > 0 && plies.len() < self.depth as usize {
            let totals: Vec<f64> = self.rough_estimate(root)?.iter().map(|row| row.total.mean).collect();
            let passes = plan_passes(&totals, plies.len() as u32, self.depth);
            for (index, &(depth, nodes)) in passes.iter().enumerate() {
                let later = passes[index + 1..].iter().map(|(_, later)| later / nodes).sum();
                let Some(tallies) = self.walk(frontier, top, depth - top, nodes, Some(later))? else { break };
                plies.truncate(top as usize);
                self.append(&mut plies, &tallies)?;
                if plies.len() < depth as usize {
                    break;
                }
            }
        }
        Ok(within_max_plies(plies)?)
    }

    /// The tallies of the `depth` plies, about `nodes` in all, below the frontier at ply `top`. `None` if stopped.
    fn walk<G: Game>(
        &self,
        frontier: &Frontier<G>,
        top: u32,
        depth: u32,
        nodes: f64,
        later: Option<f64>,
    ) -> Result<Option<Vec<Tally<u128>>>, Error> {
        let reporter = Reporter::start(self, top + depth, frontier.len(), later);
        let queue = self.queue(frontier.parts(frontier.len() / TASKS));
        let sums = Mutex::new(vec![[0u128; 4]; depth as usize]);
        self.employ::<G>(nodes, depth, &|| {
            let mut own_sums = vec![[0u128; 4]; depth as usize];
            let mut tallies = vec![[0u64; 4]; depth as usize];
            while let Some(part) = queue.take() {
                for (position, paths) in part {
                    let (outcomes, stop) = (self.outcomes, &self.stop);
                    with_cpu!(G, |cpu| Walk { cpu, outcomes, stop }.below(position, &mut tallies));
                    drain_into(&mut own_sums, &mut tallies, *paths);
                }
                reporter.advance(part.len());
            }
            lock(&sums).as_flattened_mut().iter_mut().zip(own_sums.as_flattened()).for_each(|(sum, own)| *sum += own);
        })?;
        Ok((!self.stop.is_stopped()).then(|| lock(&sums).clone()))
    }

    /// Adds a ply for each tally that has nodes.
    fn append(&self, plies: &mut Vec<Ply>, tallies: &[Tally<u128>]) -> Result<(), SurveyError> {
        for tally in tallies.iter().take_while(|tally| tally[NODES] > 0) {
            let above = plies.len() as u32;
            let total = tally[NODES] + plies.last().map_or(0, |ply| u128::from(ply.total));
            // Strictly less, so that the root can be added too.
            let total = u64::try_from(total + 1).map_err(|_| SurveyError::Overflow { fits: above })? - 1;
            let tally = tally.map(|part_of_total| part_of_total as u64);
            let [first_wins, second_wins] = Side::BOTH.map(|side| tally[wins(side)]);
            let outcomes = self.outcomes.then_some(Outcomes { first_wins, second_wins, draws: tally[DRAWS] });
            plies.push(Ply { ply: above + 1, nodes: tally[NODES], total, outcomes });
        }
        Ok(())
    }
}

/// Adds `tallies`, `paths` times over, to `sums`, and clears them.
/// A frontier's paths add up to a count that fitted 64 bits, so 128 hold the sums.
fn drain_into(sums: &mut [Tally<u128>], tallies: &mut [Tally<u64>], paths: u64) {
    for (sum, tally) in sums.iter_mut().zip(tallies).take_while(|(_, tally)| tally[NODES] > 0) {
        for (sum, count) in sum.iter_mut().zip(std::mem::take(tally)) {
            *sum += u128::from(count) * u128::from(paths);
        }
    }
}

/// The depth of each walk past ply `done`, with about how many nodes it has, given rough running `totals`.
///
/// Each walk repeats those before it. Together they add a few percent to the last.
fn plan_passes(totals: &[f64], done: u32, depth: u32) -> Vec<(u32, f64)> {
    let total = |ply: u32| totals.get(ply as usize - 1).or(totals.last()).copied().unwrap_or(1.0);
    let mut passes = vec![(depth, total(depth))];
    let mut allowed = total(depth) / 32.0;
    for ply in (done + 1..depth).rev() {
        if total(ply) <= allowed {
            passes.push((ply, total(ply)));
            allowed = total(ply) / 4.0;
        }
    }
    passes.reverse();
    passes
}
