//! The rules and the text of tic-tac-toe.

mod drawn;
mod strength;

use std::collections::HashSet;

use nply::check::Check;
use nply::{Engine, Game, History, Notation, Outcome, Query, Side, Textbook, Verdict};
use nply_tictactoe::TicTacToe;

fn after(moves: &str) -> History<TicTacToe> {
    let mut history = History::new(TicTacToe::new());
    history.play_list(moves).unwrap();
    history
}

fn reachable() -> HashSet<TicTacToe> {
    let (mut found, mut waiting) = (HashSet::new(), vec![TicTacToe::new()]);
    while let Some(board) = waiting.pop() {
        if found.insert(board) {
            waiting.extend(board.moves().map(|square| board.play(square)));
        }
    }
    found
}

#[test]
fn it_passes_the_check() {
    Check::new(TicTacToe::new()).notation().drawn().run().unwrap();
}

#[test]
fn exactly_the_boards_that_play_can_reach_are_read() {
    let reachable = reachable();
    assert_eq!(reachable.len(), 5478);
    assert_eq!(reachable.iter().map(TicTacToe::canonical).collect::<HashSet<_>>().len(), 765);
    let mut read = HashSet::new();
    for number in 0..3_usize.pow(9) {
        let cell = |index: u32| [".", "X", "O"][number / 3_usize.pow(index) % 3];
        let text = [0, 3, 6].map(|row| [row, row + 1, row + 2].map(cell).concat()).join("/");
        if let Ok(board) = TicTacToe::parse_position(&text) {
            assert_eq!(board.position_text(), text);
            read.insert(board);
        }
    }
    assert_eq!(read, reachable);
}

#[test]
fn a_bad_board_gets_its_reason() {
    for (text, reason) in [
        ("XXX/XX./...", "5 X and 0 O"),
        ("O../.../...", "0 X and 1 O"),
        ("XXX/OOO/...", "both sides have three in a row"),
        ("XXX/OO./O..", "play went on after X had won"),
        ("XXO/OZ./O..", "cell b2 is `Z`"),
        ("XXO/OX.", "three rows of three cells"),
        ("XX/OOX./O..", "three rows of three cells"),
        ("", "three rows of three cells"),
    ] {
        let error = TicTacToe::parse_position(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_win_on_the_ninth_move_is_a_win() {
    assert_eq!(after("a1 b1 c1 a2 b2 c2 b3 a3 c3").outcome(), Some(Outcome::win(Side::First)));
    assert_eq!(after("a1 b2 c3 b1 b3 a3 c1 c2 a2").outcome(), Some(Outcome::DRAW));
}

#[test]
fn every_search_takes_a_win_at_once() {
    let board = TicTacToe::parse_position("XXO/OX./O..").unwrap();
    for (seed, depth) in (0..10).zip([1, 3, 9].into_iter().cycle()) {
        let query = Query::new().depth(depth);
        let textbook = [Textbook::minimax(), Textbook::negamax(), Textbook::alphabeta()];
        let mut results = Vec::from(textbook.map(|search| search.seed(seed).search(&board, &query)));
        results.push(Engine::new().seed(seed).search(&board, &query));
        results.push(Engine::new().seed(seed).solve(&board, &Query::new()));
        for analysis in results.into_iter().map(Result::unwrap) {
            assert_eq!(analysis.score.to_string(), "win in 1");
            assert_eq!(board.play(analysis.best().unwrap()).outcome(), Some(Outcome::win(Side::First)));
        }
    }
}

#[test]
fn only_the_known_replies_hold_the_draw() {
    for (opening, expected) in [("a1", "b2"), ("b2", "a1 a3 c1 c3"), ("b1", "a1 b2 b3 c1")] {
        let analysis = Engine::new().solve(after(opening).position(), &Query::new().all_moves(true)).unwrap();
        let drawing = analysis.moves.iter().filter(|reply| reply.score.verdict() == Some(Verdict::Draw));
        let mut replies: Vec<String> = drawing.map(|reply| reply.mv.to_string()).collect();
        replies.sort();
        assert_eq!(replies.join(" "), expected);
    }
}

#[test]
fn move_lists_are_read_in_every_form() {
    let expected = after("b2 a1 c3");
    for list in
        ["b2a1c3", "B2,A1, C3", "2b 1a 3c", "2b1a3c", "b2-a1-c3", "1. b2 a1 2. c3", "ｂ２ａ１　Ｃ３", "\tb2\r\na1 c3\n"]
    {
        assert_eq!(after(list), expected, "{list}");
    }
}

#[test]
fn a_bad_list_names_the_move_and_changes_nothing() {
    for (list, reason) in [
        ("a1 b2", "move 2 (`b2`): b2 is taken"),
        ("a1 z9", "move 2 (`z9`): z9 is off the board"),
        ("a1c", "move 2 (`c`): a square is a column letter"),
        ("pass", "move 1 (`pass`)"),
        ("a1 b1 a2 b3 a3", "move 5 (`a3`): the game is already over"),
    ] {
        let mut history = after("b2");
        let error = history.play_list(list).unwrap_err().to_string();
        assert!(error.contains(reason), "{list}: {error}");
        assert_eq!(history, after("b2"));
    }
}

#[test]
fn a_pasted_board_may_have_spaced_cells_or_an_ellipsis() {
    for text in ["X O .\n. X .\n. . .\n", "XO./.X./…"] {
        let starts =
            nply::record::read(&TicTacToe::new(), text).map(|game| game.unwrap().history.start().position_text());
        assert_eq!(starts.collect::<Vec<_>>(), ["XO./.X./..."], "{text}");
    }
}

/// A change that is meant to alter no search leaves these as they are.
#[test]
fn searches_and_the_solve_visit_the_pinned_nodes() {
    let start = TicTacToe::new();
    let found = [
        Engine::new().search(&start, &Query::new().depth(9)),
        Engine::new().solve(&start, &Query::new().all_moves(true)),
        nply::players::Mcts::new().search(&start, &Query::new().nodes(1 << 40)),
    ];
    assert_eq!(found.map(|analysis| analysis.unwrap().nodes), [5007, 5637, 11_613]);
}
