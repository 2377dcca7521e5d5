//! GGF, the format of the GGS server and of the NBoard protocol: `(;KEY[value]...;)`.

use nply::record::{Record, from_first_properties};
use nply::{Game, History, Notation, Side, TextError};

use super::dialect::read_text;
use crate::{Move, Othello};

/// `history` as one GGF game, on one line.
pub fn ggf_text(history: &History<Othello>) -> String {
    let margin = history.outcome().and_then(|outcome| outcome.margin(Side::First));
    let result = margin.map_or("?".to_owned(), |margin| format!("{margin:+}.000"));
    let board = history.start().position_text().replace('X', "*");
    let mut text = format!("(;GM[Othello]PC[nply]PB[Black]PW[White]RE[{result}]TI[0]TY[8]BO[8 {board}]");
    for (position, &mv) in history.positions().iter().zip(history.moves()) {
        let mv = if mv == Move::Pass { "PA".to_owned() } else { mv.to_string().to_uppercase() };
        text += &format!("{}[{mv}]", ["B", "W"][position.turn().index()]);
    }
    text + ";)"
}

/// The first GGF game in `text`.
pub fn parse_ggf(text: &str) -> Result<History<Othello>, TextError> {
    let first = from_first_properties(text).and_then(|game| read_text(game).next());
    Ok(first.ok_or_else(|| TextError::new("a GGF game starts with `(;` and a property, such as GM[Othello]"))??.history)
}

/// The games in `text` as [`read_text`] gives them, or `None` if none of them is in GGF or SGF.
pub fn read_ggf(text: &str) -> Option<impl Iterator<Item = Result<Record<Othello>, TextError>> + use<>> {
    from_first_properties(text).map(|_| read_text(text.to_owned()))
}
