//! Value iteration within one part, and the proof of its error.
//!
//! A sweep replaces each mean by the average of its best moves, in place (Gauss-Seidel). Which moves are best
//! changes far less than the means do, so most sweeps look only at those that were nearly best a while ago.
//!
//! That a sweep changes little proves nothing by itself: the error is that change times the length of the game.
//! So each state gets a *radius* round its mean, and the radii are swept too. If they all shrink, the truth lies
//! within them. Were it outside, then the state that it is furthest outside of could not have shrunk.

use super::equations::{Equations, Meter};
use super::row::{Edge, Rows, average_of_best};
use crate::tablebase::error::TablebaseError;
use crate::tablebase::task::reserve;

/// The first guess at how many moves a game stays within the part, at most.
const USUAL_STAY: f64 = 256.0;
/// After so many sweeps, play is taken to go round in circles.
const MOST_SWEEPS: u32 = 2000;

impl Equations {
    /// Returns the bound on the error, or `None` if it cannot prove one within `tolerance`.
    #[inline]
    pub(super) fn iterate(&mut self, tolerance: f64, meter: &mut Meter<'_>) -> Result<Option<f64>, TablebaseError> {
        let (mut goal, mut last_change, mut sweeps) = (tolerance / USUAL_STAY, f64::MAX, 0);
        while sweeps < MOST_SWEEPS && goal > self.rounding {
            // Within the radii, and after this sweep's own changes, no move that is further behind can be best.
            let change = self.sweep_all(4.0 * tolerance)?;
            sweeps += 1;
            meter.count(self.rows.edges.len())?;
            if change <= goal {
                if let Some(error) = self.radius(goal + self.rounding, tolerance, meter)? {
                    return Ok(Some(error));
                }
                goal /= 16.0;
            } else if change < last_change {
                // The smaller the change, the longer the best moves stay so. If it has grown, they are no guide.
                let enough = (goal / 2.0).max(change * (change / self.widest).sqrt().clamp(0.001, 0.3));
                while sweeps < MOST_SWEEPS && sweep(&self.near_best, &mut self.means) > enough {
                    sweeps += 1;
                    meter.count(self.near_best.edges.len())?;
                }
                last_change = change;
            }
        }
        Ok(None)
    }

    /// A sweep of all moves, which keeps those within `slack` of the best. Returns the largest change.
    #[inline]
    fn sweep_all(&mut self, slack: f64) -> Result<f64, TablebaseError> {
        let Equations { rows, means, near_best, scratch: bests, .. } = self;
        let (Rows { edges: kept, ends }, mut change, mut end) = (near_best, 0.0, 0);
        ends.clear();
        for (state, row) in rows.iter().enumerate() {
            if kept.len() < end + row.len() || bests.len() < row.len() {
                reserve(kept, row.len())?;
                kept.resize(kept.len().max(end + 64 * row.len()), Edge::default());
                bests.resize(bests.len().max(row.len()), 0.0);
            }
            let mut roll = 0;
            let mean = average_of_best::<true>(row, means, |edge, best| {
                bests[roll] = best;
                roll += usize::from(edge.weight > 0);
            });
            // Every edge is written down, and only a good one is kept: a branch here could not be predicted.
            roll = 0;
            for &edge in row {
                kept[end] = Edge { weight: 0, ..edge };
                end += usize::from(edge.for_chooser(means[edge.state()]) >= bests[roll] - slack);
                kept[end.saturating_sub(1)].weight |= edge.weight;
                roll += usize::from(edge.weight > 0);
            }
            ends.push(end);
            change = larger(change, (mean - std::mem::replace(&mut means[state], mean)).abs());
        }
        kept.truncate(end);
        Ok(change)
    }

    /// The largest radius, if they all shrink from `tolerance`. No row is off by more than `residual`.
    #[inline]
    fn radius(&mut self, residual: f64, tolerance: f64, meter: &mut Meter<'_>) -> Result<Option<f64>, TablebaseError> {
        let radii = &mut self.scratch;
        radii.clear();
        radii.resize(self.rows.ends.len(), tolerance);
        radii.resize(self.means.len(), 0.0);
        for _ in 0..USUAL_STAY as u32 {
            let mut largest = 0.0;
            for (state, row) in self.near_best.iter().enumerate() {
                radii[state] = residual + average_of_best::<false>(row, radii, |_, _| {});
                largest = larger(largest, radii[state]);
            }
            meter.count(self.near_best.edges.len())?;
            if largest < tolerance {
                return Ok(Some(largest));
            }
            // The moves that were left out might matter now.
            if largest > 1.5 * tolerance {
                break;
            }
        }
        Ok(None)
    }
}

/// Returns the largest change.
#[inline]
fn sweep(rows: &Rows, means: &mut [f64]) -> f64 {
    let mut change = 0.0;
    for (state, row) in rows.iter().enumerate() {
        let mean = average_of_best::<true>(row, means, |_, _| {});
        change = larger(change, (mean - std::mem::replace(&mut means[state], mean)).abs());
    }
    change
}

/// `f64::max` would also look for NaN.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
