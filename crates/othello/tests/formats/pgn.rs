//! Saved games, and the two dialects of Othello PGN.

use nply::Notation;

use crate::*;

const ARCHIVE: &str = "[Event \"Club night\"]\n[Date \"2024\"]\n[Result \"64-0\"]\n[Black \"Ann\"]\n[White \"Bob\"]\n\
    1. E6 F4\n2. E3 F6\n3. G5 D6\n4. E7 F5\n5. C5\n";
const EDAX: &str = "[Event \"?\"]\n[Date \"2024.01.02\"]\n[Date \"2024.01.02\"]\n[Black \"?\"]\n[White \"Bob\"]\n\
    [Result \"*\"]\n\n1. d3 c3 2. b3 b2 3. f5 a3\n4. a1 c1 5. pass e3 {White; to\n[go] on} *\n";

#[test]
fn saved_games_read_back_exactly() {
    let names = ["", "Ann \"the [fox]\"] \\", "Ｂｏｂ – 二; {x", "(;GM[Othello];)", "a\u{1b}[2J\nb"];
    let record = |seed: usize| {
        let whole = random_game(seed as u64);
        let mut history = History::new(whole.positions()[seed % 7]);
        whole.moves()[seed % 7..].iter().take(3 * seed).for_each(|&mv| history.play(mv).unwrap());
        Record::new(history, [names[seed % 5], names[seed / 5 % 5]])
    };
    let records: Vec<_> = (0..40).map(record).collect();
    let file: String = records.iter().map(Record::to_string).collect();
    assert!(file.lines().all(|line| line.chars().count() <= 79 && !line.contains(char::is_control)));
    assert!(nply_othello::formats::read_ggf(&file).is_none());
    assert_eq!(read(file).into_iter().collect::<Result<Vec<_>, _>>(), Ok(records));
}

#[test]
fn both_dialects_and_our_own_read_in_every_encoding() {
    let saved = Record::new(game("f5d6"), ["Ann", "Bob"]);
    for bytes in as_saved(&format!("{ARCHIVE}\n{EDAX}{saved}{ARCHIVE}64-0\n")) {
        let games = read(&bytes);
        assert!(games.iter().flatten().all(|record| record.warning.is_none()));
        assert_eq!(summary(games), [WIPEOUT, WITH_PASS, "f5d6", WIPEOUT], "{}", decode_text(&bytes));
    }
}

#[test]
fn the_main_line_is_found_among_variations_and_judgements() {
    let tagged = "[Result \"*\"]\n\n1. f5! d6 $2 (1... f6 {the :) line} 2. e6 (2. c4\ng5) f4)(1... f4)\n\
        (1... f6?!)\n2. c3!? (2. c5) 2... d3 *\n";
    let bare = "1. f5 d6 (1... f6 2. e6) 2. c3\nd3 (f4)\n";
    for bytes in as_saved(&format!("{tagged}\n{bare}{ARCHIVE}")) {
        assert_eq!(summary(read(&bytes)), ["f5d6c3d3", "f5d6c3d3", WIPEOUT], "{}", decode_text(&bytes));
    }
}

#[test]
fn names_are_decoded_and_cannot_steer_a_terminal() {
    let record = only(read(b"[Black \"Andr\xe9 \x8aimon\"]\n[White \"\x1b[31m \"Red\"\"]\nf5"));
    assert_eq!(record.players, ["André Šimon", "\\u{1b}[31m \"Red\""]);
    assert_eq!(only(read(EDAX)).players, ["", "Bob"]);
}

#[test]
fn a_fen_gives_the_starting_position() {
    let record = only(read("[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]\n1... d6"));
    assert_eq!(record.history.start().position_text(), game("f5").position().position_text());
    assert_eq!(record.history.position(), game("f5d6").position());
}

#[test]
fn what_cannot_be_read_is_named_and_the_next_game_is_read() {
    let cases = [
        ("[Format \"nply 2\"]\nf5", "version `2`"),
        ("[Format \"nply 1\"]\n[Game \"gobblers\"]\nLb2", "a game of gobblers, not of othello"),
        ("[Variant \"Anti\"]\nf5", "the variant `anti` is not supported"),
        ("[FEN \"4/1pP1/1Pp1/4 b\"]\na2", "eight rows"),
        ("[Position \"XO\"]\nf5", "the starting position"),
        ("[Black \"Ann\nf5", "the tag on line 1"),
        ("[Black \"Ann\"]\n1. f5 d6\n2. a1 d3", "move 3 (`a1`)"),
        ("[Black \"Ann\"]\nf5 { d6", "move 2 (`{`)"),
        ("[Black \"Ann\"]\nf5 d6 (f6 c3", "move 3 (`(`): the variation is never closed"),
        ("[Black \"Ann\"]\nf5 d6 (f6) a1", "move 3 (`a1`)"),
        ("[Black \"Ann\"]\nf5 d6 ?? c3", "move 3 (`??`)"),
        ("[Black \"Ann\"]\nf5 d6!# c3", "move 3 (`#`)"),
        ("[Black \"Ann\"]\nf5 d6 1-0 c3", "move 3"),
    ];
    for (text, cause) in cases {
        let games = summary(read(format!("{text}\n{EDAX}")));
        assert!(games.len() == 2 && games[0].contains(cause) && games[1] == WITH_PASS, "{games:?}");
    }
}

#[test]
fn a_result_that_the_moves_do_not_give_is_a_warning() {
    let warning = |text: &str| only(read(text)).warning.unwrap();
    assert!(warning(&ARCHIVE.replace("64-0", "30-34")).ends_with("30-34, but the moves give a margin of +64"));
    assert!(warning(&ARCHIVE.replace("5. C5", "")).ends_with("the moves stop before the game is over"));
    let saved = Record::new(game("f5d6c3"), ["", ""]).to_string();
    assert!(warning(saved.split(" 2.").next().unwrap()).contains("cut off"));
}
