//! PDN and PGN.

use super::*;

#[test]
fn games_are_read_by_the_grammar() {
    let cases: [(&str, &[&str]); 7] = [
        ("repeated-tag", &["Ann | 11-15 23-19 8-11"]),
        ("result-then-tag", &["Ann | 11-15 23-19 8-11 22-17 4-8 17-13", "Cy | 9-13 22-18"]),
        ("short-capture", &["Ann | 10x19x26 14-9"]),
        ("number-after-comment", &["Ann | 11-15 23-19 8-11 22-17 4-8 17-13"]),
        ("brace-in-comment", &["- | 11-15 22-18"]),
        ("fen-counters", &["Ann | 14x23"]),
        ("marks", &["Ann | 9-14 22-18 5-9 25-22"]),
    ];
    for (name, expected) in cases {
        assert_eq!(facts(&mut replay("checkers", &format!("{name}.pdn")), &["first", "transcript"]), expected);
    }
    let found = facts(&mut replay("checkers", "comment-among-tags.pdn"), &["start", "transcript"]);
    assert_eq!(found, ["B:W24,27:B9,11 | 11-15 24-20"]);
    assert_eq!(facts(&mut replay("othello", "semicolon-comment.pgn"), &["transcript"]), ["f5"]);
}

#[test]
fn an_error_refuses_one_game_by_its_move_and_line() {
    let (output, errors) = replay("checkers", "remark-on-a-move.pdn").exits(2);
    assert!(errors.contains("game 1: move 6 (`17-13Whiteleft.`)") && errors.ends_with("(line 6)\n"), "{errors}");
    assert!(output.lines().count() == 1 && output.contains(r#""game":2,"first":"Cy""#), "{output}");
    assert!(replay("checkers", "setup-command.pdn").error().contains("game 1: move 3 (`/FEN`)"));
    let ambiguous = "[FEN \"B:W14,15,22,23,32:B1,10\"]\n1. 10x26 32-28 *";
    assert!(replay("checkers", "-").write_stdin(ambiguous).error().contains("it could be any of"));
    // In a game whose moves have letters, this is castling or a typo, and no result.
    let typo = "[Event \"x\"]\n1. b2 0-0 2. a1 *\n\n[Event \"y\"]\n1. c3 *";
    let (output, errors) = replay("tictactoe", "-").write_stdin(typo).exits(2);
    assert!(errors.contains("game 1: move 2") && output.starts_with(r#"{"game":2"#), "{errors}{output}");
}

#[test]
fn other_kinds_of_draughts_are_refused_by_name() {
    assert!(replay("checkers", "algebraic.pdn").error().contains("squares with letters"));
    for (text, name) in
        [("[GameType \"25,W,8,8,A0,0\"]\n*", "Russian"), ("1. 33-28 *", "international"), ("1. 21-17 *", "Italian")]
    {
        assert!(replay("checkers", "-").write_stdin(text).error().contains(name), "{text}");
    }
}

#[test]
fn a_result_without_a_mate_is_a_resignation_or_an_agreed_draw() {
    let keys = ["result", "termination"];
    assert_eq!(facts(&mut replay("checkers", "resigned.pdn"), &keys), ["win | resignation"]);
    assert_eq!(facts(replay("checkers", "-").write_stdin("1. 11-15 1-1"), &keys), ["draw | agreement"]);
    assert_eq!(facts(&mut replay("checkers", "forfeit.pdn"), &keys), ["- | double forfeit"]);
    assert!(run("checkers", "review", "resigned.pdn --depth 0").text().contains("Black wins by resignation"));
    assert!(run("checkers", "explore", "forfeit.pdn --list").text().contains(" 0-0 "));
    assert!(run("checkers", "convert", "forfeit.pdn --to pgn").text().contains("[Result \"0-0\"]"));
    let studied = run("checkers", "play", "--load resigned.pdn --analysis").write_stdin("end\n").text();
    assert!(studied.contains("Black wins by resignation."), "{studied}");
}

#[test]
fn what_is_written_keeps_to_pdn_3() {
    let convert = |file: &str| run("checkers", "convert", &format!("{file} --to pdn"));
    assert!(convert("marks.pdn").text().contains("1. 9-14! 22-18 $7 2. 5-9? 25-22 *"));
    assert!(convert("brace-in-comment.pdn").text().contains("{a { b}"));
    assert!(convert("short-capture.pdn").text().contains("1. 10x19x26 14-9 *"));
    let game = "[note \"x\"]\n[FEN \"W:W18,K30:B6,14:H7:F9\"]\n1... 18x9x2 0-1";
    assert_eq!(
        convert("-").write_stdin(game).text(),
        "[Black \"\"]\n[White \"\"]\n[Result \"0-1\"]\n[GameType \"21\"]\n[FEN \"W:W18,K30:B6,14:H7\"]\n[Note \"x\"]\n\n\
         1... 18x2 *\n\n"
    );
}

#[test]
fn a_book_of_problems_is_checked_against_its_results() {
    assert!(run("checkers", "solve", "--file problems.pdn").text().contains("Total: 1 solved;"));
    let wrong = "[Result \"1-0\"]\n[FEN \"W:W18,K30:B6,14\"]\n1... 18x2 1-0";
    let (output, errors) = run("checkers", "solve", "--file -").write_stdin(wrong).exits(1);
    assert!(output.contains("win in 1") && errors.contains("line 1: expected a loss for White"), "{output}{errors}");
}
