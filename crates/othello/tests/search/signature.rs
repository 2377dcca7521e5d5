//! Pinned node counts. A change that is meant to alter no search leaves them as they are.

use nply::{Engine, Game, Query};
use nply_othello::Othello;

/// A position that no seed or generator decides.
fn after(plies: usize) -> Othello {
    (0..plies).fold(Othello::new(), |position, ply| {
        let moves: Vec<_> = position.moves().collect();
        position.play(moves[(7 * ply + 3) % moves.len()])
    })
}

#[test]
fn searches_visit_the_pinned_nodes() {
    let nodes = |query| Engine::new().search(&after(20), &query).unwrap().nodes;
    let queries = [Query::new().depth(8), Query::new().depth(12).nodes(1 << 40), Query::new().depth(5).all_moves(true)];
    assert_eq!(queries.map(nodes), [89_328, 61_261, 15_834]);
}

#[test]
fn a_search_with_no_depth_limit_visits_the_pinned_nodes_to_depth_10() {
    let mut nodes = Vec::new();
    Engine::new().search_with(&after(20), &Query::new().nodes(50_000), |found| nodes.push(found.nodes)).unwrap();
    assert_eq!(nodes.get(9), Some(&24_161));
}

#[test]
fn solves_visit_the_pinned_nodes() {
    let nodes = |(plies, query)| Engine::new().solve(&after(plies), &query).unwrap().nodes;
    let jobs = [(42, Query::new()), (44, Query::new().outcome_only(true)), (48, Query::new().all_moves(true))];
    assert_eq!(jobs.map(nodes), [92_621, 18_514, 4854]);
}
