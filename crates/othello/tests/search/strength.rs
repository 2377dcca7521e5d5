//! How well the players play.

use nply::players::{Gracious, Level, Mcts, Random};
use nply::{Game, History, Player, Query, Side, Thinking};
use nply_othello::Othello;

type Seat = dyn Player<Othello>;

/// The margins of the first of two Othello players, with seats swapped each game.
fn othello_margins(games: usize, player: &mut Seat, opponent: &mut Seat) -> Vec<i32> {
    let play = |side: Side| {
        let mut history = History::new(Othello::new());
        while history.outcome().is_none() {
            let mover = if history.position().turn() == side { &mut *player } else { &mut *opponent };
            history.play(mover.choose(&history, &mut Thinking::default()).unwrap()).unwrap();
        }
        history.outcome().unwrap().margin(side).unwrap()
    };
    Side::BOTH.into_iter().cycle().take(games).map(play).collect()
}

fn wins(margins: &[i32]) -> usize {
    margins.iter().filter(|&&margin| margin > 0).count()
}

#[test]
fn gracious_loses_othello_narrowly() {
    let mut margins = othello_margins(11, &mut Level::new(2).unwrap(), &mut Gracious::new());
    margins.sort_unstable();
    assert!((1..=16).contains(&margins[5]), "{margins:?}");
}

#[test]
fn the_lowest_level_is_beatable_and_higher_ones_beat_it() {
    let level = |level| Level::new(level).unwrap().seed(level.into());
    assert!((60..100).contains(&wins(&othello_margins(100, &mut level(1), &mut Random::new()))));
    assert!(wins(&othello_margins(10, &mut level(4), &mut level(1))) >= 8);
}

#[test]
fn mcts_beats_random_at_othello() {
    let mut mcts = Mcts::new().query(Query::new().nodes(100));
    assert!(wins(&othello_margins(6, &mut mcts, &mut Random::new())) >= 5);
}
