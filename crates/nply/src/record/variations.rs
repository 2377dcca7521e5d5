//! The tree of a record's variations and comments.
//!
//! A node is known by the moves that lead to it, and the tree does not say which line is the main one.
//! So a record's history may change in any way, and no note lands on another move.

use super::ply::Ply;
use crate::{History, Notation, printable};

/// The node of the starting position.
pub(super) const ROOT: usize = 0;

/// A move, and what is said about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// The root has none.
    pub(super) ply: Option<Ply>,
    /// The comments that introduce a variation.
    pub(super) lead: Vec<String>,
    /// Such as `!?`.
    pub(super) judgement: String,
    /// Such as `$14`.
    pub(super) glyphs: Vec<String>,
    pub(super) comments: Vec<String>,
}

impl Entry {
    pub(super) fn set_comments(&mut self, texts: &[String]) {
        (self.lead, self.comments) = (Vec::new(), texts.iter().filter_map(|text| comment_text(text)).collect());
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) entry: Entry,
    pub(super) children: Vec<usize>,
}

/// The nodes lie in one list, so that no depth of variations costs stack.
#[derive(Clone, Debug, Default)]
pub(super) struct Variations {
    /// The text of the root's position.
    start: String,
    /// Empty until there is something to hold.
    pub(super) nodes: Vec<Node>,
}

impl Variations {
    /// Roots the tree where `line` starts, and returns the root's entry. A tree with another root is given up.
    pub(super) fn plant<G: Notation>(&mut self, line: &History<G>) -> &mut Entry {
        let start = line.position_text_at(0);
        if self.nodes.is_empty() || self.start != start {
            *self = Variations { start, nodes: vec![Node::default()] };
        }
        &mut self.nodes[ROOT].entry
    }

    /// Extends `path`, which holds the nodes of the first moves of `line`, to the whole line, and returns its end.
    pub(super) fn grow<G: Notation>(&mut self, line: &History<G>, path: &mut Vec<usize>) -> usize {
        if path.is_empty() {
            self.plant(line);
            path.push(ROOT);
        }
        for index in path.len() - 1..line.moves().len() {
            let (parent, ply) = (path[index], Some(Ply::of(line, index)));
            let child = self.child(parent, &ply);
            path.push(child.unwrap_or_else(|| self.add(parent, Entry { ply, ..Entry::default() })));
        }
        path[line.moves().len()]
    }

    /// Puts all of `line` into the tree, each move ahead of its alternatives, and returns its nodes.
    pub(super) fn grow_as_main<G: Notation>(&mut self, line: &History<G>) -> Vec<usize> {
        let mut path = Vec::new();
        self.grow(line, &mut path);
        for pair in path.windows(2) {
            self.nodes[pair[0]].children.sort_by_key(|&child| child != pair[1]);
        }
        path
    }

    pub(super) fn add(&mut self, parent: usize, entry: Entry) -> usize {
        let child = self.nodes.len();
        self.nodes.push(Node { entry, children: Vec::new() });
        self.nodes[parent].children.push(child);
        child
    }

    /// The nodes of `line` from the root, as far as the tree has them.
    pub(super) fn follow<G: Notation>(&self, line: &History<G>) -> Vec<usize> {
        let root = (!self.nodes.is_empty() && self.start == line.position_text_at(0)).then_some(ROOT);
        let mut plies = (0..line.moves().len()).map(|index| Ply::of(line, index));
        std::iter::successors(root, |&node| self.child(node, &Some(plies.next()?))).collect()
    }

    /// Takes out the end of the `main` line where nothing is said about it, which the history holds anyway.
    pub(super) fn trim<G: Notation>(&mut self, main: &History<G>) {
        let mut path = self.follow(main);
        let is_bare = |Node { entry, children }: &Node| {
            children.is_empty() && *entry == Entry { ply: entry.ply.clone(), ..Entry::default() }
        };
        while let Some(node) = path.pop_if(|node| is_bare(&self.nodes[*node])) {
            match path.last() {
                Some(&parent) => self.nodes[parent].children.retain(|&child| child != node),
                None => *self = Variations::default(),
            }
        }
    }

    /// The node at the end of `line`.
    pub(super) fn find<G: Notation>(&self, line: &History<G>) -> Option<&Node> {
        self.follow(line).get(line.moves().len()).map(|&node| &self.nodes[node])
    }

    fn child(&self, parent: usize, ply: &Option<Ply>) -> Option<usize> {
        self.nodes[parent].children.iter().copied().find(|&child| self.nodes[child].entry.ply == *ply)
    }
}

/// Trees are equal if they say the same about the same lines, in whatever order those were added.
impl PartialEq for Variations {
    fn eq(&self, other: &Variations) -> bool {
        if self.nodes.is_empty() || other.nodes.is_empty() {
            return self.nodes.len() == other.nodes.len();
        }
        let mut pairs = vec![(ROOT, Some(ROOT))];
        while let Some((ours, theirs)) = pairs.pop() {
            let (node, Some(theirs)) = (&self.nodes[ours], theirs) else { return false };
            if node.entry != other.nodes[theirs].entry || node.children.len() != other.nodes[theirs].children.len() {
                return false;
            }
            pairs.extend(node.children.iter().map(|&child| (child, other.child(theirs, &self.nodes[child].entry.ply))));
        }
        self.start == other.start
    }
}

impl Eq for Variations {}

/// `text` as a saved game can hold it in braces, unless that leaves nothing.
pub(super) fn comment_text(text: &str) -> Option<String> {
    let text: String = text.split_whitespace().flat_map(|word| [" ", word]).skip(1).collect();
    let text = Some(printable(&text)).filter(|text| !text.is_empty())?;
    // After what looks like a tag, an opening brace would show that the comment was left open.
    let is_safe = !text.contains(['}', '｝', '[']);
    Some(if is_safe { text } else { text.replace(['{', '｛'], "(").replace(['}', '｝'], ")") })
}
