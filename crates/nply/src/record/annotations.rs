//! What an annotated PGN adds to the moves that were played: `(variations)`, `$1` and `!?`.

use crate::{History, Notation, TextError};

const MARKS: [char; 4] = ['(', '$', '!', '?'];

/// Plays the moves in `text` as they stand or, failing that, without their annotations.
pub(super) fn play_main_line<G: Notation>(history: &mut History<G>, text: &str) -> Result<(), TextError> {
    history.play_list(text).or_else(|error| {
        // Where the marks are part of the moves, leaving them out would hide a bad one.
        let is_annotated =
            text.contains(MARKS) && !history.position().moves().any(|mv| G::move_text(mv).contains(MARKS));
        if is_annotated { history.play_list(&without_judgements(&without_variations(text))) } else { Err(error) }
    })
}

/// A variation follows a move and a space. One that is never closed stays, to be reported as a bad move.
fn without_variations(text: &str) -> String {
    let text = text.trim_start();
    let (mut kept, mut from, mut depth) = (String::new(), 0, 0usize);
    for (at, bracket) in text.match_indices(['(', ')']) {
        match (bracket, depth) {
            ("(", 0) if text[..at].ends_with(|c: char| c.is_whitespace() || c == ')') => {
                kept.push_str(&text[from..at]);
                (from, depth) = (at, 1);
            }
            (_, 0) => {}
            ("(", _) => depth += 1,
            (_, 1) => (from, depth) = (at + 1, 0),
            _ => depth -= 1,
        }
    }
    kept + &text[from..]
}

/// Marks that stand alone stay: they may stand for a move that was not known.
fn without_judgements(text: &str) -> String {
    let is_glyph = |word: &str| word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    let words = text.split_whitespace().filter(|word| !is_glyph(word)).map(|word| {
        let mv = word.trim_end_matches(['!', '?']);
        if mv.ends_with(char::is_alphanumeric) { mv } else { word }
    });
    words.flat_map(|word| [word, " "]).collect()
}
