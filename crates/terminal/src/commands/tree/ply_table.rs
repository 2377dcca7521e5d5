//! The report as a table for people.

use anyhow::Result;
use nply::tree::Estimate;
use nply_session::trees::{Report, Row};
use nply_session::words;

use super::phrases;
use crate::interrupt;
use crate::output::{self, TextTable};

/// The width of the longest bar, in characters.
const BAR: f64 = 20.0;

pub(super) fn print(report: &Report) -> Result<()> {
    let rows = report.rows();
    let largest = rows.iter().map(|row| row.size).fold(1.0, f64::max);
    let headings: Vec<String> = cells(report, &Row::default(), largest).into_iter().map(|cell| cell.0).collect();
    let mut table = TextTable::new(headings.iter().map(String::as_str));
    for row in &rows {
        table.row(cells(report, row, largest).into_iter().map(|cell| cell.1.unwrap_or_default()));
    }
    table.print()?;
    output::line("")?;
    summary(report, &rows).iter().try_for_each(|line| output::line(line))
}

/// Each column's heading, with its text in `row`.
fn cells(report: &Report, row: &Row, largest: f64) -> Vec<(String, Option<String>)> {
    let mut cells = Vec::new();
    let mut put = |heading: &str, text: Option<String>| cells.push((heading.to_owned(), text));
    put("ply", Some(row.ply.to_string()));
    put("nodes", row.count.map(|count| words::count(count.nodes)));
    put("total", row.count.map(|count| words::count(count.total)));
    put("branching", row.branching.is_finite().then(|| format!("{:.2}", row.branching)));
    if report.columns.distinct {
        put(if report.columns.symmetry { "up to symmetry" } else { "distinct" }, row.distinct.map(words::count));
    }
    if report.columns.outcomes {
        let [first, second] = report.sides.map(|side| format!("{side} wins"));
        for (heading, games) in [&first, &second, "draws"].into_iter().zip(row.outcomes()) {
            put(heading, games.map(words::count));
        }
    }
    if report.columns.pruning {
        for (heading, search) in ["minimax", "alpha-beta", "pvs"].into_iter().zip(row.searches()) {
            put(heading, search.map(|(nodes, _)| words::count(nodes)));
            put("ebf", search.map(|(_, factor)| format!("{factor:.2}")));
        }
    }
    if report.columns.estimate {
        put("estimate", row.estimate.map(|estimate| phrases::number(estimate.nodes.mean)));
        put("99% interval", row.estimate.map(|estimate| phrases::interval(estimate.nodes)));
        put("to build", row.estimate.map(|estimate| words::size(report.bytes_to_build(&estimate))));
    }
    put("<log scale", Some(bar(row.size, largest)));
    cells
}

/// A bar whose length goes with the logarithm of `size`, to an eighth of a character.
fn bar(size: f64, largest: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((8.0 * BAR * size.ln() / largest.max(2.0).ln()).round() as usize).max(1);
    if size.is_nan() { String::new() } else { "█".repeat(eighths / 8) + PARTS[eighths % 8] }
}

fn summary(report: &Report, rows: &[Row]) -> Vec<String> {
    let time = words::time(report.elapsed);
    let total = report.plies.last().map_or(0, |ply| ply.total);
    let nodes = words::counted(total, "node");
    let mut lines = vec![match report.bytes {
        Some(bytes) => {
            format!("{nodes} built in {time}; memory {}, {} bytes a node", words::size(bytes as f64), report.node_bytes)
        }
        None => format!("{nodes} counted in {time}"),
    }];
    if rows.is_empty() && !interrupt::happened() {
        lines.push("There is no ply to count: the game is over, or the depth is 0".to_owned());
    }
    if let Some(last) = report.estimates.last() {
        let whole = report.best_total(last);
        let memory = words::size((whole.mean + 1.0) * report.node_bytes);
        let nodes = if report.plies.len() >= report.estimates.len() {
            format!("Exactly {nodes} to ply {}", report.plies.len())
        } else {
            format!("About {} nodes to ply {} ({})", phrases::number(whole.mean), last.ply, phrases::interval(whole))
        };
        lines.push(format!("{nodes}; building them would take {memory}"));
        if last.total.mean > Estimate::CEILING {
            lines.push(format!("The estimate ends here, past {:e} nodes", Estimate::CEILING));
        }
    }
    if report.columns.pruning {
        lines.push("Visits include the root; ebf is the effective branching factor".to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::bar;

    #[test]
    fn bars_grow_with_the_logarithm() {
        let lengths = [1.0, 10.0, 100.0, 10_000.0].map(|size| bar(size, 10_000.0).chars().count());
        assert_eq!(lengths, [1, 5, 10, 20]);
    }
}
