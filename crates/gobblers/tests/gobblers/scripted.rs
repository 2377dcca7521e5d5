//! The opponent `rules`, a test for each line of its script.

use std::collections::BTreeSet;

use nply::{Error, Game, History, Outcome, Player, Thinking};
use nply_gobblers::{Gobblers, Move, Scripted};

use crate::{after, board, random_positions};

fn choice(history: &History<Gobblers>, seed: u64) -> Move {
    Scripted::new().seed(seed).choose(history, &mut Thinking::default()).unwrap()
}

/// Every move that some seed chooses, in alphabetical order.
fn choices(history: &History<Gobblers>) -> String {
    let texts: BTreeSet<String> = (0..100).map(|seed| choice(history, seed).to_string()).collect();
    Vec::from_iter(texts).join(" ")
}

#[test]
fn the_first_move_covers_a_medium_or_takes_the_centre_or_a_corner() {
    assert_eq!(choices(&after("Mb1")), "Lb1");
    assert_eq!(choices(&after("")), "La1 La3 Lb2 Lc1 Lc3");
    assert_eq!(choices(&after("Sb2")), "La1 La3 Lb2 Lc1 Lc3");
    assert_eq!(choices(&after("Lb2")), "La1 La3 Lc1 Lc3");
    assert_eq!(choices(&after("La1")), "La3 Lb2 Lc1 Lc3");
}

#[test]
fn the_first_move_is_the_centre_three_times_in_seven() {
    let centres = (0..7000).filter(|&seed| choice(&after(""), seed).to_string() == "Lb2").count();
    assert!((2850..3150).contains(&centres), "{centres}");
}

#[test]
fn the_second_move_is_the_first_rule_that_applies() {
    assert_eq!(choices(&after("La1 Lc3 Mb1")), "Lb1", "a Medium is covered");
    assert_eq!(choices(&after("La1 Lb2 Lb1")), "Mc1", "a Medium holds against two Larges");
    assert_eq!(choices(&after("La1 Lb2 Sb1")), "Lc1", "a Medium would be covered");
    assert_eq!(choices(&after("La1 Lc1 Lc3")), "Mb2", "a block comes before the centre");
    assert_eq!(choices(&after("La1 Lc3 Lc2")), "Lb2", "the centre");
    assert_eq!(choices(&after("La1 Sb2")), "Lb2", "the centre, over a Small");
    assert_eq!(choices(&after("La1 Lb2 Lc3")), "La2 Lb1 Lb3 Lc2", "an edge, between opposite corners");
    assert_eq!(choices(&after("La1 Lb2 Lc2")), "La3 Lc1 Lc3", "a corner");
    assert_eq!(choices(&History::new(board("L,.,./.,l,./.,.,L second"))), "La2 Lb1 Lb3 Lc2", "from a position");
}

#[test]
fn later_it_wins_if_it_can_and_else_avoids_an_immediate_loss() {
    let wins = |position: &Gobblers, mv| position.play(mv).outcome() == Some(Outcome::win(position.turn()));
    let is_safe = |position: &Gobblers, mv| {
        let child = position.play(mv);
        child.outcome().is_none() && !child.moves().any(|reply| wins(&child, reply))
    };
    let placed = |position: &Gobblers| {
        nply_gobblers::Size::ALL.iter().map(|&size| 2 - position.reserve(position.turn(), size)).sum::<u32>()
    };
    for position in random_positions(30).filter(|position| position.outcome().is_none() && placed(position) >= 2) {
        let mv = choice(&History::new(position), 1);
        if position.moves().any(|mv| wins(&position, mv)) {
            assert!(wins(&position, mv), "{mv} in {position:?}");
        } else if position.moves().any(|mv| is_safe(&position, mv)) {
            assert!(is_safe(&position, mv), "{mv} in {position:?}");
        }
    }
    assert!(choices(&after("Sa1 Sb1 Sc2 Sa2")).contains(' '), "it is random otherwise");
}

#[test]
fn a_finished_game_has_no_move() {
    let threefold = format!("La1 Lc3 {}", "a1-a2 c3-c2 a2-a1 c2-c3 ".repeat(2));
    for moves in ["La1 Sa2 Lb1 Sb2 Mc1", &threefold] {
        let result = Scripted::new().choose(&after(moves), &mut Thinking::default());
        assert!(matches!(result, Err(Error::GameOver)), "{moves}");
    }
}
