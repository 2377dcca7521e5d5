//! Saved games whose moves are written with punctuation, or are digits.

use super::{Record, read, read_problems};
use crate::check::{Check, Rule};
use crate::{Game, History, Notation, Outcome, Side, TextError};

/// How a move is written, with `N` for its number.
const SPELLINGS: [&str; 8] = ["aN:bN", "(aN)", "aN!", "$N", "aN;b", "{N}", "#N", "N"];
const DIGITS: Spelled<7> = Spelled(0);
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
    const MOVE_WIDTH: Option<usize> = if SPELLING == 7 { Some(1) } else { None };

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

#[test]
fn variations_read_back_however_moves_are_spelled() {
    fn check<G: Notation<Move = u8> + std::fmt::Debug>(start: G) {
        let line = |moves: &[u8]| {
            let mut history = History::new(start.clone());
            moves.iter().for_each(|&mv| history.play(mv).unwrap());
            history
        };
        let mut record = Record::new(line(&[1, 2, 1]), ["", ""]);
        record.add_comment(&line(&[2]), "first");
        record.add_comment(&line(&[1, 1, 2]), "second");
        record.add_comment(&line(&[1, 1, 1, 2]), "third");
        record.set_resigned(Some(Side::Second));
        assert_eq!(read(&start, &record.to_string()).collect::<Vec<_>>(), [Ok(record)]);
    }
    check(Spelled::<1>(0));
    check(Spelled::<2>(0));
    check(DIGITS);
}

#[test]
fn a_score_after_digits_is_a_note_and_no_move() {
    for between in [" ", "\t", ",", ", ", ";"] {
        let text = "2 1\n1212 2\n121 -1\n12 0\n2121 12\n11 +2\n1 2 1".replacen(' ', between, 6);
        let problems = read_problems(&DIGITS, &text).map(|it| (it.history.unwrap().position().0, it.note));
        let expected = [(1, "1"), (4, "2"), (3, "-1"), (2, "0"), (4, "12"), (2, "+2"), (3, "")];
        assert_eq!(problems.collect::<Vec<_>>(), expected.map(|(plies, note)| (plies, note.to_owned())), "{text}");
    }
    let unscored = read_problems(&DIGITS, "1 2\n5/x;121\n5/x; 2");
    assert_eq!(unscored.map(|it| it.history.unwrap().position().0).collect::<Vec<_>>(), [2, 8, 5]);
}

#[test]
fn other_numbers_are_never_played_in_silence() {
    let games = |text: &str| {
        let found = read(&DIGITS, text).map(Result::unwrap);
        found.map(|record| (record.history.moves().len(), record.warning.is_some())).collect::<Vec<_>>()
    };
    assert_eq!(games("id,winner,moves\n12,1,1212\n21,2,22"), [(4, false), (2, false)]);
    assert_eq!(games("Game 1: 121\nGame 2: 22"), [(3, false), (2, false)]);
    assert_eq!(games("Round 12\n1212"), [(4, true)]);
    assert_eq!(games("1212 1"), [(5, false)]);
    for (text, cause) in [("22 -1", "a score"), ("12,1,1212", "columns"), ("1212\n2121", "or be the next")] {
        let found: Vec<_> = read(&DIGITS, text).collect();
        assert!(matches!(&found[..], [Err(error)] if error.to_string().contains(cause)), "{found:?}");
    }
}
