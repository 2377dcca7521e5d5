//! PUCT and Gumbel search against the textbook search, on trees so wide that most moves have no node.

use nply::players::Mcts;
use nply::training::Gumbel;
use nply::{Analysis, Evaluator, Game, History, Player, Query, Thinking, Value, Verdict};

use crate::games::{Map, Maze};
use crate::mcts::assert_all_sound;

/// An evaluation and priors that are noise, some of it not even a number.
pub(crate) fn misleading<const MARGIN: bool>() -> Evaluator<Maze<MARGIN>> {
    let priors = [0.0, 1.0, 1.0, 30.0, 1e30, -2.0, f32::NAN];
    Evaluator::from_fn(|maze: &Maze<MARGIN>| Value::hundredths(maze.roll(13, 601) as i32 - 300))
        .priors(move |maze, mv| priors[maze.roll(100 + mv, 7) as usize])
}

fn proves_only_the_truth<const MARGIN: bool>() {
    for id in 0..24 {
        let (mut game, query) = (History::new(Maze::<MARGIN>::wide(id)), Query::new().all_moves(id % 2 == 0));
        let puct = Mcts::new().seed(id).query(query.clone().nodes(id * id)).evaluator(misleading());
        let solved = puct.search(game.position(), &query.nodes(100_000)).unwrap();
        assert!(solved.score.is_proven(), "maze {id}");
        assert_all_sound(game.position(), &solved);
        let mut player = puct;
        while game.outcome().is_none() {
            let check = |found: &Analysis<_>| assert_all_sound(game.position(), found);
            let mv = player.choose(&game, &mut Thinking::default().on_progress(check)).unwrap();
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn whatever_guides_it_its_proofs_are_right_and_in_the_end_complete() {
    proves_only_the_truth::<true>();
    proves_only_the_truth::<false>();
}

#[test]
fn it_follows_the_priors_until_the_evaluation_says_otherwise() {
    let history = Map::after(&["aBC", "Bde", "Cfg", "dBC", "eBC", "fBC", "gBC"], "");
    let best = |evaluator: Evaluator<Map>| {
        Mcts::new().evaluator(evaluator).search(history.position(), &Query::new().nodes(60).depth(1)).unwrap().best()
    };
    for liked in ['B', 'C'] {
        let prior = move |_: &Map, mv| if mv == liked { 5.0 } else { 1.0 };
        assert_eq!(best(Evaluator::none().priors(prior)), Some(liked));
        let after = history.position().play(liked);
        let refuting = Evaluator::from_fn(move |map: &Map| Value::points(if *map == after { 4 } else { 0 }));
        assert_ne!(best(refuting.priors(prior)), Some(liked));
    }
}

#[test]
fn gumbel_search_takes_a_win_in_one_and_teaches_it() {
    let mut wins = 0;
    for id in 0..40 {
        let game = History::new(Maze::<false>::wide(id));
        let found = Gumbel::new(misleading(), game.position(), id).search(&game).unwrap();
        assert!(found.shares.iter().map(|(_, share)| share).sum::<f32>() < 1.001);
        let verdict = |mv| game.position().play(mv).outcome().map(|end| end.verdict(game.position().turn()));
        if game.position().moves().any(|mv| verdict(mv) == Some(Verdict::Win)) {
            assert!(found.is_proven && found.value > Value::points(Value::MAX_POINTS));
            assert!(found.shares.iter().any(|&(mv, _)| verdict(mv) == Some(Verdict::Win)));
            wins += 1;
        }
    }
    assert!(wins > 5);
}
