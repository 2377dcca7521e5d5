//! The `book` command, and playing from a book.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use nply::book::Book;
use nply::players::First;
use nply::{Game, History, Notation, Thinking};
use nply_othello::Othello;
use nply_tictactoe::TicTacToe;
use serde_json::Value as Json;

use crate::support::{Run, nply};

/// Made by release 0.1.0. They are never regenerated: every later release must open them.
const OLD_TICTACTOE: &str = include_str!("tictactoe-0.1.0.book");
const OLD_OTHELLO: &str = include_str!("othello-0.1.0.book");

/// Runs `book` and returns its summary and the file.
fn build(arguments: &str) -> (Json, String) {
    let folder = tempfile::tempdir().unwrap();
    let summary = nply(&format!("book {arguments} --output b --format json")).current_dir(&folder).json();
    (summary, fs::read_to_string(folder.path().join("b")).unwrap())
}

/// The moves that the book's player makes after `moves`, for some seed.
fn replies<G: Notation>(book: &Book<G>, start: G, moves: &str) -> String {
    let mut history = History::new(start);
    history.play_list(moves).unwrap();
    let mut player = book.player(Box::new(First::new()), 1);
    let replies = (0..60).map(|_| G::move_text(player.choose(&history, &mut Thinking::default()).unwrap()));
    Vec::from_iter(replies.collect::<BTreeSet<_>>()).join(" ")
}

fn assert_knows_the_drawing_replies(text: &str) {
    let book: Book<TicTacToe> = text.parse().unwrap();
    for (moves, best) in [("c3", "b2"), ("b2", "a1 a3 c1 c3"), ("b1", "a1 b2 b3 c1"), ("c2", "a2 b2 c1 c3")] {
        assert_eq!(replies(&book, TicTacToe::new(), moves), best);
    }
    assert_eq!(replies(&book, TicTacToe::new(), "a1 b2 c3"), "b1", "past the book, the other player moves");
}

#[test]
fn a_tictactoe_book_is_proven_and_reduced_by_symmetry() {
    let (summary, text) = build("tictactoe --depth 3");
    assert_eq!([&summary["positions"], &summary["proven"], &summary["estimated"]], [1 + 3 + 12, 16, 0]);
    assert_knows_the_drawing_replies(&text);
}

#[test]
fn an_othello_book_is_estimated_and_the_same_on_any_threads() {
    let (summary, text) = build("othello --depth 4 --nodes 3000 --threads 1");
    assert_eq!([&summary["positions"], &summary["estimated"]], [1 + 1 + 3 + 14, 19]);
    assert_eq!(build("othello --depth 4 --nodes 3000 --threads 1000").1, text);
}

#[test]
fn a_gobblers_book_proves_the_quickest_wins() {
    let (_, text) = build("gobblers --depth 1");
    assert!(text.contains("\nproven\twin in 13\tLa1 Lc1 Lb2 La3 Lc3 Sb1 Sa2 Sc2 Sb3\t"), "{text}");
}

#[test]
fn books_of_the_first_release_open() {
    assert_knows_the_drawing_replies(OLD_TICTACTOE);
    let book: Book<Othello> = OLD_OTHELLO.parse().unwrap();
    assert_eq!(replies(&book, Othello::new(), ""), "c4 d3 e6 f5");
    let start = Othello::new();
    assert!(start.moves().all(|mv| book.get(&start.play(mv)).is_some_and(|entry| !entry.score.is_proven())));
}

