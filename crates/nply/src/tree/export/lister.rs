//! From a tree of one game to a [`Listing`] of any.

use std::io;

use super::listing::{Entry, Listing, Search};
use super::wording::{Mention, Wording};
use crate::board::sides_as_seen;
use crate::rules::chance::{common_divisor, is_roll_due, total_weight};
use crate::tree::Tree;
use crate::tree::alpha_beta::{MoveOrder, Visit};
use crate::tree::arena::{BEST, BEST_MOVE, CHANCE, MAX, PROVEN};
use crate::tree::merge::twins;
use crate::{Notation, Picture, Side};

/// A node's id is its place in the listing, and not its slot in the tree.
pub(super) struct Lister<'t, G: Notation> {
    tree: &'t Tree<G>,
    order: MoveOrder,
    /// By id: its slot and its ply.
    nodes: Vec<(u32, u32)>,
    /// By slot.
    ids: Vec<u32>,
    search: Search,
}

impl<'t, G: Notation> Lister<'t, G> {
    pub(super) fn new(tree: &'t Tree<G>, order: MoveOrder) -> io::Result<Lister<'t, G>> {
        let (mut nodes, mut ids, mut waiting) = (Vec::new(), vec![0; tree.slots.len()], vec![(0, 0)]);
        while let Some((slot, ply)) = waiting.pop() {
            ids[slot] = nodes.len() as u32;
            nodes.push((slot as u32, ply));
            waiting.extend(tree.children_in(order, slot).into_iter().rev().map(|child| (child, ply + 1)));
        }
        let lister = Lister { tree, order, nodes, ids, search: Search::default() };
        Ok(Lister { search: lister.search(order)?, ..lister })
    }

    pub(super) fn search(&self, order: MoveOrder) -> io::Result<Search> {
        let mut visits: Vec<Visit> = Vec::new();
        self.tree.alpha_beta(order, &mut |visit| visits.push(visit)).map_err(io::Error::other)?;
        Ok(Search::new(visits, &self.ids))
    }

    /// With boards, if `draw` is given.
    pub(super) fn listing(&self, draw: Option<fn(&G) -> Picture>) -> Listing<'_> {
        let (tree, sides) = (self.tree, Side::BOTH.map(G::side_name));
        let has_no_estimate = self.nodes.iter().all(|&(slot, _)| tree.has(slot as usize, PROVEN));
        let mut path = Vec::new();
        Listing {
            wording: Wording {
                game: G::game_name(),
                depth: tree.plies.len(),
                sides,
                root_side: tree.root.turn(),
                is_zero_a_draw: has_no_estimate && !G::HAS_MARGIN,
                has_chance: G::HAS_CHANCE,
                counts_chances: G::HAS_CHANCE && !G::HAS_MARGIN,
                is_best_first: self.order == MoveOrder::BestFirst,
                mention: Box::new(|id| self.mention(id)),
            },
            seen_sides: draw.map_or(sides, |draw| sides_as_seen(&tree.root, draw)),
            search: &self.search,
            entries: Box::new((0..self.nodes.len()).map(move |id| self.entry(id, &mut path, draw))),
        }
    }

    /// `path` has the id and the position of the last entry and those above it.
    fn entry(&self, id: usize, path: &mut Vec<(usize, G)>, draw: Option<fn(&G) -> Picture>) -> Entry {
        let (tree, (slot, ply)) = (self.tree, self.nodes[id]);
        let (slot, score) = (slot as usize, tree.score_at(slot as usize, ply));
        path.truncate(ply as usize);
        let (parent, played) = (path.last().map(|&(id, _)| id), path.last().map(|(_, it)| it).zip(tree.slots[slot].mv));
        let position = played.map_or_else(|| tree.root.clone(), |(before, mv)| before.play(mv));
        let merged = played
            .filter(|_| tree.is_merged)
            .map(|(before, mv)| twins(before, mv).map(|twin| before.move_text_here(twin)).collect());
        let visit = self.search.visit(id);
        let entry = Entry {
            id,
            parent,
            ply,
            children: tree.children_of(slot).len(),
            mv: played.map(|(before, mv)| before.move_text_here(mv)),
            merged: merged.unwrap_or_default(),
            position: position.position_text(),
            picture: draw.map(|draw| draw(&position)),
            turn: position.turn(),
            is_over: position.outcome().is_some(),
            is_chance: tree.has(slot, CHANCE),
            odds: played.and_then(|(before, roll)| odds(before, roll)),
            score,
            value: if G::HAS_CHANCE {
                score.flipped_if(!tree.has(slot, MAX))
            } else {
                score.with_value(tree.value_at(slot))
            },
            is_best: tree.has(slot, BEST),
            is_best_move: tree.has(slot, BEST_MOVE),
            visit,
            cut_by: parent
                .filter(|_| visit.is_none())
                .and_then(|parent| Some(self.search.visit(parent)?.cutoff?.cause)),
        };
        path.push((id, position));
        entry
    }

    fn mention(&self, id: usize) -> Mention {
        let (tree, (slot, ply)) = (self.tree, self.nodes[id]);
        let slots: Vec<usize> = std::iter::successors(Some(slot as usize), |&slot| tree.parent_of(slot)).collect();
        let before = slots[1..].iter().rev().fold(tree.root.clone(), |above, &slot| tree.position_at(slot, &above));
        let mv = tree.slots[slots[0]].mv.map(|mv| before.move_text_here(mv)).unwrap_or_default();
        Mention { mv, ply, is_by_max: slots.get(1).is_some_and(|&parent| tree.has(parent, MAX)) }
    }
}

/// Those of `roll`, if it is one.
fn odds<G: Notation>(position: &G, roll: G::Move) -> Option<[u64; 2]> {
    let total = is_roll_due(position).then(|| total_weight(position).ok())??;
    let weight = u64::from(position.chance_weight(roll));
    Some([weight, total].map(|number| number / common_divisor(weight, total)))
}
