//! The scores that follow a position in an `.obf` file.

use nply::{TextError, plain_text};

use crate::Square;

/// The best score in the note of an `.obf` line, such as `G8:+18; H1:+12;`, or `None` if it has none.
///
/// An item is a move and its final margin, or a margin alone. The filler
/// `--:-127` and words are skipped. A move with something else than a margin is an error.
pub fn best_obf_score(note: &str) -> Result<Option<i32>, TextError> {
    let note = plain_text(note);
    let mut best = None;
    for item in note.split(';') {
        let item = item.split(['%', '#']).next().unwrap_or_default().trim().trim_matches([',', '"']);
        best = best.max(margin(item));
        // Each colon stands between a move and its margin, whatever separates the items.
        let parts: Vec<&str> = item.split(':').collect();
        for pair in parts.windows(2) {
            let (Some(mv), score) = (words(pair[0]).next_back(), words(pair[1]).next().unwrap_or_default()) else {
                continue;
            };
            let is_pass = ["pa", "ps", "pass", "--"].iter().any(|pass| pass.eq_ignore_ascii_case(mv));
            best = best.max(match margin(score) {
                None if Square::parse(mv).is_ok() => {
                    return Err(TextError::new(format!(
                        "the score of {mv} is `{score}`, not a margin from -64 to +64"
                    )));
                }
                margin => margin.filter(|_| is_pass || Square::parse(mv).is_ok()),
            });
        }
    }
    Ok(best)
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

fn margin(text: &str) -> Option<i32> {
    let whole = text.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
    whole.map_or(text, |(whole, _)| whole).parse().ok().filter(|margin| (-64..=64).contains(margin))
}
