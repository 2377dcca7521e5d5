//! The tree as a page. All of the game's text goes in as JSON, which the script shows only as text.

use std::io::{self, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::listing::{Entry, Listing, cell_symbol, piece_symbol};
use super::safe_json::{self, Stream};
use crate::{Cell, Picture, Side, Spot};

const BODY: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 2] = [include_str!("board.js"), include_str!("page.js")];

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Game tree</title>"#;

#[derive(Serialize)]
struct Data<'a> {
    title: String,
    sides: [&'static str; 2],
    nodes: Stream<'a, Node>,
}

/// A node as a list, with its fields in the places that `page.js` names. Keys would double the page.
struct Node {
    entry: Entry,
    /// A board's labels are left out where they are the root's, and no decisive cells follow them.
    has_own_labels: bool,
}

/// A string of symbols or, if any cell has text, a list of symbols and `[text]`.
#[derive(Serialize)]
#[serde(untagged)]
enum Row<'a> {
    Symbols(String),
    Cells(Vec<Item<'a>>),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Item<'a> {
    Symbol(char),
    Text([&'a str; 1]),
}

pub(super) fn write(listing: Listing<'_>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{HEAD}\n<style>\n{STYLE}</style>\n{BODY}<script type=\"application/json\" id=\"data\">")?;
    let (title, mut root) = (listing.title(), None::<Picture>);
    let nodes = listing.entries.map(move |entry| {
        let has_own_labels = entry.picture.as_ref().is_some_and(|picture| {
            let root = root.get_or_insert_with(|| picture.clone());
            entry.id == 0
                || !picture.decisive.is_empty()
                || root.column_labels != picture.column_labels
                || root.row_labels != picture.row_labels
        });
        Node { entry, has_own_labels }
    });
    safe_json::write(out, &Data { title, sides: listing.sides, nodes: Stream::new(nodes) })?;
    writeln!(out, "</script>\n<script>\n\"use strict\";\n{}</script>\n</html>", SCRIPTS.concat())
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (entry, mut list) = (&self.entry, serializer.serialize_seq(None)?);
        list.serialize_element(&entry.parent.unwrap_or(0))?;
        list.serialize_element(&flags(entry))?;
        for text in [entry.label(), &entry.position, &entry.value.to_string()] {
            list.serialize_element(text)?;
        }
        if let Some(picture) = &entry.picture {
            let reserves = picture.reserves.iter().map(|&(piece, left)| (piece_symbol(piece), left));
            list.serialize_element(&Vec::from_iter(picture.rows.iter().map(|cells| row(cells))))?;
            list.serialize_element(picture.counts.as_slice().as_flattened())?;
            list.serialize_element(&Vec::from_iter(reserves))?;
            if self.has_own_labels {
                list.serialize_element(&picture.column_labels)?;
                list.serialize_element(&picture.row_labels)?;
                list.serialize_element(&Vec::from_iter(picture.decisive.iter().filter_map(|&spot| cell(spot))))?;
            }
            if entry.id == 0 {
                list.serialize_element(&format!("{:?}", picture.tiling).to_lowercase())?;
                let names = picture.names.iter().filter_map(|(spot, name)| Some((cell(*spot)?, name)));
                list.serialize_element(&Vec::from_iter(names))?;
            }
        }
        list.end()
    }
}

/// The bits that `page.js` names.
fn flags(entry: &Entry) -> u8 {
    let bits = [entry.is_best, entry.is_pruned, entry.turn == Side::Second, entry.is_over, entry.is_best_move];
    bits.into_iter().enumerate().map(|(place, bit)| u8::from(bit) << place).sum()
}

fn cell(spot: Spot) -> Option<[usize; 2]> {
    if let Spot::Cell { column, row } = spot { Some([column, row]) } else { None }
}

fn row(cells: &[Cell]) -> Row<'_> {
    let item = |cell| cell_symbol(cell).map_or_else(|text| Item::Text([text]), Item::Symbol);
    match cells.iter().map(cell_symbol).collect() {
        Ok(symbols) => Row::Symbols(symbols),
        Err(_) => Row::Cells(cells.iter().map(item).collect()),
    }
}
