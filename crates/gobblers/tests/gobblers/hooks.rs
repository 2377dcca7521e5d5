//! The speed hooks against plain search.

use nply::check::Check;
use nply::{Analysis, Evaluator, Game, Notation, Query, Textbook, Value};
use nply_gobblers::Gobblers;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{board, random_positions};

/// Every move uncovers a line of the opponent's.
const ZUGZWANG: &str = "s,.,Sm/sL,Ml,SMl/.,.,mL first";
/// No move wins at once, but one leaves the opponent in zugzwang.
const WINS_IN_TWO: [&str; 3] =
    ["Ml,S,smL/sM,Sl,./m,L,. first", ".,.,smL/L,sMl,S/m,S,Ml first", "smL,mL,Sl/.,sMl,./.,.,SM first"];

/// Sees every win and loss within three plies, which is as far as the hooks claim to, and calls all else even.
fn plain_search(position: &Gobblers) -> Analysis<Gobblers> {
    Textbook::alphabeta().evaluator(Evaluator::none()).search(position, &Query::new().depth(3).all_moves(true)).unwrap()
}

fn assert_hooks_hold(position: &Gobblers) {
    let plain = plain_search(position);
    let value = plain.score.value();
    for threshold in (1..6).flat_map(|plies| [Value::win_in(plies), Value::loss_in(plies)]) {
        let bounds = position.bounds(threshold);
        assert!(bounds.lower <= value && value <= bounds.upper, "{value} is not within {bounds:?} in {position:?}");
        assert!(bounds.lower == bounds.upper || value.plies() != Some(1) || value < threshold, "{position:?}");
    }
    for left_out in plain.moves.iter().filter(|scored| !position.candidate_moves().any(|mv| mv == scored.mv)) {
        assert!(left_out.score.value() < value, "{left_out:?} is left out in {position:?}");
    }
}

/// Boards on which most pieces are stacked, so that lifting one often uncovers a line.
fn crowded_boards(count: usize) -> impl Iterator<Item = Gobblers> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let boards = std::iter::repeat_with(move || {
        let mut cells = [const { String::new() }; 9];
        for letters in ["SSss", "MMmm", "LLll"] {
            let squares: Vec<usize> = [0, 1, 2, 3, 4, 5, 6, 7, 8].sample(&mut random, 4).copied().collect();
            for (letter, square) in letters.chars().zip(squares).filter(|_| random.random_ratio(9, 10)) {
                cells[square].push(letter);
            }
        }
        let cells = cells.map(|cell| if cell.is_empty() { ".".to_owned() } else { cell });
        let rows: Vec<String> = cells.chunks(3).map(|row| row.join(",")).collect();
        Gobblers::parse_position(&format!("{} second", rows.join("/")))
    });
    boards.flatten().filter(|position| position.outcome().is_none()).take(count)
}

#[test]
fn the_hooks_hold_in_random_games_and_on_crowded_boards() {
    let played = random_positions(15).filter(|position| position.outcome().is_none());
    played.chain(crowded_boards(1000)).for_each(|position| assert_hooks_hold(&position));
}

#[test]
fn the_hooks_hold_in_and_before_zugzwang() {
    for (text, expected) in WINS_IN_TWO.map(|text| (text, "win in 2")).into_iter().chain([(ZUGZWANG, "loss in 1")]) {
        let position = board(text);
        assert_eq!(plain_search(&position).score.to_string(), expected, "{text}");
        let children = position.moves().map(|mv| position.play(mv)).filter(|child| child.outcome().is_none());
        children.chain([position]).for_each(|position| assert_hooks_hold(&position));
    }
}

#[test]
fn it_passes_the_check() {
    Check::new(Gobblers::new()).notation().drawn().games(10).run().unwrap();
    Check::new(board(WINS_IN_TWO[0])).games(3).run().unwrap();
}
