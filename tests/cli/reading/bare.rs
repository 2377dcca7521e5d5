//! Lists of moves, and tables.

use super::*;

#[test]
fn a_file_and_the_option_read_the_same_text_alike() {
    for (game, text, expected) in [
        ("connect_four", include_str!("cases/spaced-columns.txt"), "445533"),
        ("connect_four", "4;4;5", "445"),
        ("mnk", include_str!("cases/joined.txt"), "h8 i9 g10 j7"),
        ("othello", "Moves: 1. +f5 -d6 {a note} 2. B:c3!", "f5d6c3"),
        ("checkers", "B:11-15 W:22-18|15x22", "11-15 22-18 15x22"),
        ("checkers", "1 11-15 22 - 18 2 15:22*", "11-15 22-18 15x22"),
    ] {
        assert_eq!(facts(replay(game, "-").write_stdin(text), &["transcript"]), [expected]);
        assert_eq!(facts(&mut replay(game, &format!("--moves '{text}'")), &["transcript"]), [expected]);
    }
    for text in ["12-3-21", "4455 -3", "17,1,4455", "445.566"] {
        assert!(replay("connect_four", "-").write_stdin(text).error().contains("may be"));
        assert!(replay("connect_four", &format!("--moves '{text}'")).error().contains("may be"));
    }
}

#[test]
fn two_readings_are_refused_with_the_way_to_write_one() {
    assert!(replay("connect_four", "short-games.txt").error().contains("start it with `1.`"));
    let numbered = include_str!("cases/short-games.txt").lines().map(|line| format!("1. {line}\n")).collect::<String>();
    assert_eq!(facts(replay("connect_four", "-").write_stdin(numbered), &["transcript"]), ["445", "332", "112", "776"]);
    let (output, errors) = replay("connect_four", "date-above.txt").exits(2);
    assert!(output.contains(r#""transcript":"4455""#) && errors.contains("may be a date"), "{output}{errors}");
}

#[test]
fn among_words_only_one_long_number_is_a_game() {
    for text in ["Ann 44556", "Ann: 4 4 5 5 6"] {
        assert_eq!(facts(replay("connect_four", "-").write_stdin(text), &["transcript"]), ["44556"]);
    }
    assert!(
        replay("connect_four", "-").write_stdin("Ann 1 44556").error().contains("line 1 (`Ann 1 44556`) is skipped")
    );
}

#[test]
fn a_board_of_numbers_is_no_list_of_moves() {
    let printed = example("kalah", "play --second human --moves 36").write_stdin("").text();
    let mut review = example("kalah", "review - --depth 0");
    assert!(review.write_stdin(printed.split("\n\n").nth(1).unwrap()).error().contains("a drawn board of numbers"));
}

#[test]
fn a_position_may_start_with_what_looks_like_a_move() {
    assert_eq!(facts(replay("nim", "-").write_stdin("3 first 1 2"), &["start", "transcript"]), ["3 first | 1 2"]);
}

#[test]
fn a_cell_may_have_several_lines() {
    let found = facts(&mut replay("othello", "two-line-cell.csv"), &["first", "second", "transcript"]);
    assert_eq!(found, ["Ann | Bob | f5d6c3", "Cid | Dee | f5f4e3"]);
}

#[test]
fn names_in_latin_1_come_out_right() {
    let names = ["Müller", "Søren", "Muñoz", "João", "Þór", "Niccolò", "Jääskeläinen"];
    for name in names {
        let bytes: Vec<u8> = format!("[Black \"{name}\"]\nf5").chars().map(|letter| letter as u8).collect();
        assert_eq!(facts(replay("othello", "-").write_stdin(bytes), &["first"]), [name]);
    }
}
