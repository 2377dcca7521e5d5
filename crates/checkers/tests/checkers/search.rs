//! Quiescence, the no-progress rule and the solver.

use nply::players::{Level, Mcts, Perfect};
use nply::{Engine, Game, Notation, Player, Query, Thinking, Verdict};
use nply_checkers::Checkers;

use crate::{at, wandering};

#[test]
fn an_even_exchange_is_no_gain_but_a_depth_alone_is_the_textbook_value() {
    let mut game = nply::History::new(Checkers::new());
    game.play_list("11-15 22-18").unwrap();
    let engine = || Engine::new().evaluator(nply_checkers::hand_written());
    let value = |query: Query| engine().search(game.position(), &query.depth(1)).unwrap().score.value().to_f64();
    assert!(value(Query::new()) > 0.8 && value(Query::new().nodes(1000).quiescence(false)) > 0.8);
    assert!(value(Query::new().nodes(1000)).abs() < 0.3 && value(Query::new().quiescence(true)).abs() < 0.3);
}

#[test]
fn two_kings_beat_one_in_17() {
    assert_eq!(Engine::new().solve(&at("B:WK1:BK14,K15"), &Query::new()).unwrap().score.to_string(), "win in 17");
}

#[test]
fn the_side_that_leads_makes_progress_at_its_last_chance() {
    for (fen, plies) in [("B:WK32:BK1,K2,4,12", 78), ("W:WK32:BK1,K2,4,12", 79)] {
        let game = wandering(fen, plies);
        let searched = Engine::new().search_game(&game, &Query::new().nodes(5000), |_| {}).unwrap();
        let played = Mcts::new().query(Query::new().nodes(500)).choose(&game, &mut Thinking::default()).unwrap();
        let position = game.position();
        assert!(
            position.is_progress(searched.best().unwrap()) && position.is_progress(played),
            "{}",
            position.position_text()
        );
    }
}

#[test]
fn a_win_that_would_come_too_late_is_a_draw() {
    let game = wandering("B:WK32:BK1,K2", 76);
    let whole = Engine::new().solve(game.position(), &Query::new()).unwrap().score;
    assert!(whole.verdict() == Some(Verdict::Win) && whole.plies() > Some(4), "{whole}");
    assert_eq!(Engine::new().solve_game(&game, &Query::new(), |_| {}).unwrap().score.verdict(), Some(Verdict::Draw));
}

/// The side that has the opposition can be caught in no playout, and the other in one careless move.
#[test]
fn playouts_do_not_take_one_king_each_for_a_sure_win() {
    let found = Mcts::new().search(&at("B:WK1:BK32"), &Query::new().nodes(5000)).unwrap();
    assert!(found.score.value().to_f64() < 0.5, "{found:?}");
}

/// 15-11 loses in 8 plies, which is beyond the level's depth.
#[test]
fn level_8_holds_the_draw_with_one_king_each() {
    for seed in 0..8 {
        let mut game = nply::History::new(at("B:WK1:BK32"));
        let mut players: [Box<dyn Player<Checkers>>; 2] =
            [Box::new(Perfect::new(Engine::new().seed(seed))), Box::new(Level::new(8).unwrap().seed(seed))];
        game.play_list("32-27 1-6 27-23 6-10 23-27 10-15 27-31 15-18 31-26 18-15 26-22").unwrap();
        while game.outcome().is_none() {
            let mv = players[game.position().turn().index()].choose(&game, &mut Thinking::default()).unwrap();
            game.play(mv).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), None, "seed {seed}");
    }
}

/// A change that is meant to alter no search leaves these as they are.
#[test]
fn a_search_and_a_solve_visit_the_pinned_nodes() {
    let searched = Engine::new().search(&Checkers::new(), &Query::new().depth(12).nodes(1 << 40)).unwrap();
    let solved = Engine::new().solve(&at("B:WK1:BK14,K15"), &Query::new()).unwrap();
    assert_eq!([searched.nodes, solved.nodes], [371_651, 44_750]);
}

#[test]
fn a_draw_that_does_not_fit_in_memory_stays_unknown() {
    let (position, query) = (at("B:WK1,K2:BK31,K32"), Query::new().nodes(5_000_000));
    let solve = |memory: usize| Engine::new().memory(memory).solve(&position, &query).unwrap().score.verdict();
    assert_eq!([solve(256 << 20), solve(64 << 10)], [Some(Verdict::Draw), None]);
}
