//! Portable Draughts Notation, in and out.

use nply::record::{Record, read};
use nply::{History, TextError};
use nply_checkers::Checkers;

use crate::at;

const MOVES: &str = "11-15 22-18 15x22 25x18 12-16 29-25 9-13 18-14 10x17 21x14";

fn games(text: &str) -> Vec<Result<Record<Checkers>, TextError>> {
    read(&Checkers::new(), text).collect()
}

fn only(text: &str) -> Record<Checkers> {
    let mut games = games(text);
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap()
}

#[test]
fn games_are_read_as_other_programs_write_them() {
    let mut expected = History::new(Checkers::new());
    expected.play_list(MOVES).unwrap();
    let numbered = "1. 11-15 22-18 2. 15x22 25x18 3. 12-16 29-25 4. 9-13 18-14 5. 10x17 21x14";
    for text in [
        MOVES.to_owned(),
        format!("{numbered} 1/2-1/2"),
        format!("[GameType \"21,B,8,8,N1,0\"]\n[Result \"1-1\"]\n\n{numbered} 1-1"),
        format!(
            "[Event \"x\"]\r\n[SetUp \"1\"]\r\n[FEN \"B:W21-32:B1-12.\"]\r\n{}\r\n2-0",
            numbered.replace(". ", ".")
        ),
        numbered.replace('x', "-").replace("9-13", "09-13 {the dyke?} (4. 8-11)").replace("18-14", "18-14!"),
        numbered.replace("29-25", "29-25*").replace(" 4.", "\n4."),
        numbered.replace('-', " - ").replace('x', " x "),
    ] {
        assert_eq!(only(&text).history, expected, "{text}");
    }
}

#[test]
fn an_illegal_move_is_not_taken_for_a_result() {
    for text in ["1. 11-15 22-18 2. 15-19", "[Event \"x\"]\n1. 11-15 22-18\n15-19\n"] {
        let error = games(text).into_iter().find_map(Result::err).unwrap().to_string();
        assert!(error.contains("move 3 (`15-19`): a capture must be made"), "{error}");
    }
}

#[test]
fn another_kind_of_draughts_is_refused() {
    let error = games("[GameType \"20\"]\n1. 32-28 19-23 *").remove(0).unwrap_err().to_string();
    assert_eq!(error, "its GameType is 20, international draughts, and that of checkers is 21");
}

#[test]
fn a_saved_game_is_pdn_and_reads_back_the_same() {
    let mut game = History::new(at("W:W18,K30:B6,14"));
    game.play_list("18x2").unwrap();
    let saved = Record::new(game.clone(), ["Ann", "Bob"]).to_string();
    for part in
        ["[GameType \"21\"]", "[Black \"Ann\"]", "[White \"Bob\"]", "[FEN \"W:W18,K30:B6,14\"]", "1... 18x9x2 0-1"]
    {
        assert!(saved.contains(part), "{saved}");
    }
    assert_eq!(only(&saved).to_string(), saved);
    let is_ours =
        |line: &&str| ["[Format", "[Game ", "[First", "[Second", "[Position"].iter().any(|it| line.starts_with(it));
    let foreign = saved.lines().filter(|line| !is_ours(line)).collect::<Vec<_>>().join("\n");
    assert_eq!(only(&foreign).to_string(), saved);
}

#[test]
fn a_problem_keeps_the_count_of_plies_with_no_progress() {
    let start = Checkers::new();
    let file = "B:WK1:BK14,K15:H78 15-10\n[FEN \"B:WK1:BK14,K15:H70:F60\"]\n*";
    let problems = nply::record::read_problems(&start, file).map(|problem| problem.history.unwrap());
    assert_eq!(problems.map(|it| it.counter_at(it.moves().len())).collect::<Vec<_>>(), [79, 70]);
}
