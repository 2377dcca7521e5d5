//! The board of 6x6, against rules that look at one cell at a time.

use nply::check::Check;
use nply::record::Record;
use nply::training::Weights;
use nply::{History, Notation};
use nply_othello::formats;

use crate::*;

fn start() -> Othello {
    Othello::variant_start("6x6").unwrap()
}

fn random_game(seed: u64) -> History<Othello> {
    let (mut history, mut random) = (History::new(start()), Xoshiro256PlusPlus::seed_from_u64(seed));
    while let Some(mv) = history.position().moves().choose(&mut random) {
        history.play(mv).unwrap();
    }
    history
}

/// The cells after each move of `own`, in the order of their squares.
fn plain_children(cells: &[u8], own: u8) -> Vec<Vec<u8>> {
    let index = |x: i32, y: i32| ((0..6).contains(&x) && (0..6).contains(&y)).then(|| (6 * y + x) as usize);
    let child = |place: i32| {
        let mut after = cells.to_vec();
        for (across, down) in (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down))) {
            let ray = (1..6).map_while(|step| index(place % 6 + step * across, place / 6 + step * down));
            let ray: Vec<usize> = ray.take_while(|&cell| cells[cell] != b'-').collect();
            let run = ray.iter().position(|&cell| cells[cell] == own).unwrap_or(0);
            ray[..run].iter().for_each(|&cell| after[cell] = own);
        }
        let flips = after != cells;
        after[place as usize] = own;
        (cells[place as usize] == b'-' && flips).then_some(after)
    };
    (0..36).filter_map(child).collect()
}

#[test]
fn it_has_the_plain_rules() {
    let cells = |position: &Othello| position.position_text().as_bytes()[..36].to_vec();
    assert_eq!(start().position_text(), "--------------OX----XO-------------- X");
    for position in (0..100).flat_map(|seed| random_game(seed).positions().to_vec()) {
        let [own, other] = [position.turn(), !position.turn()].map(|side| b"XO"[side.index()]);
        let (before, mut expected) = (cells(&position), plain_children(&cells(&position), own));
        if expected.is_empty() && !plain_children(&before, other).is_empty() {
            expected.push(before.clone());
        }
        assert_eq!(Vec::from_iter(position.moves().map(|mv| cells(&position.play(mv)))), expected, "{position:?}");
        let count = |symbol| before.iter().filter(|&&cell| cell == symbol).count() as i32;
        let lead = count(own) - count(other);
        let margin = position.outcome().and_then(|outcome| outcome.margin(position.turn()));
        assert_eq!(margin, expected.is_empty().then(|| lead + lead.signum() * count(b'-')), "{position:?}");
    }
}

#[test]
fn it_passes_the_check() {
    Check::new(start()).notation().drawn().games(15).run().unwrap();
}

#[test]
fn its_endgames_have_the_textbook_value() {
    let mut engine = Engine::new().memory(1 << 20);
    for seed in 0..40 {
        if let Some(&position) = random_game(seed).positions().get(18 + seed as usize % 8) {
            assert_solves(&mut engine, position);
        }
    }
}

#[test]
fn it_has_weights_of_its_own() {
    let [large, small] = [&include_bytes!("../../othello.weights")[..], include_bytes!("../../othello-6x6.weights")]
        .map(|file| Weights::<Othello>::from_bytes(file).unwrap());
    assert_eq!(large.ensure_suits(&Othello::new()).ok(), Some(()));
    assert!(large.ensure_suits(&start()).is_err() && small.ensure_suits(&Othello::new()).is_err());
    let mut own = Othello::evaluator();
    for (position, weights) in [(random_game(1).positions()[9], small), (random_position(1, 40), large)] {
        assert_eq!(own.evaluate(&position), weights.evaluator().evaluate(&position));
    }
}

#[test]
fn its_games_read_back_from_ggf_and_name_their_variant() {
    let history = random_game(2);
    assert!(formats::ggf_text(&history).contains("TY[6]BO[6 "));
    assert_eq!(formats::parse_ggf(&formats::ggf_text(&history)).unwrap(), history);
    assert_eq!(formats::parse_ggf("(;GM[Othello]TY[6]B[c2];)").unwrap().start(), &start());
    let saved = |history| Record::new(history, ["", ""]).to_string();
    assert!(saved(history).contains("[Variant \"6x6\"]"));
    assert!(!saved(History::new(Othello::new())).contains("Variant"));
}

#[test]
fn the_rest_of_the_large_board_is_not_on_it() {
    assert_eq!(start().parse_move("g3").unwrap_err().to_string(), "g3 is not on the 6x6 board");
    // On the large board, g1 would flip f1.
    let edge = Othello::parse_position("----XO ------ ------ ------ ------ ------ X").unwrap();
    assert_eq!((edge.mobility(Side::First), edge.moves().collect::<Vec<_>>()), (0, vec![Move::Pass]));
}
