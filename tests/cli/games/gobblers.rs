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
