//! Connect Four against its known values.

use nply::{Engine, History, Query, check::Check};
use nply_connect_four::ConnectFour;

#[test]
fn keeps_the_contract() {
    Check::new(ConnectFour::default()).notation().drawn().games(20).run().unwrap();
}

/// A change that is meant to alter no search leaves these as they are.
#[test]
fn a_search_and_a_solve_visit_the_pinned_nodes() {
    let mut game = History::new(ConnectFour::default());
    assert_eq!(Engine::new().search(game.position(), &Query::new().depth(11)).unwrap().nodes, 105_012);
    game.play_list("274552224131661").unwrap();
    assert_eq!(Engine::new().solve(game.position(), &Query::new()).unwrap().nodes, 26_394);
}

#[test]
fn column_five_alone_loses_latest() {
    let mut game = History::new(ConnectFour::default());
    game.play_list("4235245615377275211512").unwrap();
    let moves = Engine::new().solve(game.position(), &Query::new().all_moves(true)).unwrap().moves;
    assert_eq!((moves[0].mv.index(), moves[0].score.verdict()), (4, Some(nply::Verdict::Loss)));
    assert!(moves[0].score.plies() > moves[1].score.plies());
}

#[test]
fn the_tree_has_the_known_counts() {
    let nodes: Vec<u64> = nply::tree::count(&ConnectFour::new(), 8).unwrap().iter().map(|ply| ply.nodes).collect();
    assert_eq!(nodes, [7, 49, 343, 2401, 16807, 117_649, 823_536, 5_673_234]);
}

#[test]
fn all_of_a_four_is_marked_whichever_way_it_lies() {
    for moves in ["1212121", "1122334", "12233434744", "76655454144"] {
        let mut game = History::new(ConnectFour::default());
        game.play_list(moves).unwrap();
        assert_eq!(nply::Drawing::draw(game.position()).decisive.len(), 4, "{moves}");
    }
}
