//! What every format says about a tree. It names no game, so the writers are compiled once.

use super::wording::Wording;
use crate::tree::alpha_beta::Visit;
use crate::{Picture, Score, Side};

pub(super) struct Listing<'t> {
    pub(super) wording: Wording<'t>,
    /// What the sides are called beside a board in colour.
    pub(super) seen_sides: [&'static str; 2],
    pub(super) search: &'t Search,
    /// Every node, each before its children.
    pub(super) entries: Box<dyn Iterator<Item = Entry> + 't>,
}

/// One node.
pub(super) struct Entry {
    pub(super) id: usize,
    pub(super) parent: Option<usize>,
    pub(super) ply: u32,
    pub(super) children: usize,
    pub(super) mv: Option<String>,
    /// The symmetric moves that it stands for too.
    pub(super) merged: Vec<String>,
    pub(super) position: String,
    pub(super) picture: Option<Picture>,
    pub(super) turn: Side,
    pub(super) is_over: bool,
    /// Whether its moves are rolls.
    pub(super) is_chance: bool,
    /// Those of the roll that leads here: so many in so many, in lowest terms.
    pub(super) odds: Option<[u64; 2]>,
    /// For the side to move here, and from here.
    pub(super) score: Score,
    /// For the side to move at the root, and from there.
    pub(super) value: Score,
    /// Whether it is on the root's best line.
    pub(super) is_best: bool,
    /// Whether it is the first of its parent's best children.
    pub(super) is_best_move: bool,
    /// `None` if it is pruned.
    pub(super) visit: Option<Visit>,
    /// In the highest node of a pruned branch, the sibling that caused the cutoff.
    pub(super) cut_by: Option<usize>,
}

impl Entry {
    /// `b2`; `a1 ×4` for that many symmetric moves; or `3 (1/6)` for a roll and its odds.
    pub(super) fn label(&self) -> String {
        let mv = self.mv.as_deref().unwrap_or("root");
        match self.odds {
            Some([some, all]) => format!("{mv} ({some}/{all})"),
            None if self.merged.is_empty() => mv.to_owned(),
            None => format!("{mv} ×{}", 1 + self.merged.len()),
        }
    }
}

/// Alpha-beta's visits, which name nodes by their ids, and are in that order.
#[derive(Default)]
pub(super) struct Search(pub(super) Vec<Visit>);

impl Search {
    /// From `visits` that name slots, and the id of each slot.
    pub(super) fn new(mut visits: Vec<Visit>, ids: &[u32]) -> Search {
        for Visit { node, alpha, beta, cutoff, .. } in &mut visits {
            let sources = [alpha, beta].into_iter().flatten().map(|limit| &mut limit.source);
            for slot in sources.chain(cutoff.as_mut().map(|cutoff| &mut cutoff.cause)).chain([node]) {
                *slot = ids[*slot] as usize;
            }
        }
        visits.sort_unstable_by_key(|visit| visit.node);
        Search(visits)
    }

    pub(super) fn visit(&self, id: usize) -> Option<Visit> {
        self.0.binary_search_by_key(&id, |visit| visit.node).ok().map(|place| self.0[place])
    }
}
