//! Which searches take the proofs of a book, and how.

use std::time::Duration;

use super::node_result::NodeResult;
use super::run::Goal;
use super::worker::{Node, Worker};
use crate::book::Book;
use crate::rules::values::has_past;
use crate::{Game, Query, Selectivity};

/// A shorter search would seldom finish a proof, and is most likely a match between evaluations.
const LEAST_TIME: Duration = Duration::from_millis(200);
/// Further from the root, looking every position up would cost more than the few that are found save.
const PROBED_PLIES: u32 = 8;

pub(super) enum BookChoice<G: Game> {
    /// The game's own, which is read by the first search that needs it.
    Own,
    Given(Option<Book<G>>),
}

impl<G: Game> BookChoice<G> {
    /// The book for a search of `root`, and whether the search can count on a proof.
    pub(super) fn for_search(&self, goal: Goal, root: &G, query: &Query) -> (Option<Book<G>>, bool) {
        // A depth or a number of nodes is a strength that somebody has chosen.
        let plays_its_best = query.depth.is_none()
            && query.nodes.is_none()
            && query.time.is_none_or(|time| time >= LEAST_TIME)
            && query.selectivity_to_search() != Selectivity::Textbook;
        let (book, is_own) = match self {
            _ if has_past::<G>() || !(goal == Goal::Solve || plays_its_best) => (None, false),
            BookChoice::Own => (G::book(), true),
            BookChoice::Given(book) => (book.clone(), false),
        };
        let expects_proof = is_own && book.is_some();
        (book.filter(|book| book.reaches(root)), expects_proof)
    }
}

impl<G: Game> Worker<'_, G> {
    /// The answer at `node`, if the book has it.
    #[inline(always)]
    pub(super) fn book_cutoff(&self, position: &G, node: Node) -> Option<NodeResult> {
        let value = self.book.as_ref().filter(|_| node.ply <= PROBED_PLIES)?.proven_value(position)?;
        Some(NodeResult::proven(value.delayed(node.ply as i32)))
    }
}
