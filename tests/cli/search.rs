//! `analyze` and `solve`.

use serde_json::json;

use crate::support::{Run, WIPEOUT, nply};

/// Black to move, with 20 squares empty, loses by 2.
const LOST_BY_TWO: &str = "c4e3f5e6f6c5c3c6d3d2e2b3e1f4f3f2f1c2b1g3g4d6g5h4h5h3h2h6h7g6b4a3b5g2f7f8c7a5b6d7";

#[test]
fn every_algorithm_wins_at_once() {
    for algorithm in ["minimax", "negamax", "alphabeta", "pvs", "mcts"] {
        let found =
            nply(&format!("analyze tictactoe --position XXO/OX./O.. --algorithm {algorithm} --format json")).json();
        assert!(found["best"] == "b3" || found["best"] == "c3", "{found}");
        assert_eq!((&found["proven"], &found["result"]), (&json!(true), &json!("win")), "{found}");
    }
}

#[test]
fn the_exact_algorithms_agree_at_a_depth() {
    let score = |algorithm| {
        nply(&format!("analyze othello --moves f5d6 --depth 5 --algorithm {algorithm} --format json")).json()
    };
    let expected = score("minimax");
    assert_eq!(
        (&expected["proven"], &expected["result"], &expected["depth"]),
        (&json!(false), &json!(null), &json!(5))
    );
    for algorithm in ["negamax", "alphabeta", "pvs"] {
        assert_eq!(score(algorithm)["score"], expected["score"]);
    }
}

#[test]
fn only_the_centre_holds_against_a_corner() {
    let solved = nply("solve tictactoe --moves a1 --all --format json").json();
    assert_eq!((&solved["result"], &solved["best"], &solved["plies"]), (&json!("draw"), &json!("b2"), &json!(null)));
    let moves = solved["moves"].as_array().unwrap();
    assert_eq!(moves.iter().filter(|one| one["result"] == "loss" && one["plies"] == 6).count(), 7);
    assert!(nply("analyze tictactoe --moves a1 --all --format csv").text().starts_with("move,score,proven,"));
}

#[test]
fn a_known_endgame_is_solved_to_the_end_of_the_game() {
    let solved = nply(&format!("solve othello --moves {LOST_BY_TWO} --threads 2 --format json")).json();
    assert_eq!((&solved["result"], &solved["margin"]), (&json!("loss"), &json!(-2)));
    let line: Vec<&str> = solved["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    let end = nply(&format!("solve othello --moves {LOST_BY_TWO}{} --format json", line.concat())).json();
    assert_eq!((&end["best"], end["margin"].as_i64().map(i64::abs)), (&json!(null), Some(2)));
}

#[test]
fn outcome_only_leaves_out_the_margin_and_a_limit_gives_unknown() {
    let solved = nply(&format!("solve othello --moves {WIPEOUT} --outcome-only --format json")).json();
    assert_eq!((&solved["result"], &solved["margin"]), (&json!("loss"), &json!(null)));
    let stopped = nply("solve othello --time 0 --format json").json();
    assert_eq!((&stopped["result"], stopped["best"].is_string()), (&json!("unknown"), true));
}

#[test]
fn one_thread_and_a_seed_repeat_exactly() {
    for limit in ["--depth 7", "--nodes 30000"] {
        let run = || nply(&format!("analyze othello {limit} --threads 1 --seed 5 --format json")).json();
        let (first, second) = (run(), run());
        assert_eq!((&first["line"], &first["nodes"]), (&second["line"], &second["nodes"]));
    }
}

#[test]
fn bad_starts_name_the_move_or_the_cell() {
    assert!(nply("analyze othello --moves f5d6z9").error().contains("move 3 (`z9`)"));
    assert!(nply("solve tictactoe --position XXO/O?./O..").error().contains("cell b2"));
}

#[test]
fn a_problem_file_is_checked_and_a_bad_line_spoils_no_other() {
    let board = format!("-OX{} X", "X".repeat(61));
    let (right, wrong) = (format!("{board}; A1:+64; --:-127;\n"), format!("{board}; A1:+2;\n"));
    assert!(nply("solve othello --file -").write_stdin(right.clone()).text().contains("Total: 1 solved;"));
    assert!(nply("solve othello --file -").write_stdin(wrong.clone()).exits(1).1.contains("expected +2"));
    let (out, errors) =
        nply("solve othello --file - --format json").write_stdin(format!("{wrong}f5f5\n{right}")).exits(2);
    assert!(out.lines().count() == 2 && errors.contains("line 2"), "{out}{errors}");
}

#[test]
fn the_best_lines_are_the_top_of_all_moves_for_fewer_nodes() {
    let analyze =
        |option: &str| nply(&format!("analyze othello --moves f5d6c3d3c4f4 --threads 1 {option} --format json")).json();
    let (few, all) = (analyze("--depth 6 --lines 2"), analyze("--depth 6 --all"));
    assert_eq!(few["moves"].as_array().unwrap()[..], all["moves"].as_array().unwrap()[..2]);
    assert!(few["nodes"].as_u64() < all["nodes"].as_u64());
    for algorithm in ["alphabeta", "pvs", "mcts"] {
        assert_eq!(
            analyze(&format!("--nodes 500 --lines 3 --algorithm {algorithm}"))["moves"].as_array().unwrap().len(),
            3
        );
    }
    assert!(nply("analyze othello --lines 0").error().contains("--lines"));
}
