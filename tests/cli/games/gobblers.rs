//! Gobblet Gobblers as a member of the binary.

use serde_json::{Value as Json, json};

use crate::support::{Run, nply};

#[test]
fn the_tree_has_the_known_counts_and_endings() {
    let tree = nply("tree gobblers --depth 5 --outcomes --format json").json();
    let plies = tree["plies"].as_array().unwrap();
    assert_eq!(
        Json::from_iter(plies.iter().map(|ply| ply["nodes"].clone())),
        json!([27, 675, 20313, 572472, 16635384])
    );
    assert_eq!((&plies[4]["first_wins"], &plies[4]["second_wins"]), (&json!(533_808), &json!(0)));
}

#[test]
fn the_first_player_wins_in_13() {
    let solved = nply("solve gobblers --threads 1 --time 200s --format json").json();
    assert_eq!((&solved["result"], &solved["plies"]), (&json!("win"), &json!(13)));
    assert_eq!(solved["line"].as_array().unwrap().len(), 13);
}

#[test]
fn the_first_moves_have_the_known_values() {
    let solved = nply("solve gobblers --all --time 200s --format json").json();
    let moves = solved["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 27);
    for entry in moves {
        let (size, square) = entry["move"].as_str().unwrap().split_at(1);
        let (result, by_corner_edge_centre) = match size {
            "S" => ("win", [15, 13, 15]),
            "M" => ("loss", [14, 12, 12]),
            _ => ("win", [13, 15, 13]),
        };
        let plies = by_corner_edge_centre[square.matches(['b', '2']).count()];
        assert_eq!((&entry["result"], &entry["plies"]), (&json!(result), &json!(plies)), "{entry}");
    }
}

#[test]
fn going_round_once_changes_no_value_and_twice_draws() {
    let solve = |moves: &str| {
        let solved = nply(&format!("solve gobblers --time 200s --format json --moves '{moves}'")).json();
        (solved["result"].clone(), solved["plies"].clone())
    };
    let direct = solve("Lb2 La1");
    assert_eq!(direct.0, "win");
    assert_eq!(solve("Lb2 La1 b2-b3 a1-a2 b3-b2 a2-a1"), direct);
    assert_eq!(solve(&["Lb2 La1", &" b2-b3 a1-a2 b3-b2 a2-a1".repeat(2)].concat()), (json!("draw"), json!(null)));
}

#[test]
fn a_win_by_zugzwang_takes_an_even_number_of_plies() {
    let solved = nply("solve gobblers --position 'Ml,S,smL/sM,Sl,./m,L,. first' --format json").json();
    assert_eq!((&solved["result"], &solved["plies"]), (&json!("win"), &json!(2)));
}

#[test]
fn where_best_play_goes_round_for_ever_the_result_is_a_draw_and_perfect_still_moves() {
    let position = "--position '.,.,l/S,.,./.,Sm,. first'";
    let solved = nply(&format!("solve gobblers {position} --time 4m --format json")).json();
    assert!(solved["result"] == "draw" && solved["depth"].is_u64() && solved["best"].is_string(), "{solved}");
    let text = nply(&format!("play gobblers {position} --first perfect --second human")).write_stdin("").text();
    assert!(text.contains("Orange plays"), "{text}");
}

#[test]
fn the_scripted_opponent_is_seated_as_rules() {
    let text = nply("play gobblers --second rules --seed 1").write_stdin("Mb1\n").text();
    assert!(text.contains("Lb1"), "{text}");
    assert!(nply("play gobblers --second rules:hard").error().contains("takes no options"));
    assert!(nply("play tictactoe --second rules").error().contains("rules"));
}

#[test]
fn the_scripted_opponent_beats_a_random_one() {
    let result = nply("match gobblers rules random --games 40 --seed 1 --format json").json();
    assert!(result["wins"].as_u64().unwrap() >= 35, "{result}");
}

#[test]
fn the_third_occurrence_of_a_position_draws() {
    let moves = ["La1\nLc3\n", &"a1-a2\nc3-c2\na2-a1\nc2-c3\n".repeat(2)].concat();
    let text = nply("play gobblers --first human --second human").write_stdin(moves).text();
    assert!(text.to_lowercase().contains("draw"), "{text}");
}
