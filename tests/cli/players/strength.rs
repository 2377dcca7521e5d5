//! How well the players play.

use std::collections::BTreeSet;

use nply::players::{Casual, Gracious, Level, Mcts, Perfect, Random};
use nply::{Engine, Game, History, Notation, Outcome, Player, Query, Side, Thinking, Verdict};
use nply_othello::Othello;
use nply_tictactoe::{Square, TicTacToe};

fn choose<G: Game>(player: &mut dyn Player<G>, history: &History<G>) -> G::Move {
    player.choose(history, &mut Thinking::default()).unwrap()
}

/// A game in which `player` has `side`.
fn play<G: Game>(start: G, side: Side, player: &mut dyn Player<G>, opponent: &mut dyn Player<G>) -> Outcome {
    let mut history = History::new(start);
    while history.outcome().is_none() {
        let mv = if history.position().turn() == side { choose(player, &history) } else { choose(opponent, &history) };
        history.play(mv).unwrap();
    }
    history.outcome().unwrap()
}

/// Tries every line against `player`, which has `side`, and shows `inspect` each move that it makes.
fn every_line(
    history: &mut History<TicTacToe>,
    side: Side,
    player: &mut dyn Player<TicTacToe>,
    inspect: &mut dyn FnMut(&TicTacToe, &TicTacToe),
) {
    let position = *history.position();
    let mut moves: Vec<_> = position.moves().collect();
    if position.turn() == side && !moves.is_empty() {
        moves = vec![choose(player, history)];
        inspect(&position, &position.play(moves[0]));
    }
    for mv in moves {
        history.play(mv).unwrap();
        every_line(history, side, player, inspect);
        history.undo();
    }
}

fn can_win_at_once(position: &TicTacToe) -> bool {
    position.moves().any(|mv| position.play(mv).outcome() == Some(Outcome::win(position.turn())))
}

#[test]
fn perfect_never_loses_tictactoe_from_either_seat() {
    for (seed, side) in (0..4).zip(Side::BOTH.into_iter().cycle()) {
        let mut moves = 0;
        every_line(
            &mut History::new(TicTacToe::new()),
            side,
            &mut Perfect::new(Engine::new().seed(seed)),
            &mut |_, after| {
                moves += 1;
                assert!(!can_win_at_once(after), "{}", after.position_text());
            },
        );
        assert!(moves > 50);
    }
}

#[test]
fn perfect_varies_among_exactly_the_best_moves() {
    for (moves, best) in [("a1", "b2"), ("b2", "a1 a3 c1 c3"), ("b1", "a1 b2 b3 c1")] {
        let mut history = History::new(TicTacToe::new());
        history.play_list(moves).unwrap();
        let replies = (0..40).map(|seed| choose(&mut Perfect::new(Engine::new().seed(seed)), &history).to_string());
        assert_eq!(Vec::from_iter(replies.collect::<BTreeSet<_>>()).join(" "), best);
    }
}

#[test]
fn whoever_looks_ahead_wins_at_once() {
    let history = History::new(TicTacToe::parse_position("XXO/OX./O..").unwrap());
    let mut players: Vec<Box<dyn Player<TicTacToe>>> =
        vec![Box::new(Perfect::new(Engine::new())), Box::new(Mcts::new()), Box::new(Casual::new())];
    players.extend((1..=10).map(|level| Box::new(Level::new(level).unwrap()) as Box<dyn Player<TicTacToe>>));
    for player in &mut players {
        assert_eq!(
            history.position().play(choose(player.as_mut(), &history)).outcome(),
            Some(Outcome::win(Side::First))
        );
    }
}

#[test]
fn gracious_takes_every_win_and_blocks_every_threat_that_it_can() {
    for side in Side::BOTH {
        every_line(&mut History::new(TicTacToe::new()), side, &mut Gracious::new(), &mut |before, after| {
            if can_win_at_once(before) {
                assert_eq!(after.outcome(), Some(Outcome::win(side)));
            } else if can_win_at_once(after) {
                assert!(before.moves().all(|mv| can_win_at_once(&before.play(mv))), "{}", after.position_text());
            }
        });
    }
}

/// The exact chance that `casual`, playing `side`, wins from here.
fn casual_chance(position: TicTacToe, side: Side, gracious: &mut Gracious<TicTacToe>) -> f64 {
    if let Some(outcome) = position.outcome() {
        return f64::from(outcome.verdict(side) == Verdict::Win);
    }
    if position.turn() != side {
        return casual_chance(position.play(choose(gracious, &History::new(position))), side, gracious);
    }
    let (history, mut casual) = (History::new(position), Casual::new());
    let moves: BTreeSet<_> = (0..80).map(|_| choose(&mut casual, &history).index()).collect();
    let children = moves.iter().map(|&index| position.play(Square::from_index(index)));
    children.map(|child| casual_chance(child, side, gracious)).sum::<f64>() / moves.len() as f64
}

#[test]
fn casual_beats_gracious_nearly_as_often_as_is_possible() {
    for (side, most_possible) in [(Side::First, 0.72), (Side::Second, 0.98)] {
        let chance = casual_chance(TicTacToe::new(), side, &mut Gracious::new());
        assert!((chance - most_possible).abs() < 0.015, "{chance} as {side:?}");
    }
}

/// The margins of the first of two Othello players, with seats swapped each game.
fn othello_margins(games: usize, player: &mut dyn Player<Othello>, opponent: &mut dyn Player<Othello>) -> Vec<i32> {
    let sides = Side::BOTH.into_iter().cycle().take(games);
    sides.map(|side| play(Othello::new(), side, player, opponent).margin(side).unwrap()).collect()
}

fn wins(margins: &[i32]) -> usize {
    margins.iter().filter(|&&margin| margin > 0).count()
}

#[test]
fn gracious_loses_othello_narrowly() {
    let mut margins = othello_margins(5, &mut Level::new(2).unwrap(), &mut Gracious::new());
    margins.sort_unstable();
    assert!((1..=16).contains(&margins[2]), "{margins:?}");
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
