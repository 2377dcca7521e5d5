//! Move lists and board strings with no tags.

use nply::Notation;

use crate::*;

/// The ways in which people lay out `moves`.
fn layouts(moves: &[String]) -> Vec<String> {
    let numbered = |per_line: usize, dot: &str, between: &str| {
        let lines = moves.chunks(per_line).zip(1..).map(|(line, number)| format!("{number}{dot}{}", line.join(" ")));
        lines.collect::<Vec<_>>().join(between)
    };
    let wrapped = |per_line: usize| moves.chunks(per_line).map(<[String]>::concat).collect::<Vec<_>>().join("\n");
    let mut layouts = ["", " ", ", ", "-", " - ", ";", "\t", "\n"].map(|between| moves.join(between)).to_vec();
    layouts.extend([wrapped(2), wrapped(20), numbered(2, ". ", "\n"), numbered(1, ".", " "), numbered(1, ". ", "\n")]);
    layouts.extend([numbered(2, ") ", "\n"), numbered(1, "\t", "\n"), numbered(1, ".", "")]);
    layouts.push(format!("\"{}\"", moves.join("\",\"")));
    layouts.push(format!("Transcript: {}", moves.concat()));
    layouts
}

#[test]
fn every_layout_in_every_encoding_gives_the_same_game() {
    for history in [random_game(1), game(WITH_PASS)] {
        for text in layouts(&squares(&history)) {
            for bytes in as_saved(&text) {
                assert_eq!(summary(read(&bytes)), [squares(&history).concat()], "{}", decode_text(&bytes));
            }
        }
    }
}

#[test]
fn a_game_is_never_cut_short_at_a_bad_move() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    for seed in 0..16 {
        let mut moves = squares(&random_game(seed));
        let at = (0..if seed % 2 == 0 { 4 } else { moves.len() }).choose(&mut random).unwrap();
        moves[at] = ["d4", "z9", "xx", "f", "6", "oops", "pass", "f5"][seed as usize / 2 % 8].to_owned();
        if History::new(Othello::new()).play_list(&moves.join(" ")).is_ok() {
            continue;
        }
        for text in layouts(&moves) {
            let games = read(&text);
            // Half a move and the number after it can happen to make a whole one.
            let is_whole = |record: &Record<Othello>| squares(&record.history).len() == moves.len();
            assert!(
                games.first().is_some_and(|first| first.as_ref().map_or(true, is_whole)),
                "{text}\n{:?}",
                summary(games)
            );
        }
    }
}

#[test]
fn passes_may_be_written_in_any_way_but_only_when_forced() {
    for pass in ["", "pass", "PA", "ps", "--", "@@@@"] {
        assert_eq!(only(read(format!("d3c3b3b2f5a3a1c1{pass}e3"))).history, game(WITH_PASS));
    }
    assert_eq!(summary(read("f5 pass d6")), ["move 2 (`pass`): White has a move, and so cannot pass"]);
}

#[test]
fn titles_are_skipped() {
    let titles = [
        "Game 1: Ann vs Bob",
        "A vs B",
        "2024-05-01",
        "1. Runde",
        "第45期 名人戦",
        "Finals\n--------",
        "WOC2023",
        "Passau",
    ];
    for title in titles {
        assert_eq!(summary(read(format!("{title}\n{WIPEOUT}\n"))), [WIPEOUT], "{title}");
    }
    assert_eq!(summary(read("Game 1\nf5d6\n\nGame 2\nc4e3\nGame 3\nd3")), ["f5d6", "c4e3", "d3"]);
    assert!(read("Nothing but words").is_empty());
}

#[test]
fn a_title_in_the_middle_of_a_game_is_a_bad_move() {
    assert!(summary(read("Title\nf5d6\nhello\nc3d3"))[0].starts_with("move 3 "));
}

#[test]
fn what_is_no_move_among_the_moves_refuses_the_game() {
    for (text, cause) in [
        ("f5 d6 ?? c3", "move 3 (`??`)"),
        ("1. f5 d6\n2. c3 oops\n3. c4 f4", "move 4 "),
        ("1. f5 * 1. d3 *", "it follows the result"),
    ] {
        let games = summary(read(text));
        assert!(games.len() == 1 && games[0].contains(cause), "{games:?}");
    }
}

