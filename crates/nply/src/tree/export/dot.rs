//! The tree as a graph for Graphviz.

use std::io::{self, Write};

use super::listing::Listing;
use crate::board::cell_symbol;
use crate::{Cell, Picture, Tiling, printable};

const DEFAULTS: &str = r##"  graph [fontname="sans-serif", labelloc=t, ordering=out, nodesep=0.15, ranksep=0.5];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#57606a", fontname="monospace", fontsize=10];
  edge [arrowhead=none, color="#57606a"];"##;

/// The attributes of a node, and of the edge that leads to it.
type Look = (&'static str, &'static str);

const PLAIN: Look = (r#"class="visited""#, "");
const BEST: Look =
    (r##"class="best", color="#b35900", fillcolor="#fff1dc", penwidth=2"##, r##" [color="#b35900", penwidth=3]"##);
const PRUNED: Look = (
    r##"class="pruned", style="rounded,dashed", color="#9aa3ad", fontcolor="#808a94""##,
    r##" [color="#9aa3ad", style=dashed]"##,
);

pub(super) fn write(listing: Listing<'_>, is_traced: bool, out: &mut dyn Write) -> io::Result<()> {
    let Listing { wording, entries, .. } = listing;
    writeln!(out, "digraph tree {{\n{DEFAULTS}")?;
    let last = if wording.has_chance { "oval: the average over a roll" } else { "distances count from the root" };
    let legend = format!("bold: the best line; dashed: skipped by alpha-beta; {last}");
    writeln!(out, "  label={};", quoted_lines(&[wording.title(), legend]))?;
    for entry in entries {
        let mut lines = vec![entry.label()];
        lines.extend(entry.picture.as_ref().map_or_else(|| vec![entry.position.clone()], board_lines));
        match entry.visit {
            _ if !is_traced => lines.push(wording.score(entry.value)),
            Some(visit) => {
                lines[0] = format!("#{} {}", visit.order, lines[0]);
                lines.extend(wording.window(&visit).into_iter().chain([wording.returned(&visit)]));
                lines.extend(visit.cutoff.map(|cutoff| format!("cut by {}", (wording.mention)(cutoff.cause).mv)));
            }
            None => {}
        }
        let (node, edge) = match (entry.visit, entry.is_best) {
            (Some(_), true) => BEST,
            (Some(_), false) => PLAIN,
            (None, _) => PRUNED,
        };
        // Graphviz reads a tooltip's escapes twice.
        let tooltip = escape(&printable(&entry.position)).replace("\\\\", "\\\\\\\\");
        let shape = if entry.is_chance { ", shape=ellipse" } else { "" };
        writeln!(out, r#"  n{} [label={}, tooltip="{tooltip}", {node}{shape}];"#, entry.id, quoted_lines(&lines))?;
        if let Some(parent) = entry.parent {
            writeln!(out, "  n{parent} -> n{}{edge};", entry.id)?;
        }
    }
    writeln!(out, "}}")
}

/// The rows of a board, with every cell as wide as the widest.
fn board_lines(picture: &Picture) -> Vec<String> {
    let text = |cell: &Cell| cell_symbol(cell).map_or_else(str::to_owned, String::from);
    let width = picture.rows.iter().flatten().map(|cell| text(cell).chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<Cell>| row.iter().map(|cell| format!("{:>width$}", text(cell))).collect::<Vec<_>>().join(" ");
    // Graphviz centres each line, so a slanting board is padded on both sides.
    let pad =
        |rows: usize| "\u{a0}".repeat(if picture.tiling == Tiling::Hexagons { rows * (width + 1) / 2 } else { 0 });
    let rows = picture.rows.iter().enumerate();
    rows.map(|(index, row)| pad(index) + &line(row) + &pad(picture.rows.len() - 1 - index)).collect()
}

fn quoted_lines(lines: &[String]) -> String {
    format!("\"{}\"", lines.iter().map(|line| escape(&printable(line))).collect::<Vec<_>>().join("\\n"))
}

/// In a label, Graphviz would expand `\N` and its like, and entities such as `&lt;`.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
