//! The dice, and the players.

use nply::players::{Blocker, Casual, Gracious, Level, Mcts, Perfect, Random, Search};
use nply::{Dice, Engine, Error, Game, History, Player, Query, Side, Thinking};

use crate::graph::{Graph, end, node};
use crate::pig::{Move, Pig};

#[test]
fn the_dice_keep_to_their_weights() {
    let graph = Graph::<false>::new(vec![node(true, &[(0, 1), (0, 0), (0, 3), (1, 0)]), end(0)]);
    let mut counts = [0i32; 4];
    for seed in 0..200 {
        let mut game = History::new(graph.clone());
        for _ in 0..40 {
            let roll = Dice::new(seed).roll(&game).unwrap().unwrap();
            counts[roll] += 1;
            game.play(roll).unwrap();
        }
        assert_eq!(game.outcome(), None, "no repetition draws a game with dice");
    }
    // Four standard deviations.
    assert!((counts[0] - 2000).abs() < 155 && counts[0] + counts[2] == 8000, "{counts:?}");
}

/// Stored games hold a seed, and go on with its rolls.
#[test]
fn a_seed_has_the_same_rolls_in_every_release() {
    let graph = Graph::<false>::new(vec![node(true, &[(0, 1); 6])]);
    let mut game = History::new(graph);
    (0..12).for_each(|_| game.play(Dice::new(1).roll(&game).unwrap().unwrap()).unwrap());
    assert_eq!(game.moves(), [2, 2, 5, 2, 4, 4, 4, 0, 1, 2, 3, 5]);
}

fn play(seats: [&mut dyn Player<Pig>; 2], goal: u16, seed: u64) -> History<Pig> {
    let mut game = History::new(Pig::to(goal));
    while game.outcome().is_none() {
        let roll = Dice::new(seed).roll(&game).unwrap();
        let mv = roll
            .unwrap_or_else(|| seats[game.position().turn().index()].choose(&game, &mut Thinking::default()).unwrap());
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn each_side_gets_the_same_rolls_whatever_is_played() {
    let rolls = |seed, side| {
        let game = play([&mut Random::new().seed(seed), &mut Random::new().seed(!seed)], 60, 5);
        let plies = game.positions().iter().zip(game.moves());
        plies.filter(|(it, _)| it.is_chance() && it.turn() == side).map(|(_, &roll)| roll).take(10).collect::<Vec<_>>()
    };
    assert_ne!(rolls(1, Side::First), rolls(1, Side::Second));
    Side::BOTH.into_iter().for_each(|side| assert_eq!(rolls(1, side), rolls(2, side)));
}

#[test]
fn every_player_finishes_a_game_and_none_chooses_a_roll() {
    let players: [Box<dyn Player<Pig>>; 8] = [
        Box::new(Blocker::new()),
        Box::new(Casual::new()),
        Box::new(Gracious::new()),
        Box::new(Level::new(1).unwrap()),
        Box::new(Level::new(10).unwrap()),
        Box::new(Mcts::new().query(Query::new().nodes(100))),
        Box::new(Perfect::new(Engine::new())),
        Box::new(Search::new(Engine::new(), Query::new().depth(3))),
    ];
    let rolling = History::new(Pig::to(8).play(Move::Roll));
    for mut player in players {
        assert!(play([&mut *player, &mut Random::new()], 8, 3).outcome().is_some());
        assert!(matches!(player.choose(&rolling, &mut Thinking::default()), Err(Error::RollIsDue)));
    }
}

#[test]
fn a_level_with_no_evaluation_beats_chance() {
    let mut level = Level::new(4).unwrap();
    let games = (0..30).map(|seed| play([&mut Random::new().seed(seed), &mut level], 20, seed));
    assert!(games.filter(|game| game.outcome().and_then(|it| it.winner()) == Some(Side::Second)).count() > 18);
}
