//! How well the players play.

use std::collections::BTreeSet;

use nply::players::{Casual, Gracious, Level, Mcts, Perfect};
use nply::{Engine, Game, History, Notation, Outcome, Player, Side, Thinking, Verdict};
use nply_tictactoe::{Square, TicTacToe};

fn choose<G: Game>(player: &mut dyn Player<G>, history: &History<G>) -> G::Move {
    player.choose(history, &mut Thinking::default()).unwrap()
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
