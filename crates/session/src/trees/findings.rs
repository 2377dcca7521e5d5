//! What the surveys found, a row for each ply.

use std::time::Duration;

use nply::tree::{Estimate, Interval, Ply, Pruning};

/// Which of the optional columns were asked for.
#[derive(Clone, Copy, Default)]
pub struct Columns {
    pub outcomes: bool,
    pub distinct: bool,
    pub symmetry: bool,
    pub pruning: bool,
    pub estimate: bool,
}

/// Each list starts at ply 1, and they may end at different plies.
#[derive(Clone, Default)]
pub struct Report {
    pub columns: Columns,
    pub sides: [&'static str; 2],
    pub node_bytes: f64,
    pub plies: Vec<Ply>,
    pub distinct: Vec<u64>,
    pub pruning: Vec<Pruning>,
    pub estimates: Vec<Estimate>,
    /// The memory of the tree, if it was built.
    pub bytes: Option<usize>,
    pub elapsed: Duration,
}

/// All that is known about one ply.
#[derive(Clone, Default)]
pub struct Row {
    pub ply: usize,
    pub count: Option<Ply>,
    /// The nodes, counted or else estimated.
    pub size: f64,
    /// The size over that of the ply above.
    pub branching: f64,
    pub distinct: Option<u64>,
    pub pruning: Option<Pruning>,
    pub estimate: Option<Estimate>,
}

impl Row {
    /// The visits of minimax, alpha-beta and the engine, each with its effective branching factor.
    pub fn searches(&self) -> [Option<(u64, f64)>; 3] {
        let Some(row) = self.pruning else { return [None; 3] };
        [row.minimax, row.alphabeta, row.pvs].map(|nodes| Some((nodes, row.branching_factor(nodes))))
    }

    /// The wins of each side, and the draws.
    pub fn outcomes(&self) -> [Option<u64>; 3] {
        let Some(outcomes) = self.count.and_then(|count| count.outcomes) else { return [None; 3] };
        [outcomes.first_wins, outcomes.second_wins, outcomes.draws].map(Some)
    }
}

impl Report {
    pub fn new(columns: Columns, sides: [&'static str; 2], node_bytes: usize) -> Report {
        Report { columns, sides, node_bytes: node_bytes as f64, ..Report::default() }
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut above = 1.0;
        let row = |index: usize| {
            let (count, estimate) = (self.plies.get(index).copied(), self.estimates.get(index).copied());
            let size = count.map(|count| count.nodes as f64).or(estimate.map(|estimate| estimate.nodes.mean));
            let size = size.unwrap_or(f64::NAN);
            let (distinct, pruning) = (self.distinct.get(index).copied(), self.pruning.get(index).copied());
            let branching = size / std::mem::replace(&mut above, size);
            Row { ply: index + 1, count, size, branching, distinct, pruning, estimate }
        };
        (0..self.plies.len().max(self.estimates.len()).max(self.distinct.len())).map(row).collect()
    }

    /// The nodes down to the `last` ply: the plies that were counted as they are, and the others as estimated.
    pub fn best_total(&self, last: &Estimate) -> Interval {
        let mut total = last.total;
        if let Some(counted) = self.plies.last() {
            let estimated = self.estimates.get(self.plies.len() - 1).unwrap_or(last).total.mean;
            let corrected = |nodes: f64| (nodes - estimated).max(0.0) + counted.total as f64;
            [total.mean, total.low, total.high] = [total.mean, total.low, total.high].map(corrected);
        }
        total
    }

    /// About how much memory building the tree to the ply of `estimate` takes.
    pub fn bytes_to_build(&self, estimate: &Estimate) -> f64 {
        (estimate.total.mean + 1.0) * self.node_bytes
    }
}
