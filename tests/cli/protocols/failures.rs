//! Outside engines that misbehave, written in `sh`.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value as Json;
use tempfile::TempDir;

use super::{quoted, results};
use crate::support::{NPLY, Run, nply};

/// From here X wins by playing c1, so every game is one move long.
const MATCH: &str = "match tictactoe 'gtp:/bin/sh engine' first --moves 'a1 a2 b1 b2' --games 9 --save games";

/// A folder with a script named `engine`, which starts a helper that would run for long.
struct Mock(TempDir);

impl Mock {
    fn new(script: &str) -> Mock {
        let mock = Mock(tempfile::tempdir().unwrap());
        fs::write(mock.path("engine"), format!("sleep 300 &\necho $$ $! >> pids\n{script}")).unwrap();
        mock
    }

    /// A GTP engine that wins its first game, and does `action` in its second, which is the third of the match.
    fn gtp(action: &str) -> Mock {
        Mock::new(&format!(
            "while read -r command rest; do case $command$moved in
                genmove) moved=1; printf '= C1\\n\\n';;
                genmove1) {action};;
                *) printf '=\\n\\n';;
            esac; done"
        ))
    }

    /// An NBoard engine that does `action` when it is asked to move.
    fn nboard(action: &str) -> Mock {
        Mock::new(&format!(
            "while read -r command rest; do case $command in ping) echo pong $rest;; go) {action};; esac; done"
        ))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = Command::new(&*NPLY);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0).stdout(Stdio::piped()).spawn().unwrap()
    }

    /// The message of a match that fails in its third game.
    fn fails_late(&self, timeout: &str) -> String {
        let mut command = nply(&format!("{MATCH} --format json"));
        let (output, message) = command.current_dir(&self.0).env("NPLY_ENGINE_TIMEOUT", timeout).exits(2);
        assert!(message.contains("game 3: the engine `/bin/sh engine` "), "{message}");
        self.assert_two_games_kept(&output);
        message
    }

    fn assert_two_games_kept(&self, output: &str) {
        assert_eq!(results(&serde_json::from_str::<Json>(output).unwrap()), [1, 0, 1]);
        let games = fs::read(self.path("games")).unwrap();
        assert_eq!(nply("review tictactoe - --format json").write_stdin(games).json_lines().len(), 2);
        self.assert_nothing_left();
    }

    fn assert_nothing_left(&self) {
        for pid in fs::read_to_string(self.path("pids")).unwrap().split_whitespace() {
            eventually(|| !is_running(pid));
        }
    }
}

fn signal(name: &str, pid: &str) -> bool {
    Command::new("/bin/sh").args(["-c", &format!("kill -s {name} {pid}")]).output().unwrap().status.success()
}

/// A killed orphan stays listed until the system collects it, which a container may never do.
fn is_running(pid: &str) -> bool {
    signal("0", pid) && !fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|state| state.contains(") Z "))
}

/// The limit only turns a hang into a failure.
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    assert!((0..6000).any(|_| {
        holds() || {
            thread::sleep(Duration::from_millis(10));
            false
        }
    }));
}

#[test]
fn a_missing_engine_is_named_and_no_shell_sees_the_command() {
    let folder = tempfile::tempdir().unwrap();
    for prefix in ["gtp", "nboard:4"] {
        let player = quoted(&format!("{prefix}:no-such-engine > made"));
        let message = nply(&format!("match othello random {player}")).current_dir(&folder).error();
        assert!(message.contains("cannot start the engine `no-such-engine > made`"), "{message}");
    }
    assert!(!folder.path().join("made").exists());
}

#[test]
fn an_engine_that_dies_is_quoted() {
    let message = Mock::gtp("echo 'out of memory' >&2; exit 3").fails_late("1m");
    assert!(message.contains("exit status: 3") && message.contains("`out of memory`"), "{message}");
}

#[test]
fn an_engine_that_hangs_is_given_up_even_if_it_talks() {
    let message = Mock::gtp("while :; do echo thinking; sleep 1; done").fails_late("2s");
    assert!(message.contains("did not answer `genmove black` within 2s; it last said `thinking`"), "{message}");
}

