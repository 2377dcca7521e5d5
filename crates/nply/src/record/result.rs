//! The result that a file states, and whether the moves bear it out.

use crate::{Outcome, Side};

/// A result as PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stated {
    Unfinished,
    /// `1-0`, `0-1`, or `1/2-1/2` for nobody.
    Winner(Option<Side>),
    /// Each side's points, such as `34-30`.
    Points([u16; 2]),
}

pub(super) fn text(outcome: Option<Outcome>) -> &'static str {
    match outcome.map(Outcome::winner) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Side::First)) => "1-0",
        Some(Some(Side::Second)) => "0-1",
    }
}

impl Stated {
    pub(super) fn parse(word: &str) -> Option<Stated> {
        Some(match word {
            "*" => Stated::Unfinished,
            "1-0" => Stated::Winner(Some(Side::First)),
            "0-1" => Stated::Winner(Some(Side::Second)),
            "1/2-1/2" | "½-½" => Stated::Winner(None),
            _ => {
                let (first, second) = word.split_once('-')?;
                Stated::Points([first.parse().ok()?, second.parse().ok()?])
            }
        })
    }

    fn agrees_with(self, outcome: Outcome) -> bool {
        match self {
            Stated::Unfinished => true,
            Stated::Winner(winner) => winner == outcome.winner(),
            Stated::Points([first, second]) => {
                let lead = i32::from(first) - i32::from(second);
                outcome.margin(Side::First).is_none_or(|margin| margin == lead)
            }
        }
    }
}

/// A warning if the moves, which end in `outcome`, do not give the result written as `stated`.
pub(super) fn mismatch(stated: &str, outcome: Option<Outcome>) -> Option<String> {
    let found = match (Stated::parse(stated)?, outcome) {
        (Stated::Unfinished, _) => return None,
        (stated, Some(outcome)) if stated.agrees_with(outcome) => return None,
        (_, None) => "stop before the game is over".to_owned(),
        (_, Some(outcome)) => match outcome.margin(Side::First) {
            Some(margin) => format!("give a margin of {margin:+}"),
            None => format!("give {}", text(Some(outcome))),
        },
    };
    Some(format!("the result is given as {stated}, but the moves {found}"))
}
