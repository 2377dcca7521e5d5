//! One part on its own: a row for each of its states, in which all that lies outside is a known number.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::parts::{Part, Parts};
use super::row::{Edge, Rows, average_of_best};
use super::states::States;
use crate::tablebase::error::TablebaseError;
use crate::tablebase::task::reserve;

/// Counts the edges that are looked at, and reports now and then.
pub(super) struct Meter<'a> {
    report: &'a (dyn Fn() -> Result<(), TablebaseError> + Sync),
    edges: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new(report: &'a (dyn Fn() -> Result<(), TablebaseError> + Sync)) -> Meter<'a> {
        Meter { report, edges: 0 }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, edges: usize) -> Result<(), TablebaseError> {
        self.edges += edges;
        if self.edges < 1 << 16 {
            return Ok(());
        }
        self.edges = 0;
        (self.report)()
    }
}

/// Its memory serves one part after another.
#[derive(Default)]
pub(super) struct Equations {
    pub(super) rows: Rows,
    /// Those of the states, and then those of the *exits*: for each roll, its best move that leaves the part.
    pub(super) means: Vec<f64>,
    /// The same rows with only the moves that are nearly best.
    pub(super) near_best: Rows,
    /// The widest of the exits, and at least 1. No state's mean is wider.
    pub(super) widest: f64,
    /// The most that floating point loses in one row.
    pub(super) rounding: f64,
    /// Whether some move stays within the part.
    is_circling: bool,
    pub(super) radii: Vec<f64>,
    row: Vec<Edge>,
}

impl Equations {
    /// Takes on `part`, given the `means` of all those below it.
    pub(super) fn load<S: States>(
        &mut self,
        states: &S,
        parts: &Parts,
        part: &Part,
        means: &[AtomicU64],
        meter: &mut Meter<'_>,
    ) -> Result<(), TablebaseError> {
        let (first, size, ranks) = (part.ranks.start as usize, part.ranks.len(), &*parts.ranks);
        let (Rows { edges, ends }, mut longest) = (&mut self.rows, 0);
        edges.clear();
        ends.clear();
        self.means.clear();
        self.means.resize(size, 0.0);
        for &state in &parts.order[first..first + size] {
            states.row(state, &mut self.row)?;
            reserve(edges, self.row.len())?;
            let mut exit = f64::MIN;
            for &edge in &self.row {
                let rank = || ranks[edge.state()].load(Relaxed) as usize - 1;
                match edge.final_mean() {
                    None if rank().wrapping_sub(first) < size => {
                        edges.push(Edge::new((rank() - first) as u32, edge.flips(), edge.roll_flips()));
                    }
                    end => {
                        let mean = end.unwrap_or_else(|| f64::from_bits(means[rank()].load(Relaxed)));
                        exit = exit.max(edge.for_chooser(mean));
                    }
                }
                if edge.weight > 0 && exit > f64::MIN {
                    edges.push(Edge::new(self.means.len() as u32, false, edge.roll_flips()));
                    self.means.push(std::mem::replace(&mut exit, f64::MIN));
                }
                // An exit that is not the last of its roll has added no edge, and has no weight to add either.
                edges.last_mut().into_iter().for_each(|last| last.weight |= edge.weight);
            }
            ends.push(edges.len());
            longest = longest.max(self.row.len());
            meter.count(8 * self.row.len())?;
        }
        self.is_circling = edges.len() > self.means.len() - size;
        self.widest = self.means[size..].iter().fold(1.0, |widest, mean| mean.abs().max(widest));
        self.rounding = (longest + 2) as f64 * f64::EPSILON * self.widest;
        Ok(())
    }

    /// Finds the states' means, to within `tolerance` of the widest if it can. Returns the bound on their error.
    #[inline]
    pub(super) fn solve(&mut self, tolerance: f64, meter: &mut Meter<'_>) -> Result<f64, TablebaseError> {
        if !self.is_circling {
            self.means[0] = average_of_best::<true>(&self.rows.edges, &self.means);
            return Ok(self.rounding);
        }
        match self.iterate(tolerance * self.widest, meter)? {
            Some(error) => Ok(error),
            None => self.close_in(tolerance * self.widest, meter),
        }
    }
}