#[test]
fn an_engine_that_cheats_or_refuses_ends_the_match() {
    for (reply, cause) in [("= a1", "illegal move `a1`"), ("? no", "refused `genmove black`: no")] {
        let message = Mock::gtp(&format!("printf '{reply}\\n\\n'")).fails_late("1m");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_engine_that_resigns_loses_and_plays_the_next_game() {
    let mock = Mock::gtp("printf '= Resign\\n\\n'");
    let report = nply(&format!("{MATCH} --format json")).current_dir(&mock.0).json();
    assert_eq!((results(&report), report["resignations"].as_u64()), ([1, 0, 8], Some(4)));
    assert_eq!(fs::read_to_string(mock.path("pids")).unwrap().lines().count(), 1, "it was started again");
    let games = fs::read_to_string(mock.path("games")).unwrap();
    assert_eq!(games.matches("% X resigned").count(), 4);
    let (replayed, warnings) = nply("review tictactoe - --depth 0").write_stdin(games).exits(0);
    assert!(replayed.ends_with("9 of 9 games replayed\n") && warnings.is_empty(), "{replayed}{warnings}");
}

#[test]
fn a_resigned_game_has_a_winner_but_no_margin() {
    let mock = Mock::new("while read -r line; do printf '= resign\\n\\n'; done");
    let mut games = nply("match othello first 'gtp:/bin/sh engine' --games 2 --opening-plies 0 --format json");
    let report = games.current_dir(&mock.0).json();
    assert_eq!((results(&report), &report["mean_margin"]), ([2, 0, 0], &Json::Null));
    let output = nply("play othello --second 'gtp:/bin/sh engine'").current_dir(&mock.0).write_stdin("f5\n").text();
    assert!(output.contains("Game over. White resigns, and Black wins."), "{output}");
}

#[test]
fn an_nboard_move_is_read_in_either_style_and_checked() {
    for answer in ["A1/0.5/1", "A1 0.50 1.0"] {
        let mock = Mock::nboard(&format!("echo status; echo === {answer}"));
        let message =
            nply("match othello 'nboard:3:/bin/sh engine' first --opening-plies 0").current_dir(&mock.0).error();
        assert!(message.contains("the engine `/bin/sh engine` played the illegal move `A1` in"), "{message}");
        mock.assert_nothing_left();
    }
}

#[test]
fn a_failure_before_any_game_leaves_an_old_file_alone() {
    let mock = Mock::new("exit 1");
    fs::write(mock.path("games"), "old").unwrap();
    let message = nply(&format!("{MATCH} --overwrite")).current_dir(&mock.0).error();
    assert!(message.contains("before it answered `list_commands`"), "{message}");
    assert_eq!(fs::read_to_string(mock.path("games")).unwrap(), "old");
    mock.assert_nothing_left();
}

#[test]
fn ctrl_c_reports_the_finished_games() {
    let mock = Mock::gtp(": > thinking; wait");
    let child = mock.spawn(&format!("{MATCH} --format json"));
    eventually(|| mock.path("thinking").exists());
    assert!(signal("INT", &child.id().to_string()));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    mock.assert_two_games_kept(&String::from_utf8(output.stdout).unwrap());
}

#[test]
fn no_engine_survives_a_kill() {
    let mock = Mock::gtp(": > thinking; wait");
    let mut child = mock.spawn(MATCH);
    eventually(|| mock.path("thinking").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    mock.assert_nothing_left();
}

#[test]
fn an_engine_that_stops_reading_is_given_up_and_the_games_are_kept() {
    let mock = Mock::new(include_str!("../cases/deaf-engine.sh"));
    let mut games = nply("match tictactoe 'gtp:/bin/sh engine' first --games 200000 --save games --format json");
    let (output, message) = games.current_dir(&mock.0).env("NPLY_ENGINE_TIMEOUT", "2s").exits(2);
    assert!(message.contains("the engine `/bin/sh engine` did not read"), "{message}");
    let saved = fs::read_to_string(mock.path("games")).unwrap().matches("[Game ").count() as u64;
    assert_eq!(results(&serde_json::from_str::<Json>(&output).unwrap()), [0, 0, saved]);
    mock.assert_nothing_left();
}