#[test]
fn a_variation_may_have_several_lines_but_takes_no_game_with_it() {
    assert_eq!(summary(read("1. f5 d6 (1... f6\n2. e6) 2. c3\nd3")), ["f5d6c3d3"]);
    let games = summary(read("f5 d6 (f6\nf5 f6 e6"));
    assert!(games.len() == 2 && games[0].contains("never closed") && games[1] == "f5f6e6", "{games:?}");
}

#[test]
fn games_are_told_apart() {
    let whole = squares(&random_game(2)).concat();
    let (head, tail) = whole.split_at(50);
    assert_eq!(summary(read("f5d6c3\nf5f6e6\nd3c3\nc4")), ["f5d6c3", "f5f6e6", "d3c3", "c4"]);
    assert_eq!(summary(read(format!("{head}\n{tail}\n{head}\n{tail}"))), [whole.as_str(); 2]);
    assert_eq!(summary(read(format!("1. {whole}\n2. {head}\n3. f5"))), [&whole, head, "f5"]);
    assert_eq!(summary(read("1. f5 d6\n2. c3 d3\n1. f5 f6\n2. e6")), ["f5d6c3d3", "f5f6e6"]);
    assert_eq!(
        summary(read("1. f5 d6\n1. f5 f6\n2. e6 f4\n1. f5 f6 2.\ne6 f4 3. e3")),
        ["f5d6", "f5f6e6f4", "f5f6e6f4e3"]
    );
}

#[test]
fn a_bad_game_keeps_its_number_and_spoils_no_other() {
    let games = summary(read(format!("z9d6c3\n{WIPEOUT}\nf5d6c3a1\nwhat now\n{WIPEOUT}a1\n{WIPEOUT} 64-0")));
    assert_eq!(
        games,
        [
            "move 1 (`z9`): z9 is off the board, which runs from a1 to h8",
            WIPEOUT,
            "move 4 (`a1`): a1 is not legal for White: it flips no disc",
            "move 10 (`a1`): the game is already over; \
             line 4 (`what now`) is skipped: it is neither a list of moves nor a position",
            WIPEOUT,
        ]
    );
}

#[test]
fn a_short_bad_game_is_not_blamed_on_the_one_above() {
    for text in ["f5d6c3\nf5a1", "f5d6c3\na1\nf5f6"] {
        let games = read(text);
        assert!(games[0].is_ok() && games[1].is_err() && games[2..].iter().all(Result::is_ok), "{text}");
    }
}

#[test]
fn a_board_may_be_a_line_or_a_diagram_with_moves_after_it() {
    let mut expected = History::new(*game("f5d6c3").position());
    let board = expected.start().position_text();
    expected.play_list("d3c4").unwrap();
    let spaced = |row: &[u8]| row.iter().map(|&cell| format!("{} ", char::from(cell))).collect::<String>();
    let diagram = board.as_bytes().chunks(8).map(spaced).collect::<Vec<_>>().join("\n");
    let other_symbols = board.replace('X', "*").replace('-', ".");
    let joined = board.replace(' ', "");
    let texts = [
        format!("{board}\nd3c4"),
        format!("{other_symbols} d3 c4"),
        format!("{joined}d3c4"),
        format!("{diagram}\nd3c4"),
        format!("Start: {board}\nTranscript: d3c4"),
    ];
    for bytes in texts.iter().flat_map(|text| as_saved(text)) {
        assert_eq!(only(read(&bytes)).history, expected, "{}", decode_text(&bytes));
    }
}

#[test]
fn a_damaged_board_is_no_title() {
    for (board, cause) in
        [(&START[..64], "side to move"), (&START[2..], "63 characters"), (&START.replacen('O', "Q", 1), "`Q`")]
    {
        let games = summary(read(format!("{board}\n{START}\n")));
        assert!(games.len() == 2 && games[0].contains(cause) && games[1].is_empty(), "{games:?}");
    }
}
