//! Whole games against a real GTP engine.

use super::{BEFORE_PASS, results};
use crate::support::{Run, nply};

const GRHINO: &str = "'gtp:/usr/games/gtp-rhino -b 0 -l 1'";

#[test]
#[ignore = "needs grhino"]
fn grhino_beats_random_in_games_with_passes() {
    let folder = tempfile::tempdir().unwrap();
    let mut games = nply(&format!("match othello {GRHINO} random --games 20 --seed 1 --save games --format json"));
    let [wins, draws, losses] = results(&games.current_dir(&folder).json());
    assert!(wins >= 15 && wins + draws + losses == 20, "{wins} {draws} {losses}");
    assert!(std::fs::read_to_string(folder.path().join("games")).unwrap().contains("pass"));
}

#[test]
#[ignore = "needs grhino"]
fn grhino_is_never_sent_a_pass() {
    let report =
        nply(&format!("match othello {GRHINO} {GRHINO} --games 2 --moves '{BEFORE_PASS}' --format json")).json();
    assert_eq!(report["games"], 2);
}
