//! From the cells of a board to a position, for a game that reads only its own text.

use crate::{Notation, Side, TextError};

/// The position that has these `rows` of symbols, in the variant of `like` if it fits. `turn` is to move, unless the
/// cells decide that. The cells are written in each of the usual ways, before the `suffix`, until the game reads one.
pub(crate) fn position_of_cells<G: Notation>(
    like: &G,
    rows: &[Vec<&str>],
    turn: Side,
    suffix: &str,
) -> Result<G, TextError> {
    let own = like.position_text();
    let names = |side: Side| [G::side_name(side).to_lowercase(), ["X", "O"][side.index()].to_owned()];
    let is_side = |word: &str| Side::BOTH.into_iter().flat_map(names).any(|name| name.eq_ignore_ascii_case(word));
    // The other words after the cells name the variant.
    let (sides, variant): (Vec<&str>, Vec<&str>) = own.split(' ').skip(1).partition(|word| is_side(word));
    // The way that is most like the game's own comes first, since its error tells most.
    let mut ways = [("", "/"), (",", "/"), ("", " "), (" ", " ")];
    ways.sort_by_key(|(cells, _)| own.contains(',') != (*cells == ","));
    let [name, symbol] = names(turn);
    let mut turns = ["", &name, &symbol];
    turns.swap(0, sides.first().map_or(0, |side| 1 + usize::from(side.len() == 1)));
    let texts = ways.into_iter().flat_map(|(between_cells, between_rows)| {
        let cells = rows.iter().map(|row| row.join(between_cells)).collect::<Vec<_>>().join(between_rows);
        let head = [&[cells.as_str()], &variant[..]].concat().join(" ");
        turns.map(|turn| format!("{head} {turn}").trim_end().to_owned() + suffix)
    });
    let read = texts.map(|text| G::parse_position(&text));
    let best = read.min_by_key(|read| read.as_ref().map_or(2, |position| u8::from(position.turn() != turn)));
    best.unwrap_or_else(|| Err(TextError::new("it is no position")))
}
