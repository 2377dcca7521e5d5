//! Games plugged in from outside get every command.

use serde_json::json;

use crate::support::{Run, example, nply};

#[test]
fn a_game_with_no_drawing_is_played_from_its_text() {
    let text = example("nim", "play --position '5 first' --second perfect").write_stdin("4\n1\n3\n2\n1\n").text();
    assert!(text.contains("5 first") && text.contains("First wins"), "{text}");
}

#[test]
fn nim_is_won_301_plies_away() {
    let solved = example("nim", "solve --position '601 first' --format json").json();
    assert_eq!((&solved["result"], &solved["plies"], &solved["best"]), (&json!("win"), &json!(301), &json!("1")));
}

#[test]
fn kalah_has_the_known_tree() {
    let tree = example("kalah", "tree --depth 6 --format json").json();
    let nodes: Vec<_> = tree["plies"].as_array().unwrap().iter().map(|ply| &ply["nodes"]).collect();
    assert_eq!(json!(nodes), json!([6, 35, 185, 942, 4690, 23233]));
}

#[test]
fn kalah_is_solved_through_a_chain_of_extra_turns() {
    let solved = example("kalah", "solve --position '0,0,0,0,2,1,20/1,0,0,0,0,0,24 south' --format json").json();
    assert_eq!((&solved["margin"], &solved["line"]), (&json!(-2), &json!(["6", "5", "6"])));
}

#[test]
fn a_bad_position_is_refused() {
    assert!(example("nim", "solve --position many").error().contains("such as `21 first`"));
    assert!(
        example("kalah", "solve --position '200,0,0,0,0,0,0/200,0,0,0,0,0,0 north'").error().contains("400 stones")
    );
}

#[test]
fn the_scores_of_pons_test_sets_are_checked() {
    let solve = |file: &str| {
        let mut command = nply("solve connect_four --file - --format json");
        command.write_stdin(file);
        command
    };
    let file = include_str!("../cases/connect-four-scores.txt");
    let solved: Vec<_> =
        solve(file).json_lines().iter().map(|it| format!("{} {}", it["result"], it["expected"])).collect();
    assert_eq!(solved, [r#""win" 5"#, r#""loss" -5"#, r#""draw" 0"#]);
    let (_, notes) = solve(&file.replace(" 5", " 4")).exits(1);
    assert!(notes.contains("line 1: expected +4, but found win in 1, which scores +5"), "{notes}");
}