#[test]
fn the_edges_give_a_book_or_a_clear_message() {
    assert_eq!(build("tictactoe --depth 0").0["positions"], 0);
    assert_eq!(build("tictactoe --depth 5 --moves a1a2b1b2c1").0["positions"], 0);
    // 765 positions up to symmetry, of which 138 are finished games.
    assert_eq!(build("tictactoe --depth 1000 --memory 1T").0["proven"], 765 - 138);
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("--depth 1000 --memory 1M --output b", "too large"),
        ("--depth 3 --memory 1K --output b", "too large"),
        ("--depth 1 --output no/such/folder", "cannot write no/such/folder"),
    ] {
        let error = nply(&format!("book othello {arguments}")).current_dir(&folder).error();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_book_replaces_only_a_book_for_its_game_that_it_covers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b");
    for (old, arguments, cause) in [
        ("1. b2 a1", "--depth 1", "not an opening book"),
        (OLD_OTHELLO, "--depth 1", "is for othello"),
        (OLD_TICTACTOE, "--depth 0", "empty"),
        (OLD_TICTACTOE, "--depth 1", "a deeper one"),
        (OLD_TICTACTOE, "--depth 9 --moves b2", "another start"),
        (&OLD_TICTACTOE[..60], "--depth 9", "damaged"),
    ] {
        fs::write(&path, old).unwrap();
        let error = nply(&format!("book tictactoe {arguments} --output b")).current_dir(&folder).error();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
    }
    fs::write(&path, OLD_TICTACTOE).unwrap();
    for (arguments, positions) in [("--depth 3", 16), ("--depth 1 --overwrite", 1)] {
        nply(&format!("book tictactoe {arguments} --output b")).current_dir(&folder).text();
        assert_eq!(fs::read_to_string(&path).unwrap().parse::<Book<TicTacToe>>().unwrap().entries().len(), positions);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_book_from_less_search_costs_no_proof_and_no_estimate() {
    for (game, status, kept) in [("tictactoe", 2, "b"), ("othello", 0, "b-2")] {
        let folder = tempfile::tempdir().unwrap();
        let book = |nodes: u32, status: i32| {
            nply(&format!("book {game} --depth 2 --nodes {nodes} --output b")).current_dir(&folder).exits(status).1
        };
        assert_eq!([book(50_000, 0), book(50_000, 0)], ["", ""]);
        let old = fs::read_to_string(folder.path().join("b")).unwrap();
        assert!(book(20, status).contains(" in b-2"));
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), old);
    }
}

fn play_with(book: &(impl AsRef<[u8]> + ?Sized), game: &str, folder: &Path) -> assert_cmd::Command {
    fs::write(folder.join("b"), book).unwrap();
    let mut command = nply(&format!("play {game} --first first --second first --book b"));
    command.current_dir(folder);
    command
}

#[test]
fn play_follows_the_book() {
    // Left to itself, `first` loses this game as the second player.
    let folder = tempfile::tempdir().unwrap();
    let text = play_with(&build("tictactoe --depth 9").1, "tictactoe", folder.path()).text();
    assert!(text.to_lowercase().contains("draw"), "{text}");
}

#[test]
fn a_book_may_be_saved_as_utf_16() {
    let bytes: Vec<u8> = format!("\u{feff}{OLD_TICTACTOE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    let boards = |book: &[u8]| {
        let text = play_with(book, "tictactoe --seed 1", folder.path()).text();
        // A move's line holds its time, which varies.
        text.lines().filter(|line| !line.contains(" plays ")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(boards(&bytes), boards(OLD_TICTACTOE.as_bytes()));
}

#[test]
fn a_wrong_book_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (book, cause) in [
        (OLD_TICTACTOE, "b: the book is for tictactoe, not for othello"),
        (&OLD_OTHELLO[..100], "cut short"),
        (&OLD_OTHELLO.replacen("estimated", "proven", 1), "do not match its checksum"),
        (&OLD_OTHELLO.replacen("book 1", "book 3", 1), "version 3"),
        ("", "not an opening book"),
    ] {
        let error = play_with(book, "othello", folder.path()).error();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_solved_book_grows_in_its_file_and_answers_for_the_solver() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| nply(&format!("{arguments} --threads 1 --format json")).current_dir(&folder).json();
    assert_eq!(run("book tictactoe --solve --depth 1 --moves b2 --output b")["positions"], 1);
    assert_eq!(run("book tictactoe --solve --depth 2 --moves a1b1 --output b")["proven"], 1 + 1 + 7);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    for command in ["solve", "analyze"] {
        let [afresh, booked] = ["", "--book b"].map(|book| run(&format!("{command} tictactoe --moves a1b1 {book}")));
        assert_eq!([&booked["result"], &booked["plies"]], [&afresh["result"], &afresh["plies"]]);
        assert!(booked["nodes"].as_u64() < afresh["nodes"].as_u64(), "{booked} {afresh}");
    }
    assert!(nply("solve othello --book b").current_dir(&folder).error().contains("b: the book is for tictactoe"));
}

#[test]
fn connect_four_is_proven_from_the_start_unless_its_book_is_turned_off() {
    for command in ["solve", "analyze --time 60s"] {
        let found = nply(&format!("{command} connect_four --format json")).json();
        assert_eq!([&found["best"], &found["plies"]], [&Json::from("4"), &Json::from(41)]);
    }
    assert_eq!(nply("solve connect_four --no-book --time 50ms --format json").json()["result"], "unknown");
}
