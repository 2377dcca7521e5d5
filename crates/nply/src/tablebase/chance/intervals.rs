//! Interval iteration, for a part in which play can go on for ever, or nearly so.
//!
//! Each state has a *ceiling* for each side: the most that the side can expect there. Sweeps lower them, and one
//! side's ceiling is the other's floor. Where play can circle, ceilings hold each other up, though endless play is a
//! draw. *Deflation* mends that: a side expects no more than a draw, or the best that it can force its way out to.

use super::equations::{Equations, Meter};
use super::row::{Edge, Rows};
use crate::tablebase::error::TablebaseError;

/// The sweeps between two deflations.
const STRIDE: usize = 16;
/// It gives up with the bound that it has once it has made so many sweeps and looked at so many edges.
const MOST_SWEEPS: usize = 20_000;
const MOST_EDGES: usize = 1 << 28;

/// For the side to move, and for the other.
type Ceilings = [f64; 2];

impl Equations {
    /// Narrows the intervals to `tolerance` either way if it can, and returns the bound on the error of their middles.
    #[inline]
    pub(super) fn close_in(&mut self, tolerance: f64, meter: &mut Meter<'_>) -> Result<f64, TablebaseError> {
        let (size, edges) = (self.rows.ends.len(), self.rows.edges.len());
        let mut ceilings: Vec<Ceilings> = self.means.iter().map(|&exit| [exit, -exit]).collect();
        ceilings[..size].fill([self.widest; 2]);
        let (mut error, mut deflated) = (self.widest, Vec::new());
        for _ in 0..MOST_SWEEPS.max(MOST_EDGES / edges) / STRIDE {
            let mut has_fallen = deflate(&self.rows, &mut ceilings, &mut deflated, meter)?;
            for _ in 0..STRIDE {
                has_fallen |= sweep(&self.rows, &mut ceilings, self.rounding);
                meter.count(edges)?;
            }
            error = ceilings[..size].iter().map(|[own, other]| (own + other) / 2.0).fold(0.0, f64::max);
            if error <= tolerance || !has_fallen {
                break;
            }
        }
        self.means.iter_mut().zip(&ceilings[..size]).for_each(|(mean, [own, other])| *mean = (own - other) / 2.0);
        Ok(error + self.rounding)
    }
}

/// For each roll of `row`, its weight and the ceiling of `side` after the chooser's best move.
#[inline(always)]
fn after_rolls(row: &[Edge], side: usize, ceilings: &[Ceilings]) -> impl Iterator<Item = (f64, f64)> {
    row.split_inclusive(|edge| edge.weight > 0).map(move |moves| {
        let last = moves[moves.len() - 1];
        let waits = (side == 1) != last.roll_flips();
        let after = moves.iter().map(|edge| ceilings[edge.state()][usize::from(waits != edge.flips())]);
        (f64::from(last.weight), if waits { after.fold(f64::MAX, f64::min) } else { after.fold(f64::MIN, f64::max) })
    })
}

/// Says whether any ceiling has fallen.
#[inline]
fn sweep(rows: &Rows, ceilings: &mut [Ceilings], rounding: f64) -> bool {
    let mut has_fallen = false;
    for (state, row) in rows.iter().enumerate() {
        for side in 0..2 {
            let add = |(sum, total), (weight, ceiling)| (sum + weight * ceiling, total + weight);
            let (sum, total) = after_rolls(row, side, ceilings).fold((0.0, 0.0), add);
            let (old, new) = (ceilings[state][side], sum / total + rounding);
            (ceilings[state][side], has_fallen) = (new.min(old), has_fallen || new < old);
        }
    }
    has_fallen
}

/// Raises `deflated` from a draw to what each side could reach if it also chose the rolls, and makes those the
/// ceilings. Says whether any has fallen.
#[inline]
fn deflate(
    rows: &Rows,
    ceilings: &mut Vec<Ceilings>,
    deflated: &mut Vec<Ceilings>,
    meter: &mut Meter<'_>,
) -> Result<bool, TablebaseError> {
    deflated.clone_from(ceilings);
    deflated[..rows.ends.len()].iter_mut().flatten().for_each(|ceiling| *ceiling = ceiling.min(0.0));
    let mut has_risen = true;
    while std::mem::take(&mut has_risen) {
        for (state, row) in rows.iter().enumerate() {
            for side in 0..2 {
                let luckiest = after_rolls(row, side, deflated).map(|(_, ceiling)| ceiling).fold(f64::MIN, f64::max);
                let (old, new) = (deflated[state][side], luckiest.min(ceilings[state][side]));
                (deflated[state][side], has_risen) = (new.max(old), has_risen || new > old);
            }
        }
        meter.count(rows.edges.len())?;
    }
    std::mem::swap(ceilings, deflated);
    Ok(ceilings != deflated)
}
