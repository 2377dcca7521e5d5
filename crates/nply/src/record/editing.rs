//! Walking and changing the tree of a record's variations, for an analysis board.

use super::game_record::Record;
use super::ply::Ply;
use super::result::Stated;
use super::variations::{Node, ROOT, Variations};
use crate::{History, Notation, Outcome};

/// What a record says about one position of a line, and the move that led there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// Such as `??`.
    pub mark: String,
    /// In their order.
    pub comments: Vec<String>,
    /// The moves that the record has from here, the principal one first.
    pub next: Vec<String>,
}

/// A change to the last move of a line. The line joins the record, unless it is deleted.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Changes nothing else.
    Add,
    /// Puts each move of the line ahead of its alternatives, but for those of the main line.
    Prefer,
    /// Takes the move out, with all that follows it. The main line keeps its moves.
    Delete,
    /// Replaces its comments.
    Comments(Vec<String>),
}

/// What a review says about one move of the main line.
#[derive(Clone, Debug)]
pub struct Annotation<L> {
    /// Which move, from 0.
    pub ply: usize,
    /// Replaces its mark.
    pub mark: String,
    /// Replace its comments.
    pub comments: Vec<String>,
    /// A variation in its place: a game that starts where the move was played.
    pub instead: Option<L>,
}

/// How much a record holds beside its main line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The words in comments.
    pub words: usize,
    /// Such as `??` and `$14`.
    pub marks: usize,
    /// The moves in variations.
    pub side_moves: usize,
}

#[doc(hidden)]
impl<G: Notation> Record<G> {
    /// One for each position of `line`.
    pub fn steps(&self, line: &History<G>) -> Vec<Step> {
        steps(&self.notes.variations, &self.history, line)
    }

    /// The principal moves from the end of `line`, which has left the main line, to the end of its variation.
    pub fn sequel(&self, line: &History<G>) -> Vec<String> {
        sequel(&self.notes.variations, line)
    }

    /// A line from another start is ignored.
    pub fn edit(&mut self, line: &History<G>, change: Edit) {
        if line.start() == self.history.start() {
            edit(&mut self.notes.variations, &self.history, line, change);
        }
    }

    /// As an [edit](Record::edit) for each, but with one walk along the main line for all.
    pub fn annotate(&mut self, annotations: &[Annotation<&History<G>>]) {
        let (tree, mut main) = (&mut self.notes.variations, Vec::new());
        tree.grow(&self.history, &mut main);
        for Annotation { ply, mark, comments, instead } in annotations {
            let Some(&[parent, node]) = main.get(*ply..ply + 2) else { continue };
            tree.nodes[node].entry.judgement.clone_from(mark);
            tree.nodes[node].entry.set_comments(comments);
            if let Some(line) = instead.filter(|line| *line.start() == self.history.positions()[*ply]) {
                tree.grow(line, &mut vec![parent]);
            }
        }
        tree.trim(&self.history);
    }

    pub fn census(&self) -> Census {
        census(&self.notes.variations, &self.history)
    }

    /// Every [tag](Record::tag).
    pub fn tags(&self) -> Vec<(&str, &str)> {
        self.notes.tags(&self.history)
    }

    /// Who won: as the file states it, or else by a resignation or the moves. It has no margin.
    pub fn result(&self) -> Option<Outcome> {
        match Stated::parse(self.tag("Result").unwrap_or_else(|| self.notes.played_result(&self.history)))? {
            Stated::Winner(winner) => Some(winner.map_or(Outcome::DRAW, Outcome::win)),
            _ => None,
        }
    }
}

fn move_text(node: &Node) -> Option<String> {
    Some(node.entry.ply.as_ref()?.text.clone())
}

fn steps<G: Notation>(tree: &Variations, main: &History<G>, line: &History<G>) -> Vec<Step> {
    let mut steps = vec![Step::default(); line.moves().len() + 1];
    for (step, node) in steps.iter_mut().zip(tree.follow(line)) {
        let Node { entry, children } = &tree.nodes[node];
        step.mark.clone_from(&entry.judgement);
        step.comments = [&entry.lead[..], &entry.comments].concat();
        step.next = children.iter().filter_map(|&child| move_text(&tree.nodes[child])).collect();
    }
    for (index, step) in steps.iter_mut().enumerate().take(main.moves().len().min(main.shared_plies(line) + 1)) {
        let played = Ply::of(main, index).text;
        step.next.retain(|other| *other != played);
        step.next.insert(0, played);
    }
    steps
}

fn sequel<G: Notation>(tree: &Variations, line: &History<G>) -> Vec<String> {
    let nodes = std::iter::successors(tree.find(line), |node| Some(&tree.nodes[*node.children.first()?]));
    nodes.skip(1).filter_map(move_text).collect()
}

fn edit<G: Notation>(tree: &mut Variations, main: &History<G>, line: &History<G>, change: Edit) {
    let mut path = Vec::new();
    let node = tree.grow(line, &mut path);
    match (change, &path[..]) {
        (Edit::Comments(texts), _) => tree.nodes[node].entry.set_comments(&texts),
        (Edit::Delete, &[.., parent, _]) => tree.nodes[parent].children.retain(|&child| child != node),
        // The main line may be about to give way to another, and then needs its nodes.
        (Edit::Prefer, _) => return drop(tree.grow_as_main(line)),
        _ => {}
    }
    tree.trim(main);
}

fn census<G: Notation>(tree: &Variations, main: &History<G>) -> Census {
    let (mut census, mut nodes) = (Census::default(), 0);
    let mut open = if tree.nodes.is_empty() { Vec::new() } else { vec![ROOT] };
    while let Some(node) = open.pop() {
        let Node { entry, children } = &tree.nodes[node];
        census.words += entry.lead.iter().chain(&entry.comments).map(|text| text.split(' ').count()).sum::<usize>();
        census.marks += entry.glyphs.len() + usize::from(!entry.judgement.is_empty());
        nodes += 1;
        open.extend(children);
    }
    Census { side_moves: nodes - tree.follow(main).len(), ..census }
}
