//! Every survey against a plain twin, on random games.

mod edges;
mod maze;
mod recorded;

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::tests::maze::Maze;
use super::{Node, Outcomes, Ply, Survey, SurveyError};
use crate::{Game, Outcome, Side, alphabeta, minimax};

/// Every node's position, a ply at a time.
fn plain_plies<G: Game>(root: &G, depth: u32) -> Vec<Vec<G>> {
    let below = |ply: &Vec<G>| Some(ply.iter().flat_map(|at| at.moves().map(|mv| at.play(mv))).collect());
    let plies = std::iter::successors(Some(vec![root.clone()]), below);
    plies.skip(1).take(depth as usize).take_while(|ply| !ply.is_empty()).collect()
}

fn plain_count<G: Game>(root: &G, depth: u32, outcomes: bool) -> Vec<Ply> {
    let mut total = 0;
    let row = |(positions, ply): (&Vec<G>, u32)| {
        let winners = || positions.iter().filter_map(G::outcome).map(Outcome::winner);
        let games = |winner: Option<Side>| winners().filter(|&found| found == winner).count() as u64;
        let [first_wins, second_wins, draws] = [Some(Side::First), Some(Side::Second), None].map(games);
        total += positions.len() as u64;
        let outcomes = outcomes.then_some(Outcomes { first_wins, second_wins, draws });
        Ply { ply, nodes: positions.len() as u64, total, outcomes }
    };
    plain_plies(root, depth).iter().zip(1..).map(row).collect()
}

fn plain_distinct(root: &Maze, depth: u32, symmetry: bool) -> Vec<u64> {
    let image = |maze: &Maze| if symmetry { maze.unmirrored() } else { maze.clone() };
    plain_plies(root, depth).iter().map(|ply| ply.iter().map(image).collect::<HashSet<_>>().len() as u64).collect()
}

fn assert_follows_the_rules(node: &Node<'_, Maze>, depth: u32) {
    let position = node.position();
    let moves = position.moves().filter(|_| node.ply() < depth);
    let expected: Vec<_> = moves.map(|mv| (Some(mv), position.play(mv), node.ply() + 1)).collect();
    let found: Vec<_> = node.children().map(|child| (child.mv(), child.position().clone(), child.ply())).collect();
    assert_eq!(found, expected);
}

