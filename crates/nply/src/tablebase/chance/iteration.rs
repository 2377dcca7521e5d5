//! Value iteration within one part, and the proof of its error.
//!
//! A sweep replaces each mean by the average of its best moves, in place (Gauss-Seidel). Once the means
//! change little, most moves are too far behind to become best, and the sweeps leave them out.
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
/// Moves are left out once a sweep changes less than this share of the widest mean,
const SETTLING: f64 = 3e-4;
/// if the means could change so many times as much again without making them best.
const LEEWAY: f64 = 4.0;
/// After so many sweeps, play is taken to go round in circles.
const MOST_SWEEPS: u32 = 2000;

impl Equations {
    /// Returns the bound on the error, or `None` if it cannot prove one within `tolerance`.
    #[inline]
    pub(super) fn iterate(&mut self, tolerance: f64, meter: &mut Meter<'_>) -> Result<Option<f64>, TablebaseError> {
        let (mut goal, mut change) = (tolerance / USUAL_STAY, self.widest);
        // How far the means may still move before a move that was left out could be best.
        let mut leeway = 0.0;
        for _ in 0..MOST_SWEEPS {
            let is_settling = change < SETTLING * self.widest;
            if is_settling && leeway <= 0.0 {
                leeway = LEEWAY * change.max(goal);
                self.keep_near_best(2.0 * leeway + 3.0 * tolerance)?;
            }
            let rows = if leeway > 0.0 { &self.near_best } else { &self.rows };
            change = sweep(rows, &mut self.means);
            leeway -= change;
            meter.count(rows.edges.len())?;
            if change <= goal && leeway > 0.0 {
                if let Some(error) = self.radius(goal + self.rounding, tolerance, meter)? {
                    return Ok(Some(error));
                }
                // Moves that are not quite best may make the game seem longer than it is.
                (goal, leeway) = (goal / 16.0, 0.0);
            }
            if goal < self.rounding {
                break;
            }
        }
        Ok(None)
    }

    /// Chooses the moves that are within `slack` of the best for their roll.
    #[inline]
    fn keep_near_best(&mut self, slack: f64) -> Result<(), TablebaseError> {
        let (Rows { edges: kept, ends }, means) = (&mut self.near_best, &self.means[..]);
        kept.clear();
        ends.clear();
        for row in self.rows.iter() {
            reserve(kept, row.len())?;
            for moves in row.split_inclusive(|edge| edge.weight > 0) {
                let seen = |edge: &Edge| edge.for_chooser(means[edge.state()]);
                let least = moves.iter().map(seen).fold(f64::MIN, larger) - slack;
                kept.extend(moves.iter().filter(|edge| seen(edge) >= least).map(|&edge| Edge { weight: 0, ..edge }));
                kept.last_mut().zip(moves.last()).into_iter().for_each(|(kept, last)| kept.weight = last.weight);
            }
            ends.push(kept.len());
        }
        Ok(())
    }

    /// The largest radius, if they all shrink from `tolerance`. No row is off by more than `residual`.
    #[inline]
    fn radius(&mut self, residual: f64, tolerance: f64, meter: &mut Meter<'_>) -> Result<Option<f64>, TablebaseError> {
        let radii = &mut self.radii;
        radii.clear();
        radii.resize(self.rows.ends.len(), tolerance);
        radii.resize(self.means.len(), 0.0);
        for _ in 0..USUAL_STAY as u32 {
            let mut largest = 0.0;
            for (state, row) in self.near_best.iter().enumerate() {
                radii[state] = residual + average_of_best::<false>(row, radii);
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
        let mean = average_of_best::<true>(row, means);
        change = larger(change, (mean - std::mem::replace(&mut means[state], mean)).abs());
    }
    change
}

/// `f64::max` would also look for NaN.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
