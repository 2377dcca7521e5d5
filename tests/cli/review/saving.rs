//! `review --save` and `--from-ply`.

use std::fs;

use serde_json::Value as Json;

use super::{column, review};
use crate::support::{Run, nply};

const GAME: &str = "[First \"Ann\"]\n[Second \"Bob\"]\n[Event \"Cup\"]\na1 b1!? {bold} (c3 a3) b2 c3 c1 a3 1/2-1/2\n";

#[test]
fn a_saved_review_keeps_everything_and_can_be_made_again_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let saved = || fs::read_to_string(folder.path().join("study.pgn")).unwrap();
    let first = review("tictactoe", GAME, "--depth 9 --save study.pgn --format json").current_dir(&folder).json();
    let text = saved().replace('\n', " ");
    for part in [
        "\"Ann\"",
        "\"Cup\"",
        "b1!? {[%score =#5] [%best b2 =0] b2 was better.",
        "{bold} (2... c3 3. a3) (2... b2",
        "5. c1??",
    ] {
        assert!(text.contains(part), "no `{part}` in {text}");
    }
    let again = nply("review tictactoe study.pgn --depth 9 --save study.pgn --format json").current_dir(&folder).json();
    assert_eq!((saved().replace('\n', " "), again), (text, first));
    assert!(review("tictactoe", GAME, "--save study.pgn").current_dir(&folder).error().contains("add --overwrite"));
}

#[test]
fn a_review_never_takes_a_saved_game_past_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let game = format!("[Event \"x\"]\na1 b1 b2 c3 c1 a3 {}*", "$1 ".repeat(249_983));
    let (_, notes) = review("tictactoe", game, "--depth 9 --save study.pgn").current_dir(&folder).exits(0);
    assert!(notes.contains("game 1 is saved without its review"), "{notes}");
    let saved = nply("review tictactoe study.pgn --depth 0 --format json").current_dir(&folder).json();
    assert_eq!(saved["transcript"], "a1b1b2c3c1a3");
}

#[test]
fn one_game_of_many_is_not_saved_over_them() {
    let folder = tempfile::tempdir().unwrap();
    nply("match tictactoe random random --games 2 --save games.pgn").current_dir(&folder).text();
    assert!(
        nply("review tictactoe games.pgn --game 2 --save games.pgn").current_dir(&folder).error().contains("exists")
    );
    nply("review tictactoe games.pgn --save games.pgn").current_dir(&folder).text();
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn")).unwrap().matches("[Format").count(), 2);
}

#[test]
fn an_opening_is_left_out_of_the_totals() {
    let game = |options: &str| review("tictactoe", GAME, &format!("--depth 9 --format json {options}")).json();
    let (whole, later) = (game("--from-ply 2"), game("--from-ply 3"));
    assert_eq!(column(&whole, "loss"), column(&later, "loss"));
    assert_eq!(whole["total_loss"][1], whole["moves"][1]["loss"]);
    assert_eq!((&later["total_loss"][0], &later["total_loss"][1]), (&whole["total_loss"][0], &Json::from(0)));
    assert_eq!(game("--from-ply 99")["turning_point"], Json::Null);
}

#[test]
fn a_move_has_one_number_and_a_result_thrown_away_two_question_marks() {
    let folder = tempfile::tempdir().unwrap();
    let othello = "f5d6c5f4e3c6d3f6e6b5c4f3d7c7b6e8a6e7c8a4b4e2d8b8f1d2g5c3b3c2e1g4f2h4g3h3a3a2f7d1c1b2b1f8g6h5h7b7a8a7g8g2h1g1h2a1h6g7a5";
    for (game, moves, depth) in [("othello", othello, 1), ("checkers", "11-15 24-20 15-19 23x16 12x19 27-24 10-15", 4)]
    {
        let printed = review(game, moves, &format!("--depth {depth} --save {game}")).current_dir(&folder).text();
        let saved = fs::read_to_string(folder.path().join(game)).unwrap().replace('\n', " ").replace("... ", ". ");
        let rows = printed.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let rows: Vec<_> =
            rows.filter(|row| row.len() > 3 && ["Black", "White"].contains(&row[1]) && row[0] != "For").collect();
        assert!(rows.len() > 6);
        rows.iter()
            .for_each(|row| assert!(saved.contains(&format!(" {}. {} {{", row[0], row[2])), "{row:?} in {saved}"));
        assert!(game != "othello" || printed.contains("??"), "{printed}");
    }
}

#[test]
fn what_a_person_has_written_into_the_comment_of_a_review_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    for (comment, kept) in [
        ("[%score =0] MY NOTE", "MY NOTE"),
        ("[%score =0] [%clk 1:00] see [1]", "[%clk 1:00] see [1]"),
        ("[%score #-4] so [%best a1 =0] I think a1 was better. Loss: draw to loss (exact). Why?", "so I think Why?"),
        ("[%score -1] [%best a1 +1] a1 was better. Loss: my queen (exact).", "a1 was better. Loss: my queen (exact)."),
        ("[%score =0] c3 was better. Loss: 4 (exact).", "c3 was better. Loss: 4 (exact)."),
        ("[%score =0] [%best of luck]", "[%best of luck]"),
        ("[%score unknown] to me", "[%score unknown] to me"),
    ] {
        fs::write(&path, format!("[Format \"nply 1\"]\n[Game \"tictactoe\"]\n\n1. b2 {{{comment}}} *\n")).unwrap();
        let shown = nply("play tictactoe --load game --analysis").current_dir(&folder).text();
        assert!(shown.contains(kept) || kept.ends_with(']'), "{shown}");
        for _ in 0..2 {
            nply("review tictactoe game --save game").current_dir(&folder).text();
            let saved = fs::read_to_string(&path).unwrap().replace('\n', " ");
            assert!(saved.contains(&format!("1. b2 {{[%score =0]}} {{{kept}}} *")), "{saved}");
        }
    }
}

/// A walk from the start for each move would take billions of steps.
#[test]
fn the_review_of_a_very_long_game_is_saved() {
    const PLIES: usize = 50_000;
    let folder = tempfile::tempdir().unwrap();
    let game = format!("[FEN \"B:WK32:BK1\"]\n\n{}", "1-5 32-28 5-1 28-32 ".repeat(PLIES / 4));
    nply("review checkers - --depth 1 --save game").write_stdin(game).current_dir(&folder).text();
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap().matches("[%score").count(), PLIES);
}