fn memories() -> impl Strategy<Value = usize> {
    prop_oneof![0..40_000usize, Just(1 << 30)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn counts_match_a_plain_walk(seed: u64, depth in 0..9u32, memory in memories(), cache: bool, outcomes: bool) {
        let root = Maze::new(seed);
        let survey = Survey::new(depth).memory(memory).cache(cache).outcomes(outcomes);
        prop_assert_eq!(survey.count(&root)?, plain_count(&root, depth, outcomes));
    }

    #[test]
    fn distinct_matches_a_set_or_names_a_depth_that_does(
        seed: u64, depth in 0..8u32, memory in memories(), symmetry: bool,
    ) {
        let (root, survey) = (Maze::new(seed), Survey::new(depth).memory(memory).symmetry(symmetry));
        let depth = match survey.distinct(&root) {
            Err(SurveyError::TooLarge { bytes, fits, .. }) => {
                prop_assert!(fits < depth && bytes > memory as f64);
                fits
            }
            _ => depth,
        };
        prop_assert_eq!(survey.depth(depth).distinct(&root)?, plain_distinct(&root, depth, symmetry));
    }

    #[test]
    fn a_built_tree_follows_the_rules_or_names_the_deepest_that_fits(seed: u64, depth in 0..7u32, memory in memories()) {
        let (root, survey) = (Maze::new(seed), Survey::new(depth).memory(memory));
        let depth = match survey.build(&root) {
            Err(SurveyError::TooLarge { bytes, fits, .. }) => {
                prop_assert!(bytes > memory as f64 && survey.clone().depth(fits + 1).build(&root).is_err());
                fits
            }
            _ => depth,
        };
        let tree = survey.depth(depth).build(&root)?;
        prop_assert!(depth == 0 || tree.bytes() <= memory);
        prop_assert_eq!(tree.plies(), plain_count(&root, depth, false));
        tree.nodes().for_each(|node| assert_follows_the_rules(&node, depth));
    }

    #[test]
    fn backed_up_values_and_marks_are_those_of_the_textbook(seed: u64, depth in 1..6u32) {
        let root = Maze::new(seed);
        let mut tree = super::build(&root, depth)?;
        prop_assert_eq!(tree.root().score(), None);
        tree.back_up(Maze::evaluator())?;
        for node in tree.nodes().filter(|node| node.ply() < 3) {
            prop_assert_eq!(node.score(), Some(minimax(node.position(), depth - node.ply())?.score));
        }
        let search = alphabeta(&root, depth)?;
        prop_assert_eq!(tree.nodes().filter(|node| !node.is_pruned()).count() as u64, search.nodes);
        prop_assert_eq!(tree.nodes().filter(Node::is_best).filter_map(|node| node.mv()).collect::<Vec<_>>(), search.line);
    }
}

#[test]
fn threads_share_a_large_count_and_a_large_merge() {
    let root = Maze::new(3);
    let expected = plain_count(&root, 10, true);
    assert!(expected[9].nodes > 100_000, "{expected:?}");
    for (threads, cache) in [(1, false), (3, false), (1000, true)] {
        assert_eq!(Survey::new(10).threads(threads).cache(cache).outcomes(true).count(&root).unwrap(), expected);
    }
}

#[test]
fn pruning_gives_the_visits_of_the_real_searches() {
    let root = Maze::new(3);
    let rows = Survey::new(5).pruning(&root, &Maze::evaluator()).unwrap();
    assert_eq!(rows.len(), 5);
    for (row, depth) in rows.iter().zip(1..) {
        assert_eq!(row.minimax, minimax(&root, depth).unwrap().nodes);
        assert_eq!(row.alphabeta, alphabeta(&root, depth).unwrap().nodes);
    }
    assert!((rows[2].branching_factor(1 + 3 + 9 + 27) - 3.0).abs() < 1e-9);
}

#[test]
fn estimates_hold_the_true_count_and_do_not_depend_on_threads() {
    let (root, survey) = (Maze::new(3), Survey::new(14).cache(true));
    let estimates = survey.clone().threads(1).estimate(&root).unwrap();
    assert_eq!(estimates, survey.clone().threads(3).estimate(&root).unwrap());
    assert_eq!(estimates.len(), 14);
    for (estimate, ply) in estimates.iter().zip(survey.count(&root).unwrap()) {
        for (interval, truth) in [(estimate.nodes, ply.nodes), (estimate.total, ply.total)] {
            assert!((interval.low..=interval.high).contains(&(truth as f64)), "{estimate:?} misses {ply:?}");
            assert!(interval.high < 1.05 * interval.low);
        }
    }
}

/// The moves of a maze, each so many times over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Wide(Maze, u64);

impl Game for Wide {
    type Move = (u64, u64);

    fn turn(&self) -> crate::Side {
        self.0.turn()
    }

    fn moves(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.moves().flat_map(|mv| (0..self.1).map(move |copy| (mv, copy)))
    }

    fn play(&self, (mv, copy): (u64, u64)) -> Wide {
        Wide(self.0.play(mv), 1 + (self.1 + copy) % 12)
    }

    fn outcome(&self) -> Option<crate::Outcome> {
        self.0.outcome()
    }
}

#[test]
fn counts_match_a_plain_walk_where_moves_overflow_the_batches() {
    let mut widest = 0;
    for seed in 0..12 {
        let root = Wide(Maze::new(seed), 12);
        let counted = Survey::new(4).count(&root).unwrap();
        assert_eq!(counted, plain_count(&root, 4, false));
        widest = widest.max(counted.get(1).map_or(0, |ply| ply.nodes));
    }
    assert!(widest > (super::perft::BATCH as u64).pow(2));
}
