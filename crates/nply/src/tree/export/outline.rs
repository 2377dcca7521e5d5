//! The tree as an outline.

use std::io::{self, Write};

use super::Export;
use crate::{Notation, printable};

pub(super) fn write<G: Notation>(export: &Export<G>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", printable(&export.title()))?;
    // For each ply on the way down, how many children are still to come.
    let mut waiting: Vec<usize> = Vec::new();
    for entry in export.entries() {
        waiting.truncate(entry.node.ply() as usize);
        let mut line = String::new();
        if let Some((siblings, above)) = waiting.split_last_mut() {
            *siblings -= 1;
            line.extend(above.iter().map(|&left| if left > 0 { "│  " } else { "   " }));
            line += if *siblings > 0 { "├─ " } else { "└─ " };
        }
        waiting.push(entry.node.children().len());
        let mark = match (entry.node.is_best(), entry.node.is_pruned()) {
            (true, _) => "  [best]",
            (_, true) => "  [pruned]",
            _ => "",
        };
        let (label, position) = (printable(&entry.label()), printable(&entry.node.position().position_text()));
        writeln!(out, "{line}{label}  {}  {position}{mark}", entry.value)?;
    }
    Ok(())
}
