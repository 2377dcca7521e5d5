//! The saved-game format.

use std::fmt;

use super::{Record, VERSION, result};
use crate::{History, Notation, Side, printable};

const LINE_WIDTH: usize = 79;

impl<G: Notation> fmt::Display for Record<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.history.outcome();
        tag(f, "Format", &format!("nply {VERSION}"))?;
        tag(f, "Game", G::NAME)?;
        tag(f, "First", &self.players[0])?;
        tag(f, "Second", &self.players[1])?;
        tag(f, "Position", &self.history.start().position_text())?;
        tag(f, "Result", result::text(outcome))?;
        if let Some(margin) = outcome.and_then(|outcome| outcome.margin(Side::First)) {
            tag(f, "Margin", &format!("{margin:+}"))?;
        }
        let mut column = LINE_WIDTH;
        for item in numbered_moves(&self.history).chain([result::text(outcome).to_owned()]) {
            let fits = column + 1 + item.len() <= LINE_WIDTH;
            column = if fits { column + 1 + item.len() } else { item.len() };
            write!(f, "{}{item}", if fits { ' ' } else { '\n' })?;
        }
        f.write_str("\n\n")
    }
}

fn tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} \"{}\"]", printable(value).replace('\\', "\\\\").replace('"', "\\\""))
}

/// Each move's text, behind a number where the first side's turn begins.
fn numbered_moves<G: Notation>(history: &History<G>) -> impl Iterator<Item = String> {
    let mut number = 0;
    let mut previous = None;
    history.positions().iter().zip(history.moves()).map(move |(position, &mv)| {
        let dots = match (previous.replace(position.turn()), position.turn()) {
            (None | Some(Side::Second), Side::First) => ".",
            (None, Side::Second) => "...",
            _ => return G::move_text(mv),
        };
        number += 1;
        format!("{number}{dots} {}", G::move_text(mv))
    })
}
