//! The recorded alpha-beta, and merged trees, against the plain searches.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::maze::Maze;
use crate::tree::alpha_beta::{Bound, MoveOrder, Visit};
use crate::tree::{self, Tree};
use crate::{Game, alphabeta};

fn valued(mut tree: Tree<Maze>) -> Tree<Maze> {
    tree.back_up(Maze::evaluator()).unwrap();
    tree
}

/// In the order of entry.
fn visits(tree: &Tree<Maze>, order: MoveOrder) -> Vec<Visit> {
    let mut visits = Vec::new();
    tree.alpha_beta(order, &mut |visit| visits.push(visit)).unwrap();
    visits.sort_by_key(|visit| visit.order);
    visits
}

/// The nodes of a tree that has one move for each set of symmetric ones.
fn plain_merged_count(position: &Maze, depth: u32) -> usize {
    let mut children: Vec<Maze> = Vec::new();
    for child in position.moves().filter(|_| depth > 0).map(|mv| position.play(mv).unmirrored()) {
        if !children.contains(&child) {
            children.push(child);
        }
    }
    1 + children.iter().map(|child| plain_merged_count(child, depth - 1)).sum::<usize>()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn the_recorded_search_is_alphabeta(seed: u64, depth in 0..6u32) {
        let root = Maze::new(seed);
        let (visits, search) = (visits(&valued(tree::build(&root, depth)?), MoveOrder::Own), alphabeta(&root, depth)?);
        prop_assert_eq!((visits.len() as u64, visits[0].returned), (search.nodes, search.score.value()));
        prop_assert!(visits.iter().map(|visit| visit.order).eq(0..visits.len()));
    }

    #[test]
    fn every_bound_is_true_and_every_cutoff_has_its_cause(seed: u64, depth in 1..6u32, is_best_first: bool) {
        let order = if is_best_first { MoveOrder::BestFirst } else { MoveOrder::Own };
        let tree = valued(tree::build(&Maze::new(seed), depth)?);
        let visits = visits(&tree, order);
        let visit_of = |node: usize| visits.iter().find(|visit| visit.node == node);
        for visit in &visits {
            let (truth, returned) = (tree.value_at(visit.node), visit.returned);
            match visit.bound {
                Bound::Exact => prop_assert_eq!(truth, returned),
                Bound::Lower => prop_assert!(truth >= returned && returned >= visit.beta.unwrap().value),
                Bound::Upper => prop_assert!(truth <= returned && returned <= visit.alpha.unwrap().value),
            }
            for limit in visit.alpha.into_iter().chain(visit.beta) {
                let source = visit_of(limit.source).unwrap();
                prop_assert!(source.returned == limit.value && source.order < visit.order);
            }
            let children = tree.children_in(order, visit.node);
            let tried = children.iter().take_while(|&&child| visit_of(child).is_some()).count();
            let cutoff = (tried < children.len()).then(|| (children[tried - 1], children.len() - tried));
            prop_assert_eq!(visit.cutoff.map(|it| (it.cause, it.skipped)), cutoff);
            prop_assert!(cutoff.is_none() || visit.bound != Bound::Exact);
        }
    }

    #[test]
    fn merging_keeps_the_value_and_one_of_each_set_of_symmetric_moves(seed: u64, depth in 0..6u32) {
        let root = Maze::new(seed);
        let mut tree = tree::build(&root, depth)?;
        tree.merge_symmetric();
        let tree = valued(tree);
        prop_assert_eq!(tree.nodes().count(), plain_merged_count(&root, depth));
        prop_assert_eq!(tree.value_at(0), alphabeta(&root, depth)?.score.value());
    }
}
