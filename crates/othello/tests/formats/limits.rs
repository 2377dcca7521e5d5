//! The limits on one game.

use crate::*;

const NEXT: &str = "\n[Black \"Next\"]\n1. d3 *\n";

#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    let games = summary(read(format!("{text}{NEXT}")));
    assert!(games.len() == 2 && games[0].contains(limit) && games[1] == "d3", "{:.300}", games.join("\n"));
}

fn nested(depth: usize) -> [String; 3] {
    let moves = format!("f5 {}{}", "(f5 ".repeat(depth), ")".repeat(depth));
    let sgf = format!("(;GM[2];B[f5]{}{})", "(;C[x]".repeat(depth - 1), ")".repeat(depth - 1));
    [format!("[Event \"x\"]\n{moves} *"), moves, sgf]
}

#[test]
fn variations_nest_up_to_the_limit() {
    for text in nested(1000) {
        assert_eq!(summary(read(only(read(text)).to_string())), ["f5"]);
    }
    nested(1001).iter().for_each(|text| assert_refused(text, "deeper than the limit of 1,000"));
    assert_refused(&format!("[Event \"x\"]\nf5 (a1 {}", "(".repeat(2000)), "deeper than the limit");
}

#[test]
fn a_game_of_more_than_4_mb_is_refused() {
    let long = "word ".repeat(900_000);
    let forms =
        ["[Event \"x\"]\nf5 {@} *", "[Event \"@\"]\nf5 *", "f5 {@}", "@", "(;GM[2]C[@];B[f5])", "id,moves\n@,f5d6"];
    forms.iter().for_each(|form| assert_refused(&form.replace('@', &long), "limit of 4 MB"));
    let record = only(read(format!("[Event \"x\"]\nf5 {{{}}} *", &long[..4_000_000])));
    assert_eq!(record.comments(&game("f5"))[0].len(), 3_999_999);
}

#[test]
fn a_game_of_too_many_parts_is_refused() {
    for (form, part) in [
        ("[Event \"x\"]\nf5 @ *", "{a}"),
        ("f5 @", "$1 "),
        ("(;GM[2]@)", ";"),
        ("f5\n@", "%a\n"),
        ("id,moves\n1,f5d6@", ","),
    ] {
        assert_refused(&form.replace('@', &part.repeat(250_001)), "limit of 250,000");
    }
}
