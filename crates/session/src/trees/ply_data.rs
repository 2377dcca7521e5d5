//! What the surveys found, as data for programs. The keys are a promise.

use nply::tree::Interval;
use serde::Serialize;

use super::findings::{Report, Row};
use crate::answers::Number;

#[derive(Serialize)]
pub struct TreeData {
    pub plies: Vec<PlyData>,
    seconds: f64,
    bytes: Option<usize>,
}

/// A group of keys is there only if its column was asked for.
#[derive(Serialize)]
pub struct PlyData {
    ply: usize,
    nodes: Option<u64>,
    total: Option<u64>,
    branching: f64,
    distinct: Option<u64>,
    #[serde(flatten)]
    outcomes: Option<Outcomes>,
    #[serde(flatten)]
    visits: Option<Visits>,
    #[serde(flatten)]
    estimates: Option<Estimates>,
}

#[derive(Serialize)]
struct Outcomes {
    first_wins: Option<u64>,
    second_wins: Option<u64>,
    draws: Option<u64>,
}

#[derive(Serialize)]
struct Visits {
    minimax: Option<u64>,
    minimax_branching: Option<f64>,
    alphabeta: Option<u64>,
    alphabeta_branching: Option<f64>,
    pvs: Option<u64>,
    pvs_branching: Option<f64>,
}

#[derive(Serialize)]
struct Estimates {
    estimate: Option<Number>,
    estimate_low: Option<Number>,
    estimate_high: Option<Number>,
    estimate_total: Option<Number>,
    estimate_total_low: Option<Number>,
    estimate_total_high: Option<Number>,
    estimate_bytes: Option<Number>,
}

impl TreeData {
    pub fn new(report: &Report) -> TreeData {
        let plies = report.rows().iter().map(|row| PlyData::new(report, row)).collect();
        TreeData { plies, seconds: report.elapsed.as_secs_f64(), bytes: report.bytes }
    }
}

impl PlyData {
    pub fn new(report: &Report, row: &Row) -> PlyData {
        let [first_wins, second_wins, draws] = row.outcomes();
        PlyData {
            ply: row.ply,
            nodes: row.count.map(|count| count.nodes),
            total: row.count.map(|count| count.total),
            branching: rounded(row.branching),
            distinct: row.distinct,
            outcomes: report.columns.outcomes.then_some(Outcomes { first_wins, second_wins, draws }),
            visits: report.columns.pruning.then(|| Visits::new(row)),
            estimates: report.columns.estimate.then(|| Estimates::new(report, row)),
        }
    }
}

impl Visits {
    fn new(row: &Row) -> Visits {
        let [(minimax, minimax_branching), (alphabeta, alphabeta_branching), (pvs, pvs_branching)] =
            row.searches().map(|search| search.map(|(nodes, factor)| (nodes, rounded(factor))).unzip());
        Visits { minimax, minimax_branching, alphabeta, alphabeta_branching, pvs, pvs_branching }
    }
}

impl Estimates {
    fn new(report: &Report, row: &Row) -> Estimates {
        let ends = |Interval { mean, low, high, .. }| [mean.round(), low.floor(), high.ceil()].map(Number).map(Some);
        let [estimate, estimate_low, estimate_high] = row.estimate.map(|it| ends(it.nodes)).unwrap_or_default();
        let [estimate_total, estimate_total_low, estimate_total_high] =
            row.estimate.map(|it| ends(it.total)).unwrap_or_default();
        Estimates {
            estimate,
            estimate_low,
            estimate_high,
            estimate_total,
            estimate_total_low,
            estimate_total_high,
            estimate_bytes: row.estimate.map(|it| Number(report.bytes_to_build(&it).floor())),
        }
    }
}

fn rounded(factor: f64) -> f64 {
    (factor * 1000.0).round() / 1000.0
}
