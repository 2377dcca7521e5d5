//! The tree as data. The list is flat, because parsers refuse deep nesting.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;

use super::listing::{Entry, Listing};
use super::safe_json::{self, Stream};
use crate::tree::alpha_beta::Bound;

#[derive(Serialize)]
struct Tree<'a> {
    game: &'static str,
    depth: usize,
    nodes: Stream<'a, Node>,
    /// The best line, which is gathered while the nodes are written.
    line: &'a RefCell<Vec<String>>,
}

#[derive(Serialize)]
struct Node {
    id: usize,
    parent: Option<usize>,
    ply: u32,
    #[serde(rename = "move")]
    mv: Option<String>,
    position: String,
    turn: &'static str,
    value: f64,
    score: f64,
    proven: bool,
    is_best: bool,
    pruned: bool,
    order: Option<usize>,
    alpha: Option<f64>,
    beta: Option<f64>,
    returned: Option<f64>,
    bound: Option<Bound>,
    cut_by: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    merged: Vec<String>,
}

pub(super) fn write(listing: Listing<'_>, out: &mut dyn Write) -> io::Result<()> {
    let line = RefCell::new(Vec::new());
    let nodes = listing.entries.map(|entry| {
        if entry.is_best {
            line.borrow_mut().extend(entry.mv.clone());
        }
        node(entry)
    });
    safe_json::write(
        out,
        &Tree { game: listing.wording.game, depth: listing.wording.depth, nodes: Stream::new(nodes), line: &line },
    )?;
    writeln!(out)
}

fn node(entry: Entry) -> Node {
    Node {
        id: entry.id,
        parent: entry.parent,
        ply: entry.ply,
        mv: entry.mv,
        position: entry.position,
        turn: ["first", "second"][entry.turn.index()],
        value: entry.value.value().to_f64(),
        score: entry.score.value().to_f64(),
        proven: entry.score.is_proven(),
        is_best: entry.is_best,
        pruned: entry.visit.is_none(),
        order: entry.visit.map(|visit| visit.order),
        alpha: entry.visit.and_then(|visit| Some(visit.alpha?.value.to_f64())),
        beta: entry.visit.and_then(|visit| Some(visit.beta?.value.to_f64())),
        returned: entry.visit.map(|visit| visit.returned.to_f64()),
        bound: entry.visit.map(|visit| visit.bound),
        cut_by: entry.cut_by,
        merged: entry.merged,
    }
}
