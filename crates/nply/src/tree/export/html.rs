//! The tree as a page. All of the game's text goes in as JSON, which the script shows only as text.

use std::io::{self, Write};

use super::{Entry, Export, Quoted, cell_symbol, piece_symbol};
use crate::tree::arena::BEST_MOVE;
use crate::{Cell, Notation, Picture, Side};

const BODY: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 2] = [include_str!("board.js"), include_str!("page.js")];

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Game tree</title>"#;

pub(super) fn write<G: Notation>(export: &Export<G>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{HEAD}\n<style>\n{STYLE}</style>\n{BODY}")?;
    let root_picture = export.draw.map(|draw| draw(&export.tree.root));
    writeln!(
        out,
        r#"<script type="application/json" id="data">{{"title":{},"sides":{},"nodes":["#,
        Quoted(&export.title()),
        list(Side::BOTH.map(|side| Quoted(G::side_name(side)))),
    )?;
    for entry in export.entries() {
        let position = entry.node.position();
        let (label, text, value) = (entry.label(), position.position_text(), entry.value.to_string());
        let separator = if entry.id == 0 { "" } else { ",\n" };
        let texts = format!("{},{},{}", Quoted(&label), Quoted(&text), Quoted(&value));
        write!(out, "{separator}[{},{},{texts}", entry.parent.unwrap_or(0), flags(&entry))?;
        if let Some((draw, root_picture)) = export.draw.zip(root_picture.as_ref()) {
            write_picture(out, &draw(position), Some(root_picture).filter(|_| entry.id > 0))?;
        }
        write!(out, "]")?;
    }
    writeln!(out, "]}}</script>\n<script>\n\"use strict\";\n{}</script>\n</html>", SCRIPTS.concat())
}

/// The bits that `page.js` names.
fn flags<G: Notation>(entry: &Entry<'_, G>) -> u8 {
    let (node, position) = (&entry.node, entry.node.position());
    let (second_to_move, over) = (position.turn() == Side::Second, position.outcome().is_some());
    let bits = [node.is_best(), node.is_pruned(), second_to_move, over, node.has(BEST_MOVE)];
    bits.into_iter().enumerate().map(|(place, bit)| u8::from(bit) << place).sum()
}

/// Writes the rows, the counts, the reserves, and the labels unless they are the same as in `root`.
fn write_picture(out: &mut dyn Write, picture: &Picture, root: Option<&Picture>) -> io::Result<()> {
    let reserves = picture.reserves.iter().map(|&(piece, left)| format!(r#"["{}",{left}]"#, piece_symbol(piece)));
    let rows = picture.rows.iter().map(|cells| row(cells));
    write!(out, ",{},{},{}", list(rows), list(picture.counts.iter().flatten()), list(reserves))?;
    if root.is_none_or(|root| root.column_labels != picture.column_labels || root.row_labels != picture.row_labels) {
        for labels in [&picture.column_labels, &picture.row_labels] {
            write!(out, ",{}", list(labels.iter().map(|label| Quoted(label))))?;
        }
    }
    Ok(())
}

/// A string of symbols or, if any cell has text, a list of symbols and `[text]`.
fn row(cells: &[Cell]) -> String {
    let item = |cell| cell_symbol(cell).map_or_else(|text| list([Quoted(text)]), |symbol| format!("\"{symbol}\""));
    match cells.iter().map(cell_symbol).collect::<Result<String, _>>() {
        Ok(symbols) => format!("\"{symbols}\""),
        Err(_) => list(cells.iter().map(item)),
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}
