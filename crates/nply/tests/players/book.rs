//! Building, writing and reading books.

use nply::book::{Book, BookError, Builder};
use nply::{Engine, Game, Query, Stop, Textbook};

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

fn solves_as_the_textbook_does<const MARGIN: bool>() {
    let truth =
        |position: &Maze<MARGIN>| Textbook::alphabeta().search(position, &Query::new().depth(7).all_moves(true));
    let mut deepened = 0;
    for id in 0..12 {
        let (start, builder) = (Maze::<MARGIN>::new(id), Builder::new(2).solve());
        let (short, long) =
            (builder.build(&start).unwrap(), builder.query(Query::new().nodes(20)).build(&start).unwrap());
        deepened += usize::from(long.entries().len() > short.entries().len());
        for entry in short.entries().iter().chain(long.entries()) {
            let truth = truth(&entry.position).unwrap();
            assert_eq!(entry.score, truth.score);
            assert!(entry.moves.iter().all(|&mv| truth.moves.iter().any(|it| it.mv == mv && it.score == truth.score)));
        }
        // The book lies ahead of the first two of these, and holds or has passed the others.
        let line: Vec<_> = std::iter::successors(Some(start), |it| Some(it.play(it.moves().last()?))).collect();
        let book = Builder::new(2).solve().build(&line[2.min(line.len() - 1)]).unwrap();
        for (position, all_moves) in line.iter().flat_map(|it| [(it, false), (it, true)]) {
            let mut engine = Engine::new().book(Some(book.clone())).seed(id);
            let found = engine.solve(position, &Query::new().all_moves(all_moves)).unwrap();
            assert_eq!(found.score, truth(position).unwrap().score);
            let end = found.line.iter().fold(position.clone(), |position, &mv| position.play(mv));
            assert_eq!(end.outcome().unwrap().value(position.turn(), found.line.len() as u32), found.score.value());
        }
    }
    assert!(deepened > 3, "{deepened}");
}

#[test]
fn a_solved_book_is_right_and_so_is_a_solver_that_probes_it() {
    solves_as_the_textbook_does::<true>();
    solves_as_the_textbook_does::<false>();
}

#[test]
fn the_solver_takes_a_proof_from_the_book_and_never_an_estimate() {
    let (start, query) = (Maze::<true>::new(5), Query::new().nodes(1));
    let book = Builder::new(1).solve().build(&start).unwrap();
    for query in [query.clone(), query.clone().all_moves(true)] {
        let found = Engine::new().book(Some(book.clone())).solve(&start, &query).unwrap();
        assert_eq!((found.score, found.best()), (book.entries()[0].score, Some(book.entries()[0].moves[0])));
    }
    assert!(!Engine::new().book(Some(estimated_book(1))).solve(&start, &query).unwrap().score.is_proven());
}

#[test]
fn a_stopped_solve_goes_on_to_the_same_book() {
    let (start, stop, builder) = (Maze::<true>::new(5), Stop::new(), Builder::new(3).solve());
    let stop_early = |finished, _| {
        if finished == 2 {
            stop.stop()
        }
    };
    let part = builder.clone().query(Query::new().stop(stop.clone())).build_with(&start, stop_early).unwrap();
    let whole = builder.build(&start).unwrap();
    assert!((2..whole.entries().len()).contains(&part.entries().len()));
    let resumed = builder.book(Some(part)).build(&start).unwrap();
    let scores = |book: &Book<_>| book.entries().iter().map(|entry| entry.score).collect::<Vec<_>>();
    assert_eq!(scores(&resumed), scores(&whole));
}
