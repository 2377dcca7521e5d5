//! `engine --protocol gtp`.

use super::{BEFORE_PASS, WIPEOUT};
use crate::support::{Run, nply};

/// The replies to `requests`, each without the blank line that ends it.
fn replies_in(game: &str, requests: &str) -> Vec<String> {
    let output = nply(&format!("engine {game} --protocol gtp --depth 2 --threads 1")).write_stdin(requests).text();
    assert!(output.ends_with("\n\n"), "{output:?}");
    output.split_terminator("\n\n").map(str::to_owned).collect()
}

/// The replies to `requests`, after alternate `moves` of Othello.
fn replies_after(moves: &str, requests: &str) -> Vec<String> {
    let plays = moves.split_whitespace().zip(["b", "w"].iter().cycle()).map(|(mv, side)| format!("play {side} {mv}\n"));
    let plays: Vec<String> = plays.collect();
    let mut replies = replies_in("othello", &(plays.concat() + requests));
    assert!(replies.drain(..plays.len()).all(|reply| reply == "="));
    replies
}

#[test]
fn ids_comments_and_blank_lines_follow_the_standard() {
    let requests = "protocol_version\r\n\n# a comment\n7\tname # more\n8 dance\n9\nplay b\nquit\nname\n";
    let expected = ["= 2", "=7 nply", "?8 unknown command", "?9 unknown command", "? syntax error", "="];
    assert_eq!(replies_after("", requests), expected);
}

#[test]
fn every_listed_command_is_known() {
    let list = replies_after("", "list_commands\n").remove(0);
    let commands: Vec<&str> = list[2..].lines().filter(|&command| command != "quit").collect();
    let requests: String = commands.iter().map(|command| format!("known_command {command}\n{command}\n")).collect();
    let replies = replies_after("", &requests);
    assert_eq!(replies.len(), 2 * commands.len());
    assert!(replies.chunks(2).all(|pair| pair[0] == "= true" && pair[1] != "? unknown command"), "{replies:?}");
    assert_eq!(replies_after("", "known_command dance\n"), ["= false"]);
}

#[test]
fn a_gui_can_set_the_game_up() {
    let requests =
        "list_games\nset_game Othello\nboardsize 8\nboardsize 19\nkomi 6.5\ntime_settings 0 1 0\nclear_board\n";
    assert_eq!(replies_after("", requests), ["= Othello", "=", "=", "? unacceptable size", "=", "=", "="]);
    assert!(replies_after("", "set_game Go\n")[0].starts_with("? unsupported game"));
}

#[test]
fn genmove_plays_its_move_and_reg_genmove_does_not() {
    let replies =
        replies_after("", "showboard\nreg_genmove B\nshowboard\ngenmove BLACK\nshowboard\nundo\nshowboard\nundo\n");
    assert!(["= d3", "= c4", "= f5", "= e6"].contains(&replies[1].as_str()), "{replies:?}");
    assert_eq!([&replies[2], &replies[6]], [&replies[0]; 2]);
    assert_ne!(replies[4], replies[0]);
    assert_eq!(replies[7], "? cannot undo");
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    assert_eq!(replies_after(BEFORE_PASS, "play black PASS\nplay white E3\n"), ["=", "="]);
    assert_eq!(replies_after(BEFORE_PASS, "genmove black\nplay white f6\n"), ["= pass", "="]);
    assert!(["= e3", "= f6"].contains(&replies_after(BEFORE_PASS, "genmove white\n")[0].as_str()));
    // Neither a refused move nor one taken back leaves its implied pass behind.
    let replies = replies_after(BEFORE_PASS, "play w h8\nplay w e3\nundo\nplay b pass\n");
    assert!(replies[0].starts_with("? illegal move"));
    assert_eq!(replies[1..], ["=", "=", "="]);
}

#[test]
fn an_illegal_request_changes_nothing() {
    let illegal = replies_after("", "play b pass\nplay w e3\nplay b a1\nplay b D4\nplay b f5\n");
    assert_eq!(illegal, ["? illegal move", "? illegal move", "? illegal move", "? illegal move", "="]);
    let malformed = replies_after("", "play b z9\nplay b i1\nplay w a10\nplay red f5\nplay b f5\n");
    assert_eq!(malformed, ["? syntax error", "? syntax error", "? syntax error", "? syntax error", "="]);
    assert_eq!(replies_in("gobblers", "play b a1-b1\nplay b a1-b4\n"), ["? illegal move", "? syntax error"]);
    assert!(replies_after("", "genmove w\n")[0].starts_with("? "));
}

#[test]
fn a_lost_game_is_saved_by_repetition() {
    let moves =
        "La1 Sa2 Lb2 Sa3 Mb1 a3-c2 b1-c1 c2-b3 c1-b1 b3-c2 b1-c1 c2-b3 c1-b1".split(' ').zip(["b", "w"].iter().cycle());
    let plays: String = moves.map(|(mv, side)| format!("play {side} {mv}\n")).collect();
    let output = nply("engine gobblers --protocol gtp --depth 4").write_stdin(plays + "genmove w\n").text();
    assert!(output.ends_with("= b3-c2\n\n"), "{output}");
}

#[test]
fn a_finished_game_has_a_score_and_only_passes() {
    assert_eq!(replies_after(WIPEOUT, "genmove w\nplay b pass\nfinal_score\n"), ["= pass", "=", "= B+64"]);
    assert!(replies_after("", "final_score\n")[0].starts_with("? cannot score"));
}

#[test]
fn a_clock_that_has_run_out_still_gets_a_move() {
    let replies = replies_after("f5", "time_settings 1 0 0\ntime_left w -3 0\ngenmove w\ntime_left w NaN 0\n");
    assert!(["= d6", "= f4", "= f6"].contains(&replies[2].as_str()), "{replies:?}");
    assert_eq!(replies[3], "? syntax error");
}

#[test]
fn any_game_speaks_it() {
    let replies = replies_in("tictactoe", "boardsize 3\nnply-set_position XX./OO./...\ngenmove black\nfinal_score\n");
    assert_eq!(replies, ["=", "=", "= c1", "= B+"]);
}

#[test]
fn only_othello_speaks_nboard() {
    assert!(nply("engine tictactoe --protocol nboard").error().contains("no protocol `nboard`; it has: gtp"));
}
