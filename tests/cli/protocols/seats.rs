//! nply as its own outside engine.

use super::{BEFORE_PASS, own_engine, quoted, results};
use crate::support::{Run, nply};

fn gtp() -> String {
    own_engine("gtp", "othello --protocol gtp --depth 2")
}

fn nboard() -> String {
    own_engine("nboard:2", "othello --protocol nboard")
}

#[test]
fn each_protocol_plays_twenty_games_with_passes() {
    for engine in [gtp(), nboard()] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let save = quoted(file.path().to_str().unwrap());
        let report =
            nply(&format!("match othello {engine} {engine} --games 20 --seed 1 --save {save} --format json")).json();
        assert_eq!(results(&report).iter().sum::<u64>(), 20);
        assert!(std::fs::read_to_string(file.path()).unwrap().contains("pass"));
    }
}

#[test]
fn a_game_may_start_at_a_pass_or_from_a_position() {
    let position = format!("--position '{}OX------XXX{} O'", "-".repeat(27), "-".repeat(26));
    for start in [format!("--moves '{BEFORE_PASS}'"), position] {
        let report = nply(&format!("match othello {} {} --games 2 {start} --format json", gtp(), nboard())).json();
        assert_eq!(report["games"], 2);
    }
}

#[test]
fn gtp_seats_any_game() {
    let engine = own_engine("gtp", "tictactoe --protocol gtp");
    assert_eq!(results(&nply(&format!("match tictactoe {engine} perfect --games 4 --format json")).json()), [0, 4, 0]);
    let message = nply(&format!("match othello {engine} random")).error();
    assert!(message.contains("refused `set_game Othello`"), "{message}");
}

#[test]
fn an_engine_follows_an_undo() {
    for engine in [gtp(), nboard()] {
        let folder = tempfile::tempdir().unwrap();
        let mut play = nply(&format!("play othello --plain --second {engine} --save game"));
        let (_, message) = play.current_dir(&folder).write_stdin("f5\nundo\nd3\nquit\n").exits(0);
        let game = std::fs::read_to_string(folder.path().join("game")).unwrap();
        assert!(["d3 c3", "d3 e3", "d3 c5"].iter().any(|moves| game.contains(moves)), "{game} {message}");
    }
}
