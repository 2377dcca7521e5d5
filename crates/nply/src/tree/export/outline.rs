//! The tree as an outline.

use std::io::{self, Write};

use super::listing::Listing;
use crate::printable;

pub(super) fn write(listing: Listing<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", printable(&listing.title()))?;
    // For each ply on the way down, how many children are still to come.
    let mut waiting: Vec<usize> = Vec::new();
    for entry in listing.entries {
        waiting.truncate(entry.ply as usize);
        let mut line = String::new();
        if let Some((siblings, above)) = waiting.split_last_mut() {
            *siblings -= 1;
            line.extend(above.iter().map(|&left| if left > 0 { "│  " } else { "   " }));
            line += if *siblings > 0 { "├─ " } else { "└─ " };
        }
        waiting.push(entry.children);
        let mark = match (entry.is_best, entry.is_pruned) {
            (true, _) => "  [best]",
            (_, true) => "  [pruned]",
            _ => "",
        };
        let (label, position) = (printable(entry.label()), printable(&entry.position));
        writeln!(out, "{line}{label}  {}  {position}{mark}", entry.value)?;
    }
    Ok(())
}
