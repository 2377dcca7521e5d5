//! The book that comes with the crate, against itself and against the solver.

use std::time::Duration;

use nply::{Engine, Game, History, Query, Score, Value};
use nply_connect_four::ConnectFour;

fn after(moves: &str) -> ConnectFour {
    let mut history = History::new(ConnectFour::new());
    history.play_list(moves).unwrap();
    *history.position()
}

/// What a move is worth that leads to a position with this `score`.
fn before(score: Score) -> Value {
    match score.plies() {
        Some(plies) if score.value() > Value::ZERO => Value::loss_in(plies + 1),
        Some(plies) => Value::win_in(plies + 1),
        None => Value::ZERO,
    }
}

#[test]
fn every_position_of_the_first_six_plies_follows_from_those_after_it() {
    let book = ConnectFour::book().unwrap();
    assert_eq!(book.get(&ConnectFour::new()).unwrap().score.to_string(), "win in 41");
    assert!(book.to_string().len() <= 1_000_000 && book.entries().iter().all(|entry| entry.score.is_proven()));
    let early: Vec<_> = book.entries().iter().filter(|entry| entry.position.plies_left() > Some(36)).collect();
    assert_eq!(early.len(), 1 + 4 + 25 + 121 + 568 + 2144);
    for entry in early {
        let worth = |mv| before(book.get(&entry.position.play(mv)).unwrap().score);
        assert_eq!(entry.position.moves().map(worth).max(), Some(entry.score.value()), "{:?}", entry.position);
        assert!(entry.position.moves().filter(|&mv| worth(mv) == entry.score.value()).eq(entry.moves.iter().copied()));
    }
}

#[test]
fn a_sample_of_its_last_positions_is_solved_afresh() {
    let book = ConnectFour::book().unwrap();
    let is_last = |position: ConnectFour| position.moves().any(|mv| book.get(&position.play(mv)).is_none());
    let last: Vec<_> = book.entries().iter().filter(|entry| is_last(entry.position)).collect();
    for entry in last.iter().step_by(last.len() / 12) {
        let mut engine = Engine::new().book(None);
        let mut solve = |position| engine.solve(&position, &Query::new()).unwrap().score;
        assert_eq!(solve(entry.position), entry.score, "{:?}", entry.position);
        let child = entry.position.play(entry.moves[0]);
        assert_eq!(
            if child.outcome().is_some() { Value::win_in(1) } else { before(solve(child)) },
            entry.score.value()
        );
    }
}

#[test]
fn a_search_that_only_time_limits_is_proven_in_the_book_and_beyond() {
    let query = Query::new().time(Duration::from_secs(600));
    let found = Engine::new().search(&ConnectFour::new(), &query).unwrap();
    assert_eq!((found.score.to_string(), found.line.len()), ("win in 41".to_owned(), 41));
    for position in [after("443322"), after("274552224131661"), after("4444443526")] {
        let truth = Engine::new().book(None).solve(&position, &Query::new()).unwrap().score;
        for all_moves in [false, true] {
            assert_eq!(Engine::new().search(&position, &query.clone().all_moves(all_moves)).unwrap().score, truth);
        }
    }
}

#[test]
fn a_depth_or_a_number_of_nodes_keeps_a_search_from_the_book() {
    for query in [Query::new().depth(4), Query::new().nodes(2000)] {
        assert!(!Engine::new().search(&ConnectFour::new(), &query).unwrap().score.is_proven());
    }
    assert!(!Engine::new().book(None).solve(&ConnectFour::new(), &Query::new().nodes(2000)).unwrap().score.is_proven());
}
