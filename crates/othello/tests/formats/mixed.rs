//! Text around games, tables, and files in several formats.

use crate::*;

#[test]
fn text_around_the_moves_does_not_stop_them_being_read() {
    let forms = [
        "- @",
        "* @",
        "• @",
        "> @",
        "**@**",
        "3) @",
        "@ +12",
        "@ (Tiger)",
        "Tiger @",
        "I played @ and lost.",
        "17,1,@",
        "a3f9;x;@",
        "Ann\tBob\t@\t2024",
        "| Ann | @ |",
        "https://example.org/play?moves=@&x=1",
        "Sent from a phone app\nPlayed: 3 May 2024\n\nMoves: @\n\nAnn (B) 6:8 (W) Bob",
    ];
    for text in forms.map(|form| form.replace('@', TEN)) {
        for bytes in as_saved(&text) {
            assert_eq!(summary(read(&bytes)), [TEN], "{}", decode_text(&bytes));
        }
    }
    for signed in ["+f5-d6+c3: +12 10", "●f5 ○d6 ●c3", "B:f5 W:d6 B:c3", "1. Black f5\n2. White d6\n3. Black c3"]
    {
        assert_eq!(summary(read(signed)), ["f5d6c3"], "{signed}");
    }
}

#[test]
fn a_named_line_is_a_game() {
    let games = read("Perpendicular f5d6\nDiagonal f5f6\nParallel f5f4\nf5d6c3d3c4\n");
    assert_eq!(games[1].as_ref().unwrap().comments(&game("")), ["Diagonal"]);
    assert_eq!(summary(games), ["f5d6", "f5f6", "f5f4", "f5d6c3d3c4"]);
}

#[test]
fn fields_go_to_their_game_from_above_or_below() {
    let [one, two] = ["Black: Ann\nWhite: Bob\nYear: 2024", "Black: Cy\nWhite: Di\nYear: 2025"];
    for text in [format!("{TEN}\n{one}\n\nf5d6\n{two}"), format!("{one}\n{TEN}\n{two}\nf5d6")] {
        let records: Vec<_> = read(&text).into_iter().map(Result::unwrap).collect();
        let found: Vec<_> = records.iter().map(|it| (it.players.join(" "), it.tag("year"), &it.warning)).collect();
        assert_eq!(found, [("Ann Bob".to_owned(), Some("2024"), &None), ("Cy Di".to_owned(), Some("2025"), &None)]);
    }
}

#[test]
fn a_table_gives_a_game_a_row_and_its_columns_as_tags() {
    let table =
        format!("id,black,white,game_moves\n17,Ann,\"B, \"\"b\"\"\",{TEN}\n,,,\n18,Cy,Di,f5a1\n19,E,F,\"d3, c3\"\n");
    for text in [table.clone(), table.replace(',', ";"), table.replace(',', "\t"), table.replace("game_moves", "kifu")]
    {
        let record = read(&text).remove(0).unwrap();
        assert_eq!((record.tag("id"), &*record.players[0], record.warning.as_ref()), (Some("17"), "Ann", None));
        for bytes in as_saved(&text) {
            let games = summary(read(&bytes));
            assert!(
                games.len() == 3 && games[0] == TEN && games[1].starts_with("move 2") && games[2] == "d3c3",
                "{games:?}"
            );
        }
    }
    assert!(only(read("id,moves\n1,f5d6\nTotal,")).warning.unwrap().starts_with("line 3 (`Total,`) is skipped"));
    assert_eq!(summary(read("Some moves, from 2024, by Ann\nf5, d6, c3")), ["f5d6c3"]);
}

#[test]
fn formats_may_be_mixed_in_any_order() {
    let saved = Record::new(game("c4"), ["", ""]).to_string();
    let parts = [
        ("[Black \"Ann\"]\n[Result \"*\"]\n\n1. f5 d6 2. c3 d3 *\n", "f5d6c3d3"),
        ("[White \"Bob\"]\n1. e6 f4\n2. e3 f6\n", "e6f4e3f6"),
        ("1 (;GM[Othello]TY[8]B[F5]W[F6]B[E6];)\n", "f5f6e6"),
        ("(;GM[2]\n;B[d3])\n", "d3"),
        ("f5f4f3f6d3f2g6c3b3b2\n", TEN),
        (&saved, "c4"),
    ];
    for (one, two) in parts.iter().flat_map(|one| parts.iter().map(move |two| (one, two))) {
        let games = read([one.0, two.0].concat());
        assert!(games.iter().flatten().all(|record| record.warning.is_none()));
        assert_eq!(summary(games), [one.1, two.1]);
    }
}

#[test]
fn a_skipped_line_is_named_and_takes_no_number() {
    let games = read("Room B2\nf5d6\nhello there\nf5f6\n\nThe end");
    let warnings: Vec<_> = games.iter().flatten().map(|record| record.warning.clone().unwrap()).collect();
    assert!(warnings[0].starts_with("line 1 (`Room B2`) is skipped"));
    assert!(warnings[1].starts_with("line 3 (`hello there`)") && warnings[1].contains("line 6 (`The end`)"));
    assert_eq!(summary(games), ["f5d6", "f5f6"]);
    assert!(summary(read("only c4 here"))[0].starts_with("no game was found; line 1"));
}

#[test]
fn a_line_that_could_go_either_way_says_so() {
    assert!(only(read("f5d6\nc4d3")).warning.is_none());
    let games = summary(read("f5f6\ne6f4\n1. d3"));
    assert!(games.len() == 2 && games[0].contains("start it with `1.`") && games[1] == "d3", "{games:?}");
}
