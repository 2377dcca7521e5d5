//! The result that a game's tags and its last word state.

use crate::notation::tags::Tags;
use crate::record::result::{self, Stated};
use crate::{History, Notation, Outcome, Side, plain_text};

/// Leaves in the tags what the moves do not tell about the result, and returns a warning if they contradict it.
pub(super) fn settle<G: Notation>(
    game: &History<G>,
    tags: &mut Tags,
    closing: Option<&str>,
    resigned: &mut Option<Side>,
) -> Option<String> {
    let margin = game.outcome().and_then(|outcome| outcome.margin(Side::First));
    if margin.is_some() && tags.get("Margin").and_then(|stated| stated.parse().ok()) == margin {
        tags.remove("Margin");
    }
    let tagged = tags.remove("Result").filter(|text| !["", "?", "*"].contains(&text.as_str()));
    let written = tagged.as_deref().or(closing).unwrap_or_default();
    let known = |text: &str| Stated::parse(&plain_text(text).replace(' ', ""));
    if !written.is_empty() && known(written).is_none_or(|stated| stated.text() != written) {
        tags.add("Score", written);
    }
    let closed = closing.and_then(known).filter(|&stated| stated != Stated::Unfinished);
    let mut stated = known(written).or(closed);
    if let Some((property, cause)) = tags.get("RE").and_then(Stated::parse_property) {
        stated = Some(property);
        cause.filter(|_| tags.get("Termination").is_none()).into_iter().for_each(|it| tags.add("Termination", it));
    }
    let stated = stated.filter(|&stated| stated != Stated::Unfinished)?;
    let cause = tags.get("Termination").unwrap_or_default().to_lowercase();
    if cause.contains("resign") && game.outcome().is_none() {
        let lost = Side::BOTH.into_iter().find(|&side| Stated::Winner(Some(!side)).text() == stated.text());
        *resigned = resigned.or(lost);
    }
    if stated.text() != result::text(resigned.map(|side| Outcome::win(!side)).or(game.outcome())) {
        tags.add("Result", stated.text());
    }

    if let Some(closed) = closed.filter(|closed| closed.text() != stated.text()) {
        return Some(format!("the result is given as {}, but the moves close with {}", stated.text(), closed.text()));
    }
    let is_early = ["resign", "time", "forfeit", "agree"].iter().any(|word| cause.contains(word));
    // Komi shifts the result.
    let is_explained = is_early || resigned.is_some() || tags.get("KM").is_some();
    stated.mismatch(tags.get("RE").unwrap_or(written), game).filter(|_| !is_explained)
}
