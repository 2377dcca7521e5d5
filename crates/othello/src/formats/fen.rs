//! Edax's FEN, which its PGN uses for a starting position.

use nply::TextError;

/// The board string for a FEN: rows from the eighth with `/` between them, `p`
/// for Black, `P` for White and digits for empty squares, then `b` or `w`.
pub(crate) fn board_string(fen: &str) -> Result<String, TextError> {
    let mut fields = fen.split_whitespace();
    let rows: Vec<String> = fields.next().unwrap_or_default().rsplit('/').map(cells).collect::<Result<_, _>>()?;
    if rows.len() != 8 || rows.iter().any(|row| row.len() != 8) {
        return Err(TextError::new("a FEN has eight rows of eight squares; other boards are not supported"));
    }
    match fields.next() {
        Some("b" | "B") => Ok(rows.concat() + " X"),
        Some("w" | "W") => Ok(rows.concat() + " O"),
        _ => Err(TextError::new("the side to move, b or w, is missing after the rows of the FEN")),
    }
}

fn cells(row: &str) -> Result<String, TextError> {
    let run = |symbol: char| match symbol {
        'p' => Ok("X"),
        'P' => Ok("O"),
        '1'..='8' => Ok(&"--------"[..symbol as usize - '0' as usize]),
        _ => Err(TextError::new(format!("a FEN is made of p, P and the digits 1 to 8, but this has `{symbol}`"))),
    };
    row.chars().map(run).collect()
}
