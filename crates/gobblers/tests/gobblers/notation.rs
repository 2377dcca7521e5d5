//! Moves and positions as text.

use nply::{History, Notation};
use nply_gobblers::Gobblers;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{after, board};

#[test]
fn a_position_lists_each_stack_from_the_bottom() {
    let text = "SmL,.,./.,.,./.,.,l first";
    assert_eq!(after("Sa1 Ma1 La1 Lc3").position().position_text(), text);
    assert_eq!(board(" SmL, ., . / -,-,- / .,.,l\tFIRST\n"), board(text));
}

#[test]
fn move_lists_are_read_in_every_form() {
    let expected = after("La1 Sc3 a1-b2");
    for list in ["la1 sC3 A1B2", "La1,Sc3, a1b2", "1. L1a S3c 2. 1a-2b", "Ｌａ１、Ｓｃ３　ａ１－ｂ２", "La1 Sc3 a1–b2"]
    {
        assert_eq!(after(list), expected, "{list}");
    }
}

#[test]
fn a_bad_move_gets_its_reason() {
    for (text, reason) in [
        ("Lc1", "First has no Large left in reserve"),
        ("Sb2", "a Small cannot cover the Medium on b2"),
        ("Mb2", "a Medium cannot cover the Medium on b2"),
        ("a1-a3", "a Large cannot cover the Large on a3"),
        ("c1-c2", "c1 is empty"),
        ("b2-c2", "the top piece on b2 is not First's"),
        ("a1-a1", "another square"),
        ("Sz9", "z9 is off the board"),
        ("a1-d4", "d4 is off the board"),
        ("b2", "such as Lb2"),
        ("Xb2", "such as Lb2"),
        ("a1-b2c", "such as Lb2"),
    ] {
        let error = after("La1 Mb2 La3 Sc3").play_text(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_bad_position_gets_its_reason() {
    for (text, reason) in [
        ("", "three rows of three cells"),
        ("La1 Lb2", "three rows of three cells"),
        (".,.,./.,.,. first", "three rows of three cells"),
        (".,.,./.,.,./.,.,.", "the side to move"),
        (".,.,./.,X,./.,.,. second", "cell b2 has `X`"),
        (".,,./.,.,./.,.,. first", "cell b1 is missing"),
        ("Ls,.,./.,.,./.,.,. first", "cell a1 has a Small on a Large"),
        ("Mm,.,./.,.,./.,.,. first", "cell a1 has a Medium on a Medium"),
        ("L,L,./L,s,./.,.,. first", "First has 3 Large pieces"),
        (".,.,./.,.,./.,.,. second", "First starts"),
        ("L,L,./.,.,./.,.,. second", "First starts"),
        ("l,.,./.,.,./.,.,. first", "First starts"),
    ] {
        let error = Gobblers::parse_position(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_read_back(text in "((\\.|[sS]?[mM]?[lL]?|é),){2}[SmL.](/([.smlSML],){2}\\.){2} first") {
        if let Ok(position) = Gobblers::parse_position(&text) {
            prop_assert_eq!(board(&position.position_text()), position);
        }
        prop_assert!(History::new(Gobblers::new()).play_list(&text).is_err());
    }
}
