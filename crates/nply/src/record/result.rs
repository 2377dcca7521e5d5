//! The result that a file states, and whether the moves bear it out.

use std::cmp::Ordering;

use super::game_record::Record;
use crate::{History, Notation, Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stated {
    Unfinished,
    /// `1-0`, `0-1`, or `1/2-1/2` for nobody.
    Winner(Option<Side>),
    /// `0-0`: a forfeit by both.
    BothLost,
    /// Each side's points, such as `34-30`.
    Points([u16; 2]),
    /// How far the first side ended ahead.
    Margin(f64),
}

pub(super) fn text(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or(Stated::Unfinished, |outcome| Stated::Winner(outcome.winner())).text()
}

impl Stated {
    /// A result as PGN writes it.
    pub(super) fn parse(word: &str) -> Option<Stated> {
        Some(match word {
            "*" => Stated::Unfinished,
            "1-0" => Stated::Winner(Some(Side::First)),
            "0-1" => Stated::Winner(Some(Side::Second)),
            "0-0" => Stated::BothLost,
            "0.5-0.5" | "1/2-1/2" | "½-½" => Stated::Winner(None),
            _ => {
                let (first, second) = word.split_once('-')?;
                Stated::Points([first.parse().ok()?, second.parse().ok()?])
            }
        })
    }

    /// A result as GGF and SGF write it (`-4.00:t`, `W+4`, `B+Resign`), and why the game ended early if it did.
    pub(super) fn parse_property(value: &str) -> Option<(Stated, Option<&'static str>)> {
        let value = value.to_ascii_lowercase();
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        let (stated, cause) = match value.split_once('+') {
            Some((side @ ("b" | "w"), rest)) => {
                let (sign, side) = if side == "b" { (1.0, Side::First) } else { (-1.0, Side::Second) };
                (number(rest).map_or(Stated::Winner(Some(side)), |lead| Stated::Margin(sign * lead)), rest)
            }
            _ if value == "draw" => (Stated::Winner(None), ""),
            _ => {
                let (margin, cause) = value.split_once(':').unwrap_or((&value, ""));
                (number(margin).map(Stated::Margin).or_else(|| Stated::parse(margin))?, cause)
            }
        };
        let causes = [('r', "resignation"), ('t', "time forfeit"), ('f', "forfeit"), ('s', "agreement")];
        Some((stated, causes.into_iter().find(|&(letter, _)| cause.starts_with(letter)).map(|(_, cause)| cause)))
    }

    /// Who won, as a saved game writes it.
    pub(super) fn text(self) -> &'static str {
        let lead = match self {
            Stated::Unfinished => return "*",
            Stated::BothLost => return "0-0",
            Stated::Winner(winner) => winner.map_or(Ordering::Equal, |side| (!side).index().cmp(&side.index())),
            Stated::Points([first, second]) => first.cmp(&second),
            Stated::Margin(margin) => margin.partial_cmp(&0.0).unwrap_or(Ordering::Equal),
        };
        match lead {
            Ordering::Greater => "1-0",
            Ordering::Equal => "1/2-1/2",
            Ordering::Less => "0-1",
        }
    }

    /// A warning if the moves of `game` do not give this result, which the file has as `written`.
    pub(super) fn mismatch<G: Notation>(self, written: &str, game: &History<G>) -> Option<String> {
        let outcome = game.outcome();
        let margin = outcome.and_then(|outcome| outcome.margin(Side::First));
        let agrees = match (self, margin) {
            (Stated::Unfinished | Stated::BothLost, _) => true,
            // A side resigned, or both agreed to a draw. Only a score needs the game played out.
            _ if game.position().outcome().is_none() && (matches!(self, Stated::Winner(_)) || !G::HAS_MARGIN) => true,
            _ if self.text() != text(outcome) => false,
            (Stated::Points(points @ [first, second]), Some(margin)) => {
                i32::from(first) - i32::from(second) == margin || are_pieces(points, &game.position().position_text())
            }
            (Stated::Margin(stated), Some(margin)) => stated == f64::from(margin),
            _ => true,
        };
        let found = match (self, margin) {
            _ if agrees => return None,
            _ if outcome.is_none() => "stop before the game is over".to_owned(),
            (Stated::Margin(_), Some(margin)) => format!("give {margin:+}"),
            (_, Some(margin)) => format!("give a margin of {margin:+}"),
            (_, None) => format!("give {}", text(outcome)),
        };
        Some(match self {
            Stated::Margin(margin) => {
                format!("{}'s margin is given as {margin:+}, but the moves {found}", Side::BOTH.map(G::side_name)[0])
            }
            _ => format!("the result is given as {written}, but the moves {found}"),
        })
    }
}

/// Whether `points` count the pieces in the text of a position. Some sites score so, whatever the rules add.
fn are_pieces(points: [u16; 2], position: &str) -> bool {
    let cells = position.split(' ').next().unwrap_or_default();
    let count = |piece: char| cells.matches(piece).count();
    let [first, second] = points.map(usize::from);
    let mut pieces = cells.chars().filter(|piece| piece.is_alphabetic());
    pieces.clone().count() == first + second && pieces.all(|piece| [first, second].contains(&count(piece)))
}

impl<G: Notation> Record<G> {
    /// Why the game has a result that its moves do not give: `resignation`, `agreement`, `time forfeit`,
    /// `forfeit`, `double forfeit`, or `stated` where the file has no moves or gives another cause.
    #[doc(hidden)]
    pub fn early_end(&self) -> Option<&'static str> {
        if self.tag("Result").and_then(Stated::parse) == Some(Stated::BothLost) {
            return Some("double forfeit");
        }
        let result = self.result().filter(|_| self.history.outcome().is_none())?;
        let cause = self.tag("Termination").unwrap_or_default().to_lowercase();
        Some(match result.winner() {
            Some(_) if self.resigned().is_some() => "resignation",
            Some(_) if cause.contains("time") => "time forfeit",
            Some(_) if cause.contains("forfeit") => "forfeit",
            _ if self.history.moves().is_empty() || !["", "normal", "agreement"].contains(&cause.as_str()) => "stated",
            Some(_) => "resignation",
            None => "agreement",
        })
    }
}
