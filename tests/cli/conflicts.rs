//! Two runs, or a run and another program, at one file. Pipes and locks decide the order, and never the clock.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use crate::support::{NPLY, Run, nply};

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempdir().unwrap())
    }

    fn run(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = nply(arguments);
        command.current_dir(&self.0);
        command
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = Command::new(&*NPLY);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into_owned()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn games(&self, name: &str) -> usize {
        self.read(name).matches("[Game ").count()
    }

    fn pipe(&self, name: &str) {
        assert!(Command::new("mkfifo").arg(name).current_dir(&self.0).status().unwrap().success());
    }

    /// Waits until a run reads the pipe. That run then waits until the result is dropped.
    fn hold_at(&self, pipe: &str) -> File {
        File::options().write(true).open(self.0.path().join(pipe)).unwrap()
    }

    /// A match of four games of one move, which can be held at `{name}1` before the first, and `{name}2` before the third.
    fn spawn_match(&self, name: &str, more: &str) -> Child {
        let engine = r"while read -r command rest; do case $command in
            genmove) n=$((n + 1)); cat $0$n; printf '= C1\n\n';;
            *) printf '=\n\n';;
        esac; done";
        self.write(name, engine);
        (1..=2).for_each(|number| self.pipe(&format!("{name}{number}")));
        self.spawn(&format!(
            "match tictactoe 'gtp:/bin/sh {name}' first --moves a1a2b1b2 --games 4 --save games {more}"
        ))
    }
}

/// All that it has printed and was not read yet, given that it exits with `status`.
#[track_caller]
fn finish(child: Child, status: i32) -> String {
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

/// A `play` that has loaded its game.
fn playing(folder: &Folder, arguments: &str) -> Child {
    let mut child = folder.spawn(&format!("play tictactoe --second human {arguments}"));
    assert!(
        BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().starts_with("Legal moves"))
    );
    child
}

fn answer(mut child: Child, input: &str) -> String {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child, 0)
}

#[test]
fn two_runs_of_play_keep_both_games() {
    for (arguments, end) in [("--load game.pgn --save game.pgn", ""), ("--load game.pgn", "save\n")] {
        let folder = Folder::new();
        folder.run("play tictactoe --second human --save game.pgn").write_stdin("b2\n").text();
        let [one, other, onlooker] = [(); 3].map(|()| playing(&folder, arguments));
        answer(one, &format!("a1\nstudy\ncomment by Ann\n{end}"));
        let first = folder.read("game.pgn");
        let said = answer(other, &format!("c3\n{end}a3\nstudy\ncomment by Bob\n{end}"));
        assert!(said.contains("game.pgn was changed") && said.contains("is in game-2.pgn"), "{said}");
        answer(onlooker, "study\nback\n");
        assert!(first.contains("a1 {by Ann}") && folder.read("game.pgn") == first, "{first}");
        assert!(folder.read("game-2.pgn").contains("c3 3. a3 {by Bob}"));
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
    }
}

#[test]
fn saving_an_unchanged_game_says_where_it_really_is() {
    let folder = Folder::new();
    folder.run("play tictactoe --second human --save game").write_stdin("b2\n").text();
    let child = playing(&folder, "--load game");
    folder.write("game", "my notes");
    assert!(answer(child, "save\n").contains("Saved to game-2."));
    assert!(folder.read("game") == "my notes" && folder.read("game-2").contains("1. b2"));
}

#[test]
fn a_review_in_place_costs_a_running_match_no_game() {
    let folder = Folder::new();
    folder.run("train tictactoe --games 1 --output trained").text();
    folder.pipe("weights");
    let playing = folder.spawn_match("engine", "");
    drop(folder.hold_at("engine1"));
    let third_game = folder.hold_at("engine2");

    // This one ends between two games, so the match adds to what it has written.
    folder.run("review tictactoe games --depth 2 --save games").text();
    // This one reads its weights after the games, and the match ends meanwhile.
    let reviewing = folder.spawn("review tictactoe games --depth 2 --save games --weights weights");
    let mut weights = folder.hold_at("weights");
    drop(third_game);
    finish(playing, 0);
    weights.write_all(&fs::read(folder.0.path().join("trained")).unwrap()).unwrap();
    drop(weights);
    assert!(finish(reviewing, 2).contains("is in games-2"));
    assert_eq!([folder.games("games"), folder.games("games-2")], [4, 2]);
    assert!(folder.read("games").contains("[%score"));
}

