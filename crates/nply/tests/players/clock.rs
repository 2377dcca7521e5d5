//! Players on a clock, moves that need no thought, and thinking on the opponent's time.

use std::time::Duration;

use nply::players::{Hybrid, Mcts, Search};
use nply::{Analysis, Clock, Engine, Game, History, Outcome, Player, Query, Side, Stop, Thinking, alphabeta};

use crate::every_player::players;
use crate::games::{Maze, choose};

const HOUR: Duration = Duration::from_secs(3600);

/// A game too long to prove, with three moves a turn. At the start only so many are `legal`, and only some `safe`:
/// any other lets the opponent win at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Walk {
    path: u64,
    plies: u32,
    legal: u64,
    safe: u64,
}

fn walk(legal: u64, safe: u64) -> History<Walk> {
    History::new(Walk { path: 0, plies: 0, legal, safe })
}

impl Game for Walk {
    type Move = u64;

    fn turn(&self) -> Side {
        Side::BOTH[self.plies as usize % 2]
    }

    fn moves(&self) -> impl Iterator<Item = u64> {
        let count = if self.plies == 0 { self.legal } else { 3 };
        (0..if self.outcome().is_some() { 0 } else { count }).rev()
    }

    fn play(&self, mv: u64) -> Walk {
        Walk { path: self.path.wrapping_mul(3).wrapping_add(mv), plies: self.plies + 1, ..*self }
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.plies {
            2 if self.path / 3 >= self.safe => Some(Outcome::win(Side::Second)),
            120 => Some(Outcome::win(Side::BOTH[(self.path.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63) as usize])),
            _ => None,
        }
    }
}

/// The move of `player`, and the nodes of its last report.
fn effort<G: Game>(player: &mut dyn Player<G>, history: &History<G>) -> (G::Move, u64) {
    let mut nodes = 0;
    let mv = player.choose(history, &mut Thinking::default().on_progress(|so_far| nodes = so_far.nodes)).unwrap();
    (mv, nodes)
}

#[test]
fn an_empty_clock_stops_every_player_but_not_the_callers_handle() {
    let (history, stop) = (walk(3, 3), Stop::new());
    for mut player in players(1) {
        let mut nodes = 0;
        let thinking = Thinking::new(stop.clone()).with_clock(Clock::new(Duration::ZERO), history.position());
        assert!(thinking.stop().is_stopped() && !stop.is_stopped());
        let mv = player.choose(&history, &mut thinking.on_progress(|so_far| nodes = so_far.nodes)).unwrap();
        assert!(mv < 3 && nodes < 10, "{nodes} nodes");
    }
}

#[test]
fn a_depth_alone_gives_the_textbook_value_on_a_clock_too() {
    for id in 0..40 {
        let position = Maze::<true>::new(id);
        let query = Thinking::default().with_clock(Clock::new(100 * HOUR), &position).limit(Query::new().depth(4));
        let found = Engine::new().search(&position, &query.move_only(false)).unwrap();
        assert_eq!(found.score.value(), alphabeta(&position, 4).unwrap().score.value());
    }
}

#[test]
fn the_only_move_and_the_only_one_that_does_not_lose_need_no_thought() {
    let query = Query::new().time(HOUR).nodes(20_000);
    for history in [walk(1, 3), walk(3, 1)] {
        let searches = |query: &Query| -> [Analysis<Walk>; 3] {
            let engine = Engine::new().search_game(&history, query, |_| {});
            let hybrid = Hybrid::new(Engine::new()).search_game(&history, query, |_| {});
            [engine, hybrid, Mcts::new().search_game(&history, &query.clone().nodes(3000), |_| {})].map(Result::unwrap)
        };
        for (quick, full) in searches(&query.clone().move_only(true)).iter().zip(searches(&query)) {
            assert!(quick.best() == Some(0) && 4 * quick.nodes < full.nodes, "{quick:?} against {full:?}");
        }
    }
    let (mv, nodes) = effort(&mut Search::new(Engine::new(), query), &walk(3, 1));
    assert!(mv == 0 && nodes < 100, "{nodes} nodes");
}

#[test]
fn mcts_with_only_a_stop_runs_until_it_is_stopped() {
    let stop = Stop::new();
    let report = |so_far: &Analysis<Walk>| {
        if so_far.playouts > 16_000 {
            stop.stop();
        }
    };
    let found = Mcts::uct().search_game(&walk(3, 3), &Query::new().stop(stop.clone()), report).unwrap();
    assert_eq!(found.playouts, 16_384);
}

#[test]
fn thinking_on_the_opponents_time_saves_the_players_own() {
    let query = Query::new().nodes(1 << 20);
    let players: [&dyn Fn() -> Box<dyn Player<Maze<true>>>; 2] =
        [&|| Box::new(Search::new(Engine::new(), query.clone())), &|| {
            Box::new(Mcts::new().query(Query::new().nodes(40)))
        }];
    for make in players {
        let nodes = |ponders: bool| -> u64 {
            let reply = |id| {
                let (mut player, mut history) = (make(), History::new(Maze::new(id)));
                history.play(choose(player.as_mut(), &history).ok()?).unwrap();
                if ponders {
                    // It ends by itself, with a proof.
                    player.ponder(&history, &Stop::new()).unwrap();
                }
                history.play(alphabeta(history.position(), 7).unwrap().best()?).unwrap();
                history.outcome().is_none().then(|| effort(player.as_mut(), &history).1)
            };
            (0..40).filter_map(reply).sum()
        };
        assert!(nodes(true) < nodes(false), "{} against {}", nodes(true), nodes(false));
    }
}
