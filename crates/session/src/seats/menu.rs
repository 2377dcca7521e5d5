//! The seats and opponents that a menu offers.

use serde::Serialize;

use super::spec::{GRACIOUS, LEVELS, level_spec};

/// A label, what it means, and whether each side is a human's.
pub const SEATS: [(&str, &str, [bool; 2]); 4] = [
    ("first", "You move first, against the computer", [true, false]),
    ("second", "The computer moves first", [false, true]),
    ("two players", "Two people share the keyboard", [true, true]),
    ("watch", "The computer plays itself", [false, false]),
];

#[derive(Clone, Debug, Serialize)]
pub struct Opponent {
    /// As the command line writes it.
    pub player: String,
    pub label: String,
    pub meaning: &'static str,
}

/// The levels, and then the gracious player.
pub fn opponents() -> Vec<Opponent> {
    let level = |level: u32| {
        let meaning = match level {
            ..=2 => "For a first game: it makes plenty of mistakes",
            3..=4 => "Easy: it looks a little way ahead",
            5..=6 => "A fair fight",
            7..=8 => "Strong: it rarely slips",
            _ => "As well as it can play in a few seconds a move",
        };
        Opponent { player: level_spec(level), label: level.to_string(), meaning }
    };
    LEVELS.map(level).chain([Opponent::named(GRACIOUS)]).collect()
}

impl Opponent {
    pub fn named((name, meaning): (&str, &'static str)) -> Opponent {
        Opponent { player: name.to_owned(), label: name.to_owned(), meaning }
    }
}
