//! The rules and their text.

use std::collections::HashSet;

use nply::check::Check;
use nply::{Game, Notation, Outcome};
use nply_checkers::Checkers;

use crate::{at, wandering};

#[test]
fn it_keeps_the_contracts() {
    Check::new(Checkers::new()).notation().drawn().games(10).run().unwrap();
}

#[test]
fn the_tree_has_the_known_counts() {
    let nodes: Vec<u64> = nply::tree::count(&Checkers::new(), 9).unwrap().iter().map(|ply| ply.nodes).collect();
    assert_eq!(nodes, [7, 49, 302, 1469, 7361, 36768, 179_740, 845_931, 3_963_680]);
}

#[test]
fn endings_reach_the_known_numbers_of_positions() {
    for (fen, count) in [("B:WK1:BK32", 1004), ("B:WK1:BK14,K15", 16_923)] {
        let (mut seen, mut waiting) = (HashSet::from([at(fen)]), vec![at(fen)]);
        while let Some(position) = waiting.pop() {
            waiting.extend(position.moves().map(|mv| position.play(mv)).filter(|&after| seen.insert(after)));
        }
        assert_eq!(seen.len(), count);
    }
}

#[test]
fn a_capture_may_be_short_where_only_one_fits() {
    let read = |fen, text| at(fen).parse_move(text).map_or_else(|error| error.to_string(), |mv| mv.to_string());
    for text in ["2x9x18", "2x18", "2-18", "02X18", "2:9:18"] {
        assert_eq!(read("B:W6,14:B2", text), "2x9x18");
    }
    assert_eq!(read("B:W6,7,14,15:B2", "2x18"), "it could be any of 2x9x18 2x11x18");
    assert_eq!(read("B:W6,7,14,15:BK2", "2x2"), "2x9x18x11x2");
    assert_eq!(read("B:W6,14:B2", "2x9"), "a capture must be made in full: 2x9x18");
    assert!(read("B:W6,14:B2", "b6").contains("such as 11-15"));
}

#[test]
fn a_fen_may_have_ranges_and_an_impossible_one_is_refused() {
    for text in ["B:W21-32:B1-12", "b:b1-12:w21-32.", "B: W21-30, 31, 32 : B1-12"] {
        assert_eq!(at(text), Checkers::new());
    }
    for (text, cause) in [
        ("B:W33:B1", "`33` is not a square"),
        ("B:W5:B5", "square 5 has two pieces"),
        ("B:W2:B9", "write K2"),
        ("B:W5-20:B1", "more than 12"),
        ("B:W:B1", "White has moved last"),
        ("B:W5:W6", "a position is a FEN"),
    ] {
        let error = Checkers::parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn forty_moves_each_with_no_progress_draw_and_so_does_repetition() {
    let mut game = wandering("B:WK32,K31:BK1,K2,3", 80);
    assert_eq!((game.outcome(), game.lacks_progress(), game.position().outcome()), (Some(Outcome::DRAW), true, None));
    game.undo();
    assert_eq!(game.outcome(), None);

    let mut game = wandering("B:WK32:BK1", 0);
    game.play_list("1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32").unwrap();
    assert_eq!((game.outcome(), game.lacks_progress()), (Some(Outcome::DRAW), false));
}
