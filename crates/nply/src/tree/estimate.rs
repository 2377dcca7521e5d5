//! Knuth's estimator: sizes beyond reach, by random sampling.
//!
//! A run follows a crowd of positions down the tree. Where the crowd has more
//! children than it has places, a random share of them goes on, and each then
//! stands for the others. This is Knuth's estimator with many paths at once,
//! which keeps it unbiased and takes away most of its variance. The spread of
//! independent runs gives the interval.

use std::sync::Mutex;

use rand::RngExt;

use super::progress::Reporter;
use super::survey::within_max_plies;
use super::workers::lock;
use super::{Survey, SurveyError};
use crate::platform::hash::mix;
use crate::platform::random::{Random, seeded};
use crate::platform::sorting::sorted_by;
use crate::{Error, Game};

/// How much to sample.
struct Effort {
    runs: usize,
    crowd: usize,
    /// Student's t at 99%, for that many runs.
    t: f64,
}

const FINE: Effort = Effort { runs: 64, crowd: 4096, t: 2.66 };
const FAIR: Effort = Effort { runs: 8, crowd: 1024, t: 3.5 };
const ROUGH: Effort = Effort { runs: 8, crowd: 64, t: 3.5 };

/// The estimated size of one ply.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// How many plies below the root it is, from 1.
    pub ply: u32,
    /// The nodes at this ply.
    pub nodes: Interval,
    /// The nodes at this ply and above it, without the root.
    pub total: Interval,
}

impl Estimate {
    /// Estimates end with the first ply whose total is past this, well before an `f64` would.
    #[doc(hidden)]
    pub const CEILING: f64 = 1e250;
}

/// An estimated number, with its 99% confidence interval. All three are equal where nothing had to be sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The estimate.
    pub mean: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What one run makes of each ply.
struct Run {
    nodes: Vec<f64>,
    /// How many of the first plies it counted in full.
    exact: usize,
}

impl Survey {
    /// Estimates the nodes at each ply from a random sample, in time that grows only with the depth.
    ///
    /// A survey that is stopped has no estimate for any ply.
    pub fn estimate<G: Game>(&self, root: &G) -> Result<Vec<Estimate>, SurveyError> {
        Ok(within_max_plies(self.sample(root, &FINE)?)?)
    }

    /// An estimate that costs next to nothing, to plan by.
    pub(super) fn rough_estimate<G: Game>(&self, root: &G) -> Result<Vec<Estimate>, Error> {
        Survey::new(self.depth).sample(root, &ROUGH)
    }

    /// About how many nodes the tree has: good enough for a message, and quick.
    pub(super) fn fair_total<G: Game>(&self, root: &G) -> Result<f64, Error> {
        Ok(Survey::new(self.depth).sample(root, &FAIR)?.last().map_or(0.0, |row| row.total.mean))
    }

    fn sample<G: Game>(&self, root: &G, effort: &Effort) -> Result<Vec<Estimate>, Error> {
        let reporter = Reporter::start(self, self.depth, effort.runs, Some(0.0));
        let (queue, runs) = (self.queue(0..effort.runs), Mutex::new(Vec::new()));
        self.employ::<G>((effort.runs * effort.crowd) as f64, 1, &|| {
            while let Some(index) = queue.take() {
                let run = self.run(root, effort.crowd, seeded(mix(self.seed).wrapping_add(index as u64)));
                lock(&runs).push((index, run));
                reporter.advance(1);
            }
        })?;
        // In order, so that not even the rounding depends on the threads.
        let runs = sorted_by(std::mem::take(&mut *lock(&runs)), |&(index, _)| [index as i32, 0, 0, 0]);
        let runs: Vec<Run> = runs.into_iter().map(|(_, run)| run).collect();
        Ok(if self.stop.is_stopped() { Vec::new() } else { combine(&runs, effort) })
    }

    fn run<G: Game>(&self, root: &G, places: usize, mut random: Random) -> Run {
        let mut run = Run { nodes: Vec::new(), exact: 0 };
        let mut crowd = vec![root.clone()];
        let mut nodes = 1.0;
        // So far past the ceiling, one run lifts the mean of all above it.
        while run.nodes.len() < self.depth as usize && nodes < 1e6 * Estimate::CEILING && !self.stop.is_stopped() {
            let moves: Vec<usize> = crowd.iter().map(|position| position.moves().count()).collect();
            let children: usize = moves.iter().sum();
            if children == 0 {
                break;
            }
            run.exact += usize::from(nodes == crowd.len() as f64 && run.exact == run.nodes.len());
            nodes = nodes / crowd.len() as f64 * children as f64;
            run.nodes.push(nodes);
            crowd = pick_children(&crowd, &moves, places, &mut random);
        }
        run
    }
}

/// All the children of `crowd`, or one at random from each of `places` equal stretches of them.
fn pick_children<G: Game>(crowd: &[G], moves: &[usize], places: usize, random: &mut Random) -> Vec<G> {
    let children: usize = moves.iter().sum();
    if children <= places {
        return crowd.iter().flat_map(|position| position.moves().map(|mv| position.play(mv))).collect();
    }
    let (mut parent, mut passed) = (0, 0);
    let pick = |place: usize| {
        let child = (place * children + random.random_range(0..children)) / places;
        while child >= passed + moves[parent] {
            passed += moves[parent];
            parent += 1;
        }
        crowd[parent].moves().nth(child - passed).map(|mv| crowd[parent].play(mv))
    };
    (0..places).filter_map(pick).collect()
}

fn combine(runs: &[Run], effort: &Effort) -> Vec<Estimate> {
    let mut totals = vec![0.0; runs.len()];
    let mut rows: Vec<Estimate> = Vec::new();
    for index in 0..runs.iter().map(|run| run.nodes.len()).max().unwrap_or(0) {
        let nodes: Vec<f64> = runs.iter().map(|run| run.nodes.get(index).copied().unwrap_or(0.0)).collect();
        totals.iter_mut().zip(&nodes).for_each(|(total, nodes)| *total += nodes);
        let sampled_plies = (index + 1).saturating_sub(runs[0].exact);
        let [nodes, total] = [&nodes, &totals].map(|values| interval(values, effort, sampled_plies));
        rows.push(Estimate { ply: index as u32 + 1, nodes, total });
        if total.mean > Estimate::CEILING {
            break;
        }
    }
    rows
}

fn interval(values: &[f64], effort: &Effort, sampled_plies: usize) -> Interval {
    let runs = values.len() as f64;
    let mean = values.iter().sum::<f64>() / runs;
    let variance = values.iter().map(|value| (value / mean - 1.0).powi(2)).sum::<f64>() / (runs - 1.0);
    // Runs can agree and still all miss a rare kind of position. One rarer than this escapes one sample in 100.
    let unseen = 4.6 * (sampled_plies as f64).sqrt() / (runs * effort.crowd as f64);
    // A factor, not a difference: sizes are skewed, and never negative.
    let factor = (effort.t * (variance / runs).sqrt() + unseen).exp();
    Interval { mean, low: mean / factor, high: mean * factor }
}
