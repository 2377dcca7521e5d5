//! Endings, by retrograde analysis and by the solver.

use nply::tablebase::{Builder, Tablebase};
use nply::{Engine, Game, History, Query, Verdict};
use nply_checkers::Checkers;

use crate::{at, wandering};

/// Of versions 1 and 2.
const STORED: [&[u8]; 2] = [include_bytes!("kings-v1.table"), include_bytes!("kings-v2.table")];

#[test]
fn one_king_each_gives_the_stored_file_on_any_machine_and_any_threads() {
    for threads in [1, 3] {
        let (table, mut file) = (Builder::new().threads(threads).build(&at("B:WK1:BK32")).unwrap(), Vec::new());
        table.write(&mut file).unwrap();
        assert!(file == STORED[1]);
    }
    for stored in STORED.map(|file| Tablebase::<Checkers>::from_bytes(file.to_vec()).unwrap()) {
        let summary = stored.summary();
        assert_eq!((summary.wins, summary.losses, summary.draws, summary.longest), (228, 140, 636, 11));
        assert_eq!(stored.probe(stored.start()).unwrap().unwrap().verdict(), Some(Verdict::Draw));
    }
}

#[test]
fn the_solver_agrees_with_the_table_along_a_game() {
    let start = at("B:WK1:BK14,K15");
    let table = Builder::new().build(&start).unwrap();
    for position in std::iter::successors(Some(start), |it| it.moves().last().map(|mv| it.play(mv))).take(12) {
        let solved = Engine::new().solve(&position, &Query::new()).unwrap();
        assert_eq!(Some(solved.score), table.probe(&position).unwrap());
    }
}

#[test]
fn a_win_that_the_forty_move_rule_cuts_short_is_a_draw() {
    let game = wandering("B:WK32:BK1,K2", 76);
    let mut engine = Engine::new().tablebase(Builder::new().build(game.start()).unwrap());
    let query = Query::new().nodes(1000);
    assert_eq!(engine.search(game.position(), &query).unwrap().score.verdict(), Some(Verdict::Win));
    assert_eq!(engine.search_game(&game, &query, |_| {}).unwrap().score.verdict(), Some(Verdict::Draw));
}

#[test]
fn a_file_of_version_1_proves_only_a_win_that_ends_in_time() {
    let verdicts = |count: u32| {
        STORED.map(|file| {
            let mut engine = Engine::new().tablebase(Tablebase::from_bytes(file.to_vec()).unwrap());
            let game = History::with_counter(at("B:WK11:BK22"), count);
            engine.search_game(&game, &Query::new().nodes(0), |_| {}).unwrap().score.verdict()
        })
    };
    assert_eq!([verdicts(73), verdicts(74)], [[Some(Verdict::Win); 2], [None, Some(Verdict::Draw)]]);
}
