//! The tree as an outline.

use std::io::{self, Write};

use super::listing::Listing;
use crate::printable;

pub(super) fn write(listing: Listing<'_>, is_traced: bool, out: &mut dyn Write) -> io::Result<()> {
    let Listing { wording, entries, .. } = listing;
    writeln!(out, "{}", printable(&wording.title()))?;
    // For each ply on the way down: how many children are still to come, and why some will be skipped.
    let mut waiting: Vec<(usize, Option<String>)> = Vec::new();
    for entry in entries {
        waiting.truncate(entry.ply as usize);
        let (mut line, mut reason) = (String::new(), None);
        if let Some(((siblings, why), above)) = waiting.split_last_mut() {
            *siblings -= 1;
            line.extend(above.iter().map(|&(left, _)| if left > 0 { "│  " } else { "   " }));
            line += if *siblings > 0 { "├─ " } else { "└─ " };
            reason = why.take_if(|_| entry.visit.is_none());
        }
        waiting.push((entry.children, entry.visit.filter(|_| is_traced).and_then(|visit| wording.reason(&visit))));
        let value = match entry.visit {
            _ if !is_traced => wording.score(entry.value) + "  ",
            Some(it) => format!("#{} ({}) → {}  ", it.order, wording.window(&it).join(", "), wording.returned(&it)),
            None => String::new(),
        };
        let mark = match (entry.visit, entry.is_best) {
            (Some(_), true) => "  [best]",
            (Some(_), false) => "",
            (None, _) => "  [pruned]",
        };
        let mark = if entry.is_chance { format!("  [chance]{mark}") } else { mark.to_owned() };
        let reason = reason.map(|reason| format!("  {}", printable(&reason))).unwrap_or_default();
        writeln!(out, "{line}{}  {value}{}{mark}{reason}", printable(&entry.label()), printable(&entry.position))?;
    }
    Ok(())
}
