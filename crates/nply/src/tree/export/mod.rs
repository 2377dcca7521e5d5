//! A built tree as text, a graph, data, a picture or a page.

mod dot;
mod html;
mod json;
mod lister;
mod listing;
pub(super) mod lone_board;
mod miniature;
mod outline;
mod placing;
mod safe_json;
mod svg;
mod wording;

use std::io::{self, Write};

use super::Tree;
use super::alpha_beta::MoveOrder;
use crate::{Drawing, Error, Notation, Picture};
use lister::Lister;

/// Writes a [`Tree`] with each node's move, position and backed-up value, and
/// marks the best line and the branches that alpha-beta skips.
///
/// Values are all for the side to move at the root, and distances count from
/// the root, so every node of the best line shows the same one. Whatever
/// characters the game's text holds, it stays text.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::tree::{self, Export};
///
/// let mut outline = Vec::new();
/// Export::new(tree::build(&Nim { stones: 2, turn: Side::First }, 2)?)?.text(&mut outline)?;
/// assert!(String::from_utf8(outline)?.contains("└─ 2  win in 1  0 Second  [best]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Export<G: Notation> {
    tree: Tree<G>,
    draw: Option<fn(&G) -> Picture>,
    order: MoveOrder,
    is_traced: bool,
}

impl<G: Notation> Export<G> {
    /// Takes `tree`, and [backs up](Tree::back_up) the game's own evaluation unless it has values already.
    pub fn new(mut tree: Tree<G>) -> Result<Export<G>, Error> {
        if !tree.is_backed_up {
            tree.back_up(G::evaluator())?;
        }
        Ok(Export { tree, draw: None, order: MoveOrder::Own, is_traced: false })
    }

    /// Shows boards in the graph, the picture and the page.
    pub fn drawn(self) -> Export<G>
    where
        G: Drawing,
    {
        self.drawing_by(G::draw)
    }

    /// As [`drawn`](Export::drawn), for code that holds the trait's method but cannot name the trait.
    #[doc(hidden)]
    pub fn drawing_by(self, draw: fn(&G) -> Picture) -> Export<G> {
        Export { draw: Some(draw), ..self }
    }

    /// Whether moves are listed and searched best first, and not in the game's order. The page has both.
    pub fn best_first(self, wanted: bool) -> Export<G> {
        Export { order: if wanted { MoveOrder::BestFirst } else { MoveOrder::Own }, ..self }
    }

    /// Whether the outline, the graph and the picture follow alpha-beta: the order of its visits,
    /// each window, what it returns, and the reason for each cutoff. The data and the page always do.
    pub fn trace(self, wanted: bool) -> Export<G> {
        Export { is_traced: wanted, ..self }
    }

    /// Writes an outline, a node a line.
    pub fn text(&self, mut out: impl Write) -> io::Result<()> {
        outline::write(Lister::new(&self.tree, self.order)?.listing(None), self.is_traced, &mut out)
    }

    /// Writes a graph for Graphviz.
    pub fn dot(&self, mut out: impl Write) -> io::Result<()> {
        dot::write(Lister::new(&self.tree, self.order)?.listing(self.draw), self.is_traced, &mut out)
    }

    /// Writes one JSON object on one line. Its `nodes` are a flat list, each naming its `parent`.
    pub fn json(&self, mut out: impl Write) -> io::Result<()> {
        json::write(Lister::new(&self.tree, self.order)?.listing(None), &mut out)
    }

    /// Writes a picture, at most 1,000 pixels wide. It suits a tree of up to about a hundred nodes.
    pub fn svg(&self, mut out: impl Write) -> io::Result<()> {
        svg::write(Lister::new(&self.tree, self.order)?.listing(self.draw), self.is_traced, &mut out)
    }

    /// Writes a page to explore the tree in, and to step through its search. It needs no other file and no network.
    pub fn html(&self, mut out: impl Write) -> io::Result<()> {
        let lister = Lister::new(&self.tree, MoveOrder::Own)?;
        let best_first = lister.search(MoveOrder::BestFirst)?;
        html::write(lister.listing(self.draw), &best_first, self.order == MoveOrder::BestFirst, &mut out)
    }
}
