//! The tree as data. The list is flat, because parsers refuse deep nesting.

use std::io::{self, Write};

use super::{Export, Quoted};
use crate::Notation;

pub(super) fn write<G: Notation>(export: &Export<G>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"game":{},"depth":{},"nodes":["#, Quoted(G::NAME), export.tree.plies.len())?;
    let mut best_line = Vec::new();
    for entry in export.entries() {
        let (node, position) = (&entry.node, entry.node.position());
        let mv = node.mv().map(|mv| Quoted(&G::move_text(mv)).to_string());
        write!(
            out,
            r#"{}{{"id":{},"parent":{},"ply":{},"move":{},"position":{},"turn":"{}","#,
            if entry.id == 0 { "" } else { "," },
            entry.id,
            entry.parent.map(|parent| parent.to_string()).as_deref().unwrap_or("null"),
            node.ply(),
            mv.as_deref().unwrap_or("null"),
            Quoted(&position.position_text()),
            ["first", "second"][position.turn().index()],
        )?;
        write!(
            out,
            r#""value":{},"score":{},"proven":{},"is_best":{},"pruned":{}}}"#,
            entry.value.value().to_f64(),
            entry.score.value().to_f64(),
            entry.score.is_proven(),
            node.is_best(),
            node.is_pruned(),
        )?;
        best_line.extend(mv.filter(|_| node.is_best()));
    }
    writeln!(out, r#"],"line":[{}]}}"#, best_line.join(","))
}