#[test]
fn two_matches_on_one_new_file_lose_no_game() {
    for (more, status) in [("", 2), ("--overwrite", 0)] {
        let folder = Folder::new();
        let [one, other] = ["one", "other"].map(|name| folder.spawn_match(name, more));
        drop(["one1", "other1"].map(|pipe| folder.hold_at(pipe)));
        drop(["one2", "other2"].map(|pipe| folder.hold_at(pipe)));
        let ends = [one, other].map(|child| child.wait_with_output().unwrap());
        let said: String = ends.iter().map(|end| String::from_utf8_lossy(&end.stderr)).collect();
        assert!(said.contains("games-2"), "{said}");
        assert_eq!(ends.iter().filter_map(|end| end.status.code()).sum::<i32>(), status, "{said}");
        assert_eq!(folder.games("games") + folder.games("games-2"), 8);
    }
}

#[test]
fn a_match_adds_no_games_to_another_kind_of_file() {
    let folder = Folder::new();
    let playing = folder.spawn_match("engine", "");
    drop(folder.hold_at("engine1"));
    let third_game = folder.hold_at("engine2");
    folder.write("games", "my notes");
    drop(third_game);
    assert!(finish(playing, 2).contains("is in games-2"));
    assert!(folder.read("games") == "my notes" && folder.games("games-2") == 2);
}

#[test]
fn a_file_that_appears_is_kept_and_overwrite_only_decides_which_has_the_name() {
    for command in ["convert tictactoe input --to pgn --output", "review tictactoe input --depth 1 --save"] {
        for (more, status, theirs, ours) in [("", 2, "file", "file-2"), ("--overwrite", 0, "file-2", "file")] {
            let folder = Folder::new();
            folder.pipe("input");
            let child = folder.spawn(&format!("{command} file {more}"));
            let mut input = folder.hold_at("input");
            folder.write("file", "my notes");
            input.write_all(b"b2 a1\n").unwrap();
            drop(input);
            assert!(finish(child, status).contains(" in file-2"));
            assert!(folder.read(theirs) == "my notes" && folder.games(ours) == 1);
        }
    }
}

#[test]
fn no_command_replaces_what_was_written_while_it_ran() {
    for (command, start) in [
        ("tree tictactoe --depth 1 --export text --output", "tictactoe to depth 1"),
        ("book tictactoe --depth 1 --output", "nply book"),
        ("tablebase tictactoe --output", "nply tablebase"),
        ("train tictactoe --games 1 --output", "nply-weights"),
        ("match tictactoe first first --save", "[Format"),
        ("review tictactoe --moves b2 --depth 1 --save", "[Format"),
    ] {
        let folder = Folder::new();
        // The lock keeps the run from ending, and it has begun once it has removed a killed run's file.
        let mut file = File::create(folder.0.path().join("file")).unwrap();
        file.lock().unwrap();
        folder.write(".nply-killed.tmp", "half");
        let mut child = folder.spawn(&format!("{command} file"));
        while folder.0.path().join(".nply-killed.tmp").exists() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(2));
        }
        file.write_all(b"my notes").unwrap();
        file.unlock().unwrap();
        let said = finish(child, 2);
        assert!(said.contains("file was changed") && said.contains("is in file-2"), "{said}");
        assert!(folder.read("file") == "my notes" && folder.read("file-2").starts_with(start), "{command}");
    }
}

#[test]
fn training_keeps_weights_of_the_same_size_that_another_run_has_saved() {
    let folder = Folder::new();
    for (name, seed) in [("file", 1), ("other", 2)] {
        folder.run(&format!("train tictactoe --games 300 --seed {seed} --output {name}")).text();
    }
    assert!(folder.read("file") != folder.read("other"));
    let file = File::options().write(true).open(folder.0.path().join("file")).unwrap();
    file.lock().unwrap();
    let mut child = folder.spawn("train tictactoe --games 3000 --seed 1 --output file");
    assert!(BufReader::new(child.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap().starts_with("Resuming")));
    fs::copy(folder.0.path().join("other"), folder.0.path().join("copy")).unwrap();
    fs::rename(folder.0.path().join("copy"), folder.0.path().join("file")).unwrap();
    assert!(finish(child, 2).contains("is in file-2"));
    assert!(folder.read("file") == folder.read("other") && folder.read("file-2").starts_with("nply-weights"));
}
