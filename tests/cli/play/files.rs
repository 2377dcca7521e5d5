//! Saving and loading.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use assert_cmd::Command as Nply;
use tempfile::{TempDir, tempdir};

use super::{assert_has, transcripts};
use crate::support::{NPLY, Run, nply};

fn play_in(folder: &TempDir, arguments: &str, input: &str) -> Nply {
    let mut command = nply(&format!("play {arguments}"));
    command.current_dir(folder).write_stdin(input);
    command
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_killed_program_loses_nothing_and_its_players_come_back() {
    let folder = tempdir().unwrap();
    let mut command = Command::new(&*NPLY);
    command.args(["play", "othello", "--second", "first", "--save", "game"]).current_dir(&folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"f5\n").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("White plays f4")));
    child.kill().unwrap();
    child.wait().unwrap();

    let output = play_in(&folder, "othello --load game --save ./game", "e3\nundo\n").text();
    assert_has(&output, &["Black: human, White: first", "Took back e3 "]);
    assert_eq!(transcripts(&play_in(&folder, "othello --load game", "").text()), ["f5f4"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_that_was_not_loaded_is_not_overwritten_unasked() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes"), "precious").unwrap();
    fs::write(folder.path().join("othello.pgn"), "precious").unwrap();
    assert_has(&play_in(&folder, "othello --save notes", "f5\n").error(), &["notes exists", "--overwrite"]);
    let output = play_in(&folder, "othello --second human", "f5\nsave notes\nsave\nd6\nsave\nnew\nsave\n").text();
    assert_has(&output, &["notes exists", "to othello-2.pgn", "to othello-2.pgn", "to othello-3.pgn"]);
    assert_eq!([read(&folder, "notes"), read(&folder, "othello.pgn")], ["precious"; 2]);
    assert_has(&read(&folder, "othello-2.pgn"), &["f5", "d6"]);

    play_in(&folder, "othello --second human --save notes --overwrite", "f5\n").text();
    assert_has(&read(&folder, "notes"), &["f5"]);
}

#[test]
fn one_game_is_picked_from_many_and_never_saved_over_them() {
    let folder = tempdir().unwrap();
    play_in(&folder, "othello --second human", "f5\nsave one\nundo\nd3\nsave two\n").text();
    let both = read(&folder, "one") + &read(&folder, "two");
    fs::write(folder.path().join("both"), &both).unwrap();
    assert_eq!(transcripts(&play_in(&folder, "othello --load both --game 2", "").text()), ["d3"]);
    assert_has(&play_in(&folder, "othello --load both --game 1 --save both", "").error(), &["both exists"]);
    assert_eq!(read(&folder, "both"), both);
}

#[test]
fn a_failed_save_says_so_and_the_game_goes_on() {
    let folder = tempdir().unwrap();
    let mut command = play_in(&folder, "tictactoe --second human --save missing/game", "a1\nb1\na2\nb2\na3\n");
    let (output, errors) = command.exits(2);
    assert_has(&errors, &["warning: the game is not saved", "missing/game", "error: the game is not saved"]);
    assert_has(&output, &["X wins.", "Transcript: a1b1a2b2a3"]);
}

#[test]
fn a_loaded_game_never_starts_the_program_that_it_names() {
    let folder = tempdir().unwrap();
    play_in(&folder, "tictactoe --second first --save game", "b2\n").text();
    let game =
        read(&folder, "game").replace("\"first\"", &format!("\"gtp:{} engine tictactoe --protocol gtp\"", *NPLY));
    assert!(game.contains("gtp:"));
    fs::write(folder.path().join("game"), game).unwrap();
    assert_has(&play_in(&folder, "tictactoe --load game", "").text(), &["X: human, O: level:5"]);
}

#[test]
fn the_computer_plays_from_a_book() {
    let folder = tempdir().unwrap();
    nply("book tictactoe --depth 2 --output book").current_dir(&folder).text();
    assert_has(&play_in(&folder, "tictactoe --second first --book book", "a1\n").text(), &["O plays b2"]);
}

#[test]
fn resuming_keeps_names_tags_comments_and_variations() {
    let (folder, game) = (tempdir().unwrap(), include_str!("../cases/annotated.pgn"));
    fs::write(folder.path().join("game"), game).unwrap();
    play_in(&folder, "othello --load game --save game", "save\n").text();
    assert_eq!(read(&folder, "game"), game, "nothing has changed");

    play_in(&folder, "othello --load game --save game --second first", "c4\n").text();
    let names = ["[First \"Ann\"]", "[Second \"Bob\"]", "[Event \"Club night\"]"];
    assert_has(&read(&folder, "game"), &names);
    assert_has(&read(&folder, "game"), &["d6 {a note} 3. c3 (3. c5 f4) 4... d3 5. c4"]);

    let output = play_in(&folder, "othello --load game --save game", "undo\nundo\nundo\n").text();
    assert_has(&output, &["Black: human, White: first"]);
    assert_has(&read(&folder, "game"), &["{a note}", "c5 f4"]);
}

#[test]
fn an_imported_game_is_not_credited_to_whoever_looks_at_it() {
    let folder = tempdir().unwrap();
    for (game, names) in [("f5d6c3d3", ["", ""]), ("[Black \"Random\"]\n[White \"Bob\"]\n1. f5 d6", ["Random", "Bob"])]
    {
        fs::write(folder.path().join("old"), game).unwrap();
        play_in(&folder, "othello --load old --save new --overwrite", "").text();
        let [first, second] = names;
        assert_has(&read(&folder, "new"), &[&format!("[First \"{first}\"]\n[Second \"{second}\"]")]);
    }
}

#[test]
fn a_loaded_game_opens_no_file_however_its_player_is_written() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("w.bin"), include_bytes!("../../../crates/othello/othello.weights")).unwrap();
    let players = ["level:1,weights=w.bin", "level:1,WEIGHTS=w.bin", "search: Weights =w.bin", "ｇｔｐ:touch made"];
    for (tag, player) in ["Second", "SecondSeat"].into_iter().flat_map(|tag| players.map(|player| (tag, player))) {
        fs::write(folder.path().join("game"), format!("[First \"human\"]\n[{tag} \"{player}\"]\n1. f5 d6")).unwrap();
        assert_has(&play_in(&folder, "othello --load game", "").text(), &["White: level:5."]);
    }
    assert!(!folder.path().join("made").exists());

    let output = play_in(&folder, "othello --second level:1,WEIGHTS=w.bin", "level 6\n").text();
    assert_has(&output, &["White: level:6,weights=w.bin."]);
}

#[test]
fn a_new_game_never_costs_the_saved_one() {
    let folder = tempdir().unwrap();
    let (play, moves) = ("tictactoe --first first --save game.pgn", "b2\nc3\n");
    play_in(&folder, play, &format!("{moves}new\n")).text();
    let finished = read(&folder, "game.pgn");
    assert_has(&finished, &["1. a1 b2 3. b1 c3 5. c1 1-0"]);

    let (_, notes) = play_in(&folder, &format!("{play} --load game.pgn"), "new\nc3\n").exits(0);
    assert_has(&notes, &["kept in game-2.pgn"]);
    assert_eq!(read(&folder, "game-2.pgn"), finished);
    assert_has(&read(&folder, "game.pgn"), &["1. a1 c3 3. b1 *"]);
}
