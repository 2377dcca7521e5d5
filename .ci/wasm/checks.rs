//! Everything that needs a clock, a thread, a large stack or a table, in WebAssembly. Threads are asked for, and
//! must be done without.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use nply::players::{Gracious, Level, Mcts};
use nply::tablebase::Tablebase;
use nply::tree::Survey;
use nply::{Engine, Error, Game, History, Outcome, Player, Query, Side, Thinking, Verdict};
use nply_gobblers::Gobblers;
use nply_othello::Othello;
use nply_tictactoe::TicTacToe;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(text: &str);
}

/// Runs every check. A failure is an exception.
#[wasm_bindgen]
pub fn run() {
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
    let checks: [(&str, fn()); 7] = [
        ("solving", solving),
        ("Othello's weights", weights),
        ("timed searches", timed_searches),
        ("trees and books", trees_and_books),
        ("tablebases", tablebases),
        ("players", players),
        ("a game too deep", too_deep),
    ];
    for (name, check) in checks {
        check();
        log(&format!("{name}: ok"));
    }
}

fn solving() {
    let solved = Engine::new().threads(2).solve(&Gobblers::new(), &Query::new()).unwrap();
    assert_eq!(solved.score.to_string(), "win in 13");
}

fn weights() {
    let found = Engine::new().search(&Othello::new(), &Query::new().depth(5)).unwrap();
    assert_eq!(found.score, nply::alphabeta(&Othello::new(), 5).unwrap().score);
    assert_eq!(found.score.to_string(), "-1.50");
}

/// Only the clock can end these.
fn timed_searches() {
    let time = Duration::from_millis(20);
    let (start, query) = (Othello::new(), Query::new().time(time));
    for found in [Engine::new().search(&start, &query), Mcts::new().search(&start, &query)].map(Result::unwrap) {
        assert!(found.best().is_some() && found.elapsed >= time, "{found:?}");
    }
}

fn trees_and_books() {
    let start = TicTacToe::new();
    assert_eq!(Survey::new(9).threads(2).count(&start).unwrap()[8].total, 549_945);
    assert_eq!(Survey::new(9).threads(2).distinct(&start).unwrap().iter().sum::<u64>(), 5477);
    assert_eq!(nply::tree::build(&start, 3).unwrap().nodes().count(), 586);
    let book = nply::book::Builder::new(2).threads(2).build(&start).unwrap();
    assert_eq!(book.get(&start).unwrap().score.verdict(), Some(Verdict::Draw));
}

fn tablebases() {
    let stored = include_bytes!("../../tests/cli/tablebases/tictactoe-v2.table");
    let (table, mut file) = (Tablebase::<TicTacToe>::from_bytes(stored.to_vec()).unwrap(), Vec::new());
    nply::tablebase::Builder::new().threads(2).build(table.start()).unwrap().write(&mut file).unwrap();
    assert!(file == stored);
}

fn players() {
    let mut game = History::new(TicTacToe::new());
    game.play_list("a1 b1 a2 b2").unwrap();
    let players: [&mut dyn Player<TicTacToe>; 3] =
        [&mut Mcts::new(), &mut Level::new(10).unwrap(), &mut Gracious::new()];
    for player in players {
        let mv = player.choose(&game, &mut Thinking::default()).unwrap();
        assert_eq!(game.position().play(mv).outcome(), Some(Outcome::win(Side::First)));
    }
    let mv = Gracious::new().choose(&History::new(TicTacToe::new()), &mut Thinking::default()).unwrap();
    assert!(TicTacToe::new().moves().any(|legal| legal == mv));
}

/// One move after another, this many times.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Corridor(u32);

impl Game for Corridor {
    type Move = u64;

    fn turn(&self) -> Side {
        Side::First
    }

    fn moves(&self) -> impl Iterator<Item = u64> {
        0..u64::from(self.0.min(1))
    }

    fn play(&self, _: u64) -> Corridor {
        Corridor(self.0 - 1)
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::win(Side::First))
    }
}

fn too_deep() {
    let longest = nply::MAX_PLIES - 2;
    assert_eq!(Engine::new().solve(&Corridor(longest), &Query::new()).unwrap().score.plies(), Some(longest));
    assert!(matches!(Engine::new().solve(&Corridor(100_000), &Query::new()), Err(Error::TooDeep)));
    assert!(matches!(nply::alphabeta(&Corridor(100_000), u32::MAX), Err(Error::TooDeep)));
}
