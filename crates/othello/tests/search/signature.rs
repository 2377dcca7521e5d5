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
    assert_eq!(queries.map(nodes), [100_348, 92_304, 16_595]);
}

#[test]
fn solves_visit_the_pinned_nodes() {
    let nodes = |(plies, query)| Engine::new().solve(&after(plies), &query).unwrap().nodes;
    let jobs = [(42, Query::new()), (44, Query::new().outcome_only(true)), (48, Query::new().all_moves(true))];
    assert_eq!(jobs.map(nodes), [90_753, 18_279, 4854]);
}
