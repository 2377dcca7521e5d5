//! Line mode.

use super::{assert_has, play, transcripts};
use crate::support::{Run, example, nply};

#[test]
fn the_board_shows_legal_moves_the_last_move_and_the_counts() {
    insta::assert_snapshot!("othello", play("othello --second human", "5F\n"));
    insta::assert_snapshot!("gobblers", play("gobblers --second human --moves Sa1,Lb2", "Ma1\n"));
}

#[test]
fn with_no_options_the_human_moves_first_against_a_middle_level() {
    let output = play("tictactoe", "b2\n");
    assert_has(&output, &["X: human, O: level:5", "X plays b2.", "O plays ", "(level:5, ", "s).", "X to move> "]);
    assert_has(&play("tictactoe --first first", ""), &["X: first, O: human", "X plays a1"]);
}

#[test]
fn bad_input_gets_the_reason_and_the_prompt_again() {
    let input =
        [b"d4\na1\nz9\nf\n\n\xff\xfe\n\x1b[2J\n".as_slice(), &[b'x'; 100_000], b"\nlevel 11\nundo\nredo\nf5"].concat();
    let output = play("othello --second human", input);
    let reasons = [
        "d4 is taken",
        "flips no disc",
        "z9 is off the board",
        "A square is a column letter and a row number",
        "No move was given",
        "not UTF-8",
        "A square is",
        "too long",
        "from 1 to 10",
        "no move to undo",
        "no move to redo",
    ];
    assert_has(&output, &reasons.map(|reason| [reason, "Black to move> "]).concat());
    assert!(!output.contains('\x1b'));
    assert_eq!(transcripts(&output), ["f5"]);
}

#[test]
fn bad_options_name_their_cause() {
    assert_has(&nply("play othello --moves f5f5").error(), &["--moves", "move 2", "f5"]);
    assert_has(&nply("play tictactoe --second prefect").error(), &["--second", "perfect"]);
    assert_has(&nply("play tictactoe --book missing.book").error(), &["missing.book"]);
}

#[test]
fn the_result_is_announced() {
    assert_has(&play("tictactoe --second human", "a1\nb1\nc1\na2\nb2\nc2\nb3\na3\nc3\n"), &["X wins."]);
    assert_has(&play("tictactoe --first perfect --second perfect", ""), &["A draw."]);
    assert_has(&play("tictactoe --first perfect --position XXO/OX./O..", ""), &["X plays ", "X wins."]);
    let output = play("othello --moves e6f4e3f6g5d6e7f5", "c5\n");
    assert_has(&output, &["Black (X) 13, White (O) 0", "Black wins by 64.", "Transcript: e6f4e3f6g5d6e7f5c5"]);
}

#[test]
fn the_third_occurrence_of_a_position_draws() {
    let shuffle = "a1-a2\nc3-c2\na2-a1\nc2-c3\n".repeat(3);
    let output = play("gobblers --second human --moves La1,Lc3", shuffle);
    assert_has(&output, &["A draw by repetition."]);
    assert_eq!(transcripts(&output)[0].split(' ').count(), 10);
}

#[test]
fn undo_returns_to_the_humans_turn_and_redo_brings_the_same_moves_back() {
    let output = play("othello --second random", "f5\nshow\nundo\nredo\nshow\nundo\nd3\nredo\n");
    let seen = transcripts(&output);
    assert_eq!((seen[0].len(), seen[0]), (4, seen[1]));
    assert_has(&output, &["Took back f5 ", "Brought back f5 ", "Black plays d3", "no move to redo"]);
    assert_has(&play("tictactoe --first first", "undo\n"), &["no move to undo", "Transcript: a1\n"]);
}

#[test]
fn between_two_humans_undo_takes_one_move_and_the_pass_that_followed() {
    let output = play("othello --second human --moves d3c3b3b2f5a3a1", "c1\ne3\nundo\nundo\nredo\nredo\n");
    let pass = ["White plays c1.", "Black has no move and passes.", "White to move> e3"];
    let undo = ["Took back e3.", "White to move", "Took back c1 pass.", "White to move"];
    assert_has(&output, &[&pass[..], &undo, &["Brought back c1 pass.", "Brought back e3."]].concat());
}

#[test]
fn undo_is_right_across_extra_turns() {
    let output = example("kalah", "play --second first").write_stdin("3\n6\nundo\nundo\nredo\nredo\n").text();
    assert_has(&output, &["plays 3 and moves again.", "Took back 6 1", "Took back 3.", "back 3.", "Brought back 6 1"]);
}

#[test]
fn a_game_with_no_drawing_plays_from_its_text() {
    let output = example("nim", "play --first first --second first").text();
    assert_has(&output, &["First plays ", "Second plays ", "Game over.", "Position: "]);
}

#[test]
fn a_hint_scores_every_move_and_marks_proofs() {
    let output = play("tictactoe --second human --moves a1", "hint\n");
    let rows: Vec<&str> = output.lines().filter(|line| line.contains("proven")).collect();
    assert_eq!(rows.len(), 8);
    assert!(rows[0].starts_with("b2") && rows[0].contains("draw"), "{output}");
    assert!(rows[1..].iter().all(|row| row.contains("loss in 6")), "{output}");
}

#[test]
fn the_other_commands_work_until_quit() {
    let output = play("tictactoe --moves a1b1b2c3a3c1a2", "review\nlevel 2\nnew\nhelp\nquit\nb2\n");
    assert_has(&output, &["X wins.", "Turning point: move 2", "O: level:2", "A new game.", "save [FILE]"]);
    assert!(!output.contains("X plays"));
}

#[test]
fn a_hint_knows_a_draw_by_repetition() {
    let moves = "La1 Lc3 a1-b1 c3-b3 b1-a1 b3-c3 a1-b1 c3-b3 b1-a1";
    let output = nply(&format!("play gobblers --second human --moves '{moves}'")).write_stdin("hint\n").text();
    let row = output.lines().find(|line| line.starts_with("b3-c3")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>(), ["b3-c3", "draw", "proven", "b3-c3"]);
}
