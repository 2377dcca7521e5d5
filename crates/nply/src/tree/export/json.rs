//! The tree as data. The list is flat, because parsers refuse deep nesting.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;

use super::listing::{Entry, Listing};
use super::safe_json::{self, Stream};
use super::wording::Wording;
use crate::tree::alpha_beta::Bound;
use crate::{Score, Value};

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
    #[serde(flatten)]
    dice: Option<Dice>,
}

/// What a node has only in a game with dice.
#[derive(Serialize)]
struct Dice {
    /// Whether its children are rolls.
    is_chance: bool,
    /// That of the roll that leads here.
    probability: Option<f64>,
}

pub(super) fn write(listing: Listing<'_>, out: &mut dyn Write) -> io::Result<()> {
    let line = RefCell::new(Vec::new());
    let nodes = listing.entries.map(|entry| {
        if entry.is_best {
            line.borrow_mut().extend(entry.mv.clone());
        }
        node(entry, &listing.wording)
    });
    safe_json::write(
        out,
        &Tree { game: listing.wording.game, depth: listing.wording.depth, nodes: Stream::new(nodes), line: &line },
    )?;
    writeln!(out)
}

fn node(entry: Entry, wording: &Wording<'_>) -> Node {
    let number = |score: Score| score.win_chance().or(score.expected_margin()).unwrap_or(score.value().to_f64());
    let returned =
        |value: Value| if value == entry.value.value() { number(entry.value) } else { wording.number(value) };
    let probability = entry.odds.map(|[some, all]| some as f64 / all as f64);
    Node {
        id: entry.id,
        parent: entry.parent,
        ply: entry.ply,
        mv: entry.mv,
        position: entry.position,
        turn: ["first", "second"][entry.turn.index()],
        value: number(entry.value),
        score: number(entry.score),
        proven: entry.score.is_proven(),
        is_best: entry.is_best,
        pruned: entry.visit.is_none(),
        order: entry.visit.map(|visit| visit.order),
        alpha: entry.visit.and_then(|visit| Some(wording.number(visit.alpha?.value))),
        beta: entry.visit.and_then(|visit| Some(wording.number(visit.beta?.value))),
        returned: entry.visit.map(|visit| returned(visit.returned)),
        bound: entry.visit.map(|visit| visit.bound),
        cut_by: entry.cut_by,
        merged: entry.merged,
        dice: wording.has_chance.then_some(Dice { is_chance: entry.is_chance, probability }),
    }
}
