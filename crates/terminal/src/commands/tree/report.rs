//! What the surveys found, a row for each ply, and as JSON or CSV.

use std::time::Duration;

use anyhow::Result;
use nply::tree::{Estimate, Interval, Ply, Pruning, Tree};
use nply::{Notation, Side};
use serde_json::{Map, Value as Json, json};

use super::table;
use crate::output::{self, Csv, Format};

/// Which of the optional columns were asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns {
    pub(super) outcomes: bool,
    pub(super) distinct: bool,
    pub(super) symmetry: bool,
    pub(super) pruning: bool,
    pub(super) estimate: bool,
}

/// Each list starts at ply 1, and they may end at different plies.
#[derive(Default)]
pub(super) struct Report {
    pub(super) columns: Columns,
    pub(super) sides: [&'static str; 2],
    pub(super) node_bytes: f64,
    pub(super) plies: Vec<Ply>,
    pub(super) distinct: Vec<u64>,
    pub(super) pruning: Vec<Pruning>,
    pub(super) estimates: Vec<Estimate>,
    /// The memory of the tree, if it was built.
    pub(super) bytes: Option<usize>,
    pub(super) elapsed: Duration,
}

/// All that is known about one ply.
#[derive(Default)]
pub(super) struct Row {
    pub(super) ply: usize,
    pub(super) count: Option<Ply>,
    /// The nodes, counted or else estimated.
    pub(super) size: f64,
    /// The size over that of the ply above.
    pub(super) branching: f64,
    pub(super) distinct: Option<u64>,
    pub(super) pruning: Option<Pruning>,
    pub(super) estimate: Option<Estimate>,
}

impl Row {
    /// The visits of minimax, alpha-beta and the engine, each with its effective branching factor.
    pub(super) fn searches(&self) -> [Option<(u64, f64)>; 3] {
        let Some(row) = self.pruning else { return [None; 3] };
        [row.minimax, row.alphabeta, row.pvs].map(|nodes| Some((nodes, row.branching_factor(nodes))))
    }

    /// The wins of each side, and the draws.
    pub(super) fn outcomes(&self) -> [Option<u64>; 3] {
        let Some(outcomes) = self.count.and_then(|count| count.outcomes) else { return [None; 3] };
        [outcomes.first_wins, outcomes.second_wins, outcomes.draws].map(Some)
    }
}

impl Report {
    pub(super) fn new<G: Notation>(columns: Columns) -> Report {
        let (sides, node_bytes) = (Side::BOTH.map(G::side_name), Tree::<G>::NODE_BYTES as f64);
        Report { columns, sides, node_bytes, ..Report::default() }
    }

    pub(super) fn rows(&self) -> Vec<Row> {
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

    /// About how much memory building the tree to the ply of `estimate` takes.
    pub(super) fn bytes_to_build(&self, estimate: &Estimate) -> f64 {
        (estimate.total.mean + 1.0) * self.node_bytes
    }

    pub(super) fn print(&self, format: Format) -> Result<()> {
        let rows = self.rows();
        let objects = rows.iter().map(|row| Json::Object(self.object(row)));
        match format {
            Format::Table => table::print(self),
            Format::Json => {
                let (plies, seconds) = (objects.collect::<Vec<_>>(), self.elapsed.as_secs_f64());
                output::json(&json!({ "plies": plies, "seconds": seconds, "bytes": self.bytes }))
            }
            Format::Csv if rows.is_empty() => {
                output::line(&self.object(&Row::default()).keys().cloned().collect::<Vec<_>>().join(","))
            }
            Format::Csv => Csv::new().rows(objects),
        }
    }

    fn object(&self, row: &Row) -> Map<String, Json> {
        let mut object = Map::new();
        let mut put = |key: &str, value: Json| object.insert(key.to_owned(), value);
        put("ply", json!(row.ply));
        put("nodes", json!(row.count.map(|count| count.nodes)));
        put("total", json!(row.count.map(|count| count.total)));
        put("branching", rounded(row.branching));
        put("distinct", json!(row.distinct));
        if self.columns.outcomes {
            for (key, games) in ["first_wins", "second_wins", "draws"].into_iter().zip(row.outcomes()) {
                put(key, json!(games));
            }
        }
        if self.columns.pruning {
            for (key, search) in ["minimax", "alphabeta", "pvs"].into_iter().zip(row.searches()) {
                put(key, json!(search.map(|(nodes, _)| nodes)));
                put(&format!("{key}_branching"), json!(search.map(|(_, factor)| rounded(factor))));
            }
        }
        if self.columns.estimate {
            let intervals = [row.estimate.map(|row| row.nodes), row.estimate.map(|row| row.total)];
            for (key, interval) in ["estimate", "estimate_total"].into_iter().zip(intervals) {
                let ends = interval.map(|Interval { mean, low, high, .. }| [mean.round(), low.floor(), high.ceil()]);
                for (index, suffix) in ["", "_low", "_high"].into_iter().enumerate() {
                    put(&format!("{key}{suffix}"), json!(ends.map(|ends| whole(ends[index]))));
                }
            }
            put("estimate_bytes", json!(row.estimate.map(|estimate| whole(self.bytes_to_build(&estimate)))));
        }
        object
    }
}

fn rounded(factor: f64) -> Json {
    json!((factor * 1000.0).round() / 1000.0)
}

/// An integer, wherever every reader of JSON can hold one.
fn whole(number: f64) -> Json {
    if number < 1e15 { json!(number as u64) } else { json!(number) }
}
