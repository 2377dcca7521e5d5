//! `tune`.

use crate::support::{Run, example, nply};

#[test]
fn tuning_plays_games_and_prints_a_line_that_keeps_the_solvers_settings() {
    let tuned = nply("tune connect_four --time 1s --move-time 50us --threads 2 --format json").json();
    assert!(tuned["games"].as_u64() >= Some(2), "{tuned}");
    let line = tuned["tuning"].as_str().unwrap();
    assert!(line.starts_with("Tuning::SUDDEN_DEATH.etc_plies(15).near_plies(14)"), "{line}");
    // Only a choice that has won its match is handed on.
    assert_eq!(tuned["is_changed"], tuned["test_score"].as_f64() > Some(0.5));
}

#[test]
fn a_game_with_no_evaluation_has_nothing_to_tune() {
    assert!(example("nim", "tune --time 1s").error().contains("has no evaluation"));
}
