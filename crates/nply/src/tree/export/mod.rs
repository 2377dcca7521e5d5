//! A built tree as text, a graph, data or a page.

mod dot;
mod html;
mod json;
mod listing;
mod outline;
mod safe_json;

use std::io::{self, Write};

use super::Tree;
use super::arena::BEST_MOVE;
use crate::{Drawing, Error, Notation, Picture, Score, Side, Value};
use listing::{Entry, Listing};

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
}

impl<G: Notation> Export<G> {
    /// Takes `tree`, and [backs up](Tree::back_up) the game's own evaluation unless it has values already.
    pub fn new(mut tree: Tree<G>) -> Result<Export<G>, Error> {
        if !tree.is_backed_up {
            tree.back_up(G::evaluator())?;
        }
        Ok(Export { tree, draw: None })
    }

    /// Shows boards in the graph and the page.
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

    /// Writes an outline, a node a line.
    pub fn text(&self, mut out: impl Write) -> io::Result<()> {
        outline::write(self.listing(None), &mut out)
    }

    /// Writes a graph for Graphviz.
    pub fn dot(&self, mut out: impl Write) -> io::Result<()> {
        dot::write(self.listing(self.draw), &mut out)
    }

    /// Writes one JSON object on one line. Its `nodes` are a flat list, each naming its `parent`.
    pub fn json(&self, mut out: impl Write) -> io::Result<()> {
        json::write(self.listing(None), &mut out)
    }

    /// Writes a page to explore the tree in. It needs no other file and no network.
    pub fn html(&self, mut out: impl Write) -> io::Result<()> {
        html::write(self.listing(self.draw), &mut out)
    }

    /// The tree with its game's type erased, and with boards if `draw` is given.
    fn listing(&self, draw: Option<fn(&G) -> Picture>) -> Listing<'_> {
        let (root_side, mut path) = (self.tree.root.turn(), Vec::<(usize, G)>::new());
        let entries = self.tree.nodes().enumerate().map(move |(id, node)| {
            path.truncate(node.ply() as usize);
            let parent = path.last().map(|&(id, _)| id);
            let mv = path.last().zip(node.mv()).map(|((_, before), mv)| before.move_text_here(mv));
            path.push((id, node.position().clone()));
            let (position, score) = (node.position(), node.score().unwrap_or(Score::estimate(Value::ZERO)));
            let value = score.value().delayed(node.ply() as i32);
            Entry {
                id,
                parent,
                ply: node.ply(),
                children: node.children().len(),
                mv,
                position: position.position_text(),
                picture: draw.map(|draw| draw(position)),
                turn: position.turn(),
                is_over: position.outcome().is_some(),
                score,
                value: score.with_value(if position.turn() == root_side { value } else { -value }),
                is_best: node.is_best(),
                is_best_move: node.has(BEST_MOVE),
                is_pruned: node.is_pruned(),
            }
        });
        let (depth, sides) = (self.tree.plies.len(), Side::BOTH.map(G::side_name));
        Listing { game: G::NAME, depth, sides, root_side, entries: Box::new(entries) }
    }
}
