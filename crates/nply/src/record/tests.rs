//! Saved games whose moves are written with punctuation.

use super::{Record, read};
use crate::check::{Check, Rule};
use crate::{Game, History, Notation, Outcome, Side, TextError};

/// How a move is written, with `N` for its number.
const SPELLINGS: [&str; 7] = ["aN:bN", "(aN)", "aN!", "$N", "aN;b", "{N}", "#N"];
const PLIES: u8 = 40;

/// The plies played, each a choice of two moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Spelled<const SPELLING: usize>(u8);

impl<const SPELLING: usize> Game for Spelled<SPELLING> {
    type Move = u8;

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.0 % 2)]
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        (1..=2).filter(|_| self.0 < PLIES)
    }

    fn play(&self, _: u8) -> Self {
        Spelled(self.0 + 1)
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 >= PLIES).then_some(Outcome::DRAW)
    }
}

impl<const SPELLING: usize> Notation for Spelled<SPELLING> {
    const NAME: &'static str = "spelled";

    fn move_text(mv: u8) -> String {
        SPELLINGS[SPELLING].replace('N', &mv.to_string())
    }

    fn position_text(&self) -> String {
        format!("{}/x", self.0)
    }

    fn parse_position(text: &str) -> Result<Self, TextError> {
        text.strip_suffix("/x").and_then(|plies| plies.parse().ok()).map(Spelled).ok_or(TextError::new("no position"))
    }
}

fn assert_reads_back_unless_damaged<G: Notation<Move = u8> + std::fmt::Debug>(start: G) {
    let mut history = History::new(start.clone());
    (0..PLIES).for_each(|ply| history.play(1 + ply % 2).unwrap());
    let record = Record::new(history, ["Ann", "Bob"]);
    let saved = record.to_string();
    assert_eq!(read(&start, &saved).collect::<Vec<_>>(), [Ok(record)]);
    let damaged = saved.replacen(&G::move_text(2), &G::move_text(3), 1);
    assert!(read(&start, &damaged).next().unwrap().unwrap_err().to_string().starts_with("move 2 "), "{damaged}");
}

#[test]
fn marks_in_a_move_are_no_label_and_no_annotation() {
    assert_reads_back_unless_damaged(Spelled::<0>(0));
    assert_reads_back_unless_damaged(Spelled::<1>(0));
    assert_reads_back_unless_damaged(Spelled::<2>(0));
    assert_reads_back_unless_damaged(Spelled::<3>(0));
}

#[test]
fn a_move_that_a_file_cannot_hold_fails_the_check() {
    fn broken_rule<G: Notation>(start: G) -> Rule {
        Check::new(start).notation().run().unwrap_err().rule
    }
    let rules = [broken_rule(Spelled::<4>(0)), broken_rule(Spelled::<5>(0)), broken_rule(Spelled::<6>(0))];
    assert_eq!(rules, [Rule::MoveText; 3]);
}
