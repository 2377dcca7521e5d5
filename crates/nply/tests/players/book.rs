//! Building, writing and reading books.

use nply::book::{Book, BookError, Builder};
use nply::{Query, Stop, Textbook};

use crate::games::Maze;

fn holds_all_the_best_moves<const MARGIN: bool>() {
    for id in 0..12 {
        let book = Builder::new(3).build(&Maze::<MARGIN>::new(id)).unwrap();
        for entry in book.entries() {
            let truth = Textbook::alphabeta().search(&entry.position, &Query::new().depth(7).all_moves(true)).unwrap();
            let best = truth.moves.iter().filter(|scored| scored.score == truth.score);
            assert_eq!((entry.score, entry.moves.clone()), (truth.score, best.map(|scored| scored.mv).collect()));
        }
        assert_eq!(book.to_string().parse::<Book<Maze<MARGIN>>>().unwrap().entries(), book.entries());
    }
}

#[test]
fn a_book_holds_all_the_best_moves_and_survives_its_file() {
    holds_all_the_best_moves::<true>();
    holds_all_the_best_moves::<false>();
}

fn estimated_book(threads: usize) -> Book<Maze<true>> {
    Builder::new(3).query(Query::new().depth(2)).threads(threads).build(&Maze::new(5)).unwrap()
}

#[test]
fn estimates_are_marked_and_do_not_depend_on_the_threads() {
    let book = estimated_book(1);
    assert!(book.entries().iter().any(|entry| !entry.score.is_proven()));
    assert_eq!(book.entries(), estimated_book(4).entries());
    assert_eq!(book.to_string().parse::<Book<Maze<true>>>().unwrap().entries(), book.entries());
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let text = estimated_book(1).to_string();
    for at in 0..text.trim_end().len() {
        assert!(text[..at].parse::<Book<Maze<true>>>().is_err(), "cut at {at}");
        let mut bytes = text.clone().into_bytes();
        bytes[at] ^= 1;
        assert!(String::from_utf8(bytes).unwrap().parse::<Book<Maze<true>>>().is_err(), "change at {at}");
    }
}

#[test]
fn line_endings_blank_lines_and_spaces_around_lines_are_no_damage() {
    let book = estimated_book(1);
    for ending in ["\r\n", "  \n", "\t\r\n", "\n\n", "\n  "] {
        let text = format!("\u{feff}\n{book}").replace('\n', ending);
        assert_eq!(text.parse::<Book<Maze<true>>>().unwrap().entries(), book.entries(), "{ending:?}");
    }
}

#[test]
fn a_right_checksum_does_not_excuse_a_wrong_entry() {
    for (entries, cause) in [
        ("proven\t0\t0", "line 3: it does not have four fields"),
        ("sure\t0\t0\t1/7/0", "line 3: `sure` is neither"),
        ("proven\tNaN\t0\t1/7/0", "line 3: `NaN` is not a score"),
        ("proven\t0\t0\tnowhere", "line 3: not a maze"),
        ("proven\t0\t9\t1/7/0", "line 3: the move `9` is not legal"),
        ("proven\t0\t\t1/7/0", "line 3: the move `` is not legal"),
        ("proven\t0\t0\t1/7/0\nproven\t0\t0\t1/7/0", "a position twice"),
    ] {
        let body = format!("nply book 1\ngame maze\n{entries}\n");
        let text = format!("{body}checksum {:08x}\n", crc32fast::hash(body.as_bytes()));
        let error = text.parse::<Book<Maze<false>>>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_book_that_cannot_fit_is_refused_before_any_search() {
    let built = Builder::new(1000).memory(2000).build_with(&Maze::<true>::new(5), |_, _| panic!("it searched"));
    assert!(matches!(built, Err(BookError::TooLarge { .. })));
}

#[test]
fn a_stopped_build_keeps_the_finished_positions() {
    let stop = Stop::new();
    let builder = Builder::new(3).query(Query::new().depth(2).stop(stop.clone()));
    let book = builder.build_with(&Maze::new(5), |finished, _| {
        if finished == 2 {
            stop.stop()
        }
    });
    assert_eq!(book.unwrap().entries(), &estimated_book(1).entries()[..2]);
}
