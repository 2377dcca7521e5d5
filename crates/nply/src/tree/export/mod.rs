//! A built tree as text, a graph, data or a page.

mod dot;
mod html;
mod json;
mod outline;

use std::fmt;
use std::io::{self, Write};

use super::{Node, Tree};
use crate::{Cell, Drawing, Error, Notation, Picture, Piece, Score, Shape, Side, Value};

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
        outline::write(self, &mut out)
    }

    /// Writes a graph for Graphviz.
    pub fn dot(&self, mut out: impl Write) -> io::Result<()> {
        dot::write(self, &mut out)
    }

    /// Writes one JSON object on one line. Its `nodes` are a flat list, each naming its `parent`.
    pub fn json(&self, mut out: impl Write) -> io::Result<()> {
        json::write(self, &mut out)
    }

    /// Writes a page to explore the tree in. It needs no other file and no network.
    pub fn html(&self, mut out: impl Write) -> io::Result<()> {
        html::write(self, &mut out)
    }

    /// Every node, each before its children.
    fn entries(&self) -> impl Iterator<Item = Entry<'_, G>> {
        let mut path: Vec<usize> = Vec::new();
        self.tree.nodes().enumerate().map(move |(id, node)| {
            path.truncate(node.ply() as usize);
            let parent = path.last().copied();
            path.push(id);
            let score = node.score().unwrap_or(Score::estimate(Value::ZERO));
            let value = score.value().delayed(node.ply() as i32);
            let value = if node.position().turn() == self.tree.root.turn() { value } else { -value };
            Entry { id, parent, node, score, value: score.with_value(value) }
        })
    }

    /// What the tree is and how to read its values, in a line.
    fn title(&self) -> String {
        let side = G::side_name(self.tree.root.turn());
        format!("{} to depth {}, values for {side}", G::NAME, self.tree.plies.len())
    }
}

/// What every format says about a node.
struct Entry<'t, G: Notation> {
    id: usize,
    parent: Option<usize>,
    node: Node<'t, G>,
    /// For the side to move here, and from here.
    score: Score,
    /// For the side to move at the root, and from there.
    value: Score,
}

impl<G: Notation> Entry<'_, G> {
    fn label(&self) -> String {
        self.node.mv().map_or_else(|| "root".to_owned(), G::move_text)
    }
}

/// One character for a piece. The page's script reads these too.
fn piece_symbol(piece: Piece) -> char {
    let (first, second) = match piece.shape {
        Shape::Disc => ('●', '○'),
        Shape::Mark => ('X', 'O'),
        Shape::Small => ('S', 's'),
        Shape::Medium => ('M', 'm'),
        Shape::Large => ('L', 'l'),
    };
    if piece.side == Side::First { first } else { second }
}

/// One character for a cell, or else its text.
fn cell_symbol(cell: &Cell) -> Result<char, &str> {
    match cell {
        Cell::Empty => Ok('.'),
        Cell::Gap => Ok(' '),
        Cell::Piece(piece) => Ok(piece_symbol(*piece)),
        Cell::Text(text) => Err(text),
    }
}

/// Text as a JSON string that is also harmless inside a `<script>` and on a terminal.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_special = |c: char| {
            c.is_control() || matches!(c, '"' | '\\' | '<' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        f.write_str("\"")?;
        let mut written = 0;
        for (at, special) in self.0.char_indices().filter(|&(_, c)| is_special(c)) {
            write!(f, "{}\\u{:04x}", &self.0[written..at], special as u32)?;
            written = at + special.len_utf8();
        }
        write!(f, "{}\"", &self.0[written..])
    }
}
