//! The other kinds of draughts that PDN holds, so that their games are refused by name.

use nply::TextError;

/// By PDN's `GameType`.
const KINDS: [(u32, &str); 13] = [
    (20, "international draughts"),
    (22, "Italian draughts"),
    (23, "pool checkers"),
    (24, "Spanish draughts"),
    (25, "Russian draughts"),
    (26, "Brazilian draughts"),
    (27, "Canadian draughts"),
    (28, "Portuguese draughts"),
    (29, "Czech draughts"),
    (30, "Turkish draughts"),
    (31, "Thai draughts"),
    (40, "Frisian draughts"),
    (41, "Spantsiretti draughts"),
];

// Many files have no `GameType`, and show their kind only by their squares.
pub(crate) const LARGER_BOARD: &str = "; international draughts, on 10x10, is not supported";
pub(crate) const LETTERED: &str = "; squares with letters, as in Russian or Czech draughts, are not supported";
pub(crate) const WHITE_FIRST: &str =
    "Black moves first; international and Italian draughts, where White does, are not supported";

/// Details may follow the number, as in `20,W,10,10,N2,0`.
pub(crate) fn ensure_english(game_type: &str) -> Result<(), TextError> {
    let number = game_type.split(',').next().and_then(|number| number.trim().parse().ok());
    match KINDS.iter().find(|(kind, _)| Some(*kind) == number) {
        Some((kind, name)) => {
            Err(TextError::new(format!("its GameType is {kind}, {name}, and that of checkers is 21")))
        }
        None => Ok(()),
    }
}
