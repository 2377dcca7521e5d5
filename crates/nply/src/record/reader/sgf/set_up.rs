//! Where a game of SGF begins: its size, the swap rule, its stones and the side to move.

use crate::board::cells::position_of_cells;
use crate::notation::tags::Tags;
use crate::record::reader::header;
use crate::{Notation, Side, TextError, variant_of_size};

/// What the main line says before the first move, besides its tags.
#[derive(Default)]
pub(super) struct SetUp<'a> {
    /// Lists of points, each with the symbol to put there.
    pub(super) stones: Vec<(&'a str, &'static str)>,
    /// By `PL`, and by the first move.
    pub(super) turn: Option<Side>,
    pub(super) opener: Option<Side>,
    pub(super) has_swap: bool,
}

impl SetUp<'_> {
    /// Says in the tags `Variant` and `Position` where the game begins.
    pub(super) fn apply<G: Notation>(&self, usual: &G, tags: &mut Tags) -> Result<(), TextError> {
        G::translate_tags(tags)?;
        ensure_this_game::<G>(tags.remove("GM"))?;
        let size = tags.remove("SZ").map(|size| parse_size(&size)).transpose()?;
        let mut start = match (header::variant(usual, tags)?, size) {
            (Some(named), _) => named,
            (None, Some(size)) => of_size(usual, size)?,
            (None, None) => usual.clone(),
        };
        if self.has_swap {
            start = G::variant_start(&format!("{}-swap", start.variant_name())).unwrap_or(start);
        }
        if start.variant_name() != usual.variant_name() {
            tags.set("Variant", start.variant_name());
        }
        if self.stones.is_empty() && (tags.get("Position").is_some() || self.turn.is_none_or(|it| it == start.turn())) {
            return Ok(());
        }
        let turn = self.turn.or(self.opener).unwrap_or(Side::First);
        let size = size.or(size_of(&start));
        let size = size.ok_or_else(|| TextError::new("stones are set up, but no SZ gives the size"))?;
        let position = position_of_cells(&start, &self.rows(size)?, turn, "");
        let position = position.map_err(|reason| TextError::new(format!("the stones that are set up: {reason}")))?;
        let is_stated = self.turn.or(self.opener).is_some();
        if (position.turn() != turn && is_stated) || (self.stones.is_empty() && position.outcome().is_some()) {
            let name = G::side_name(turn);
            return Err(TextError::new(format!("{name} is given the move, but cannot have it with these stones")));
        }
        tags.set("Position", &position.position_text());
        Ok(())
    }

    fn rows(&self, [columns, rows]: [usize; 2]) -> Result<Vec<Vec<&'static str>>, TextError> {
        let mut cells = vec![vec!["."; columns]; rows];
        for (text, symbol) in
            self.stones.iter().flat_map(|(list, it)| list.split_whitespace().map(move |text| (text, it)))
        {
            let (first, last) = text.split_once(':').unwrap_or((text, text));
            let corners = point(first).zip(point(last));
            let corners = corners.filter(|(a, b)| a.0 <= b.0 && a.1 <= b.1 && b.0 < columns && b.1 < rows);
            let (a, b) =
                corners.ok_or_else(|| TextError::new(format!("the stone `{text:.24}` is not on the board")))?;
            cells[a.1..=b.1].iter_mut().for_each(|row| row[a.0..=b.0].fill(symbol));
        }
        Ok(cells)
    }
}

/// The column and row of a point that is written `fe` or `f5`.
pub(super) fn point(text: &str) -> Option<(usize, usize)> {
    let letter = |byte: u8| byte.is_ascii_alphabetic().then(|| usize::from(byte.to_ascii_lowercase() - b'a'));
    let column = letter(*text.as_bytes().first()?)?;
    let lettered = Some(text).filter(|text| text.len() == 2).and_then(|text| letter(text.as_bytes()[1]));
    Some((column, lettered.or_else(|| text[1..].parse::<usize>().ok()?.checked_sub(1))?))
}

fn ensure_this_game<G: Notation>(stated: Option<String>) -> Result<(), TextError> {
    let Some(game) = stated.filter(|game| !game.is_empty()) else { return Ok(()) };
    let other = match game.parse::<u32>() {
        Ok(number) if G::SGF_GAME.is_some_and(|own| own != number) => format!("SGF's type {number}"),
        Err(_) if !game.eq_ignore_ascii_case(G::game_name()) => game,
        _ => return Ok(()),
    };
    Err(TextError::new(format!("it is a game of {other:.24}, not of {}", G::game_name())))
}

/// The columns and rows in `11` or `7:6`.
fn parse_size(text: &str) -> Result<[usize; 2], TextError> {
    let (columns, rows) = text.split_once(':').unwrap_or((text, text));
    match [columns, rows].map(|length| length.trim().parse()) {
        [Ok(columns @ 1..=26), Ok(rows @ 1..=26)] => Ok([columns, rows]),
        _ => Err(TextError::new(format!("SZ[{text:.24}] is not a size from 1 to 26"))),
    }
}

/// The columns and rows, if the position is written as rows of single cells, or as one run that fills a square.
fn size_of<G: Notation>(position: &G) -> Option<[usize; 2]> {
    let text = position.position_text();
    let cells = text.split(' ').next().filter(|cells| cells.trim_matches(['X', 'O', '.', '-', '/']).is_empty())?;
    match cells.split_once('/') {
        Some((row, _)) => Some([row.len(), cells.split('/').count()]),
        None => Some([cells.len().isqrt(); 2]).filter(|[side, _]| side * side == cells.len()),
    }
}

fn of_size<G: Notation>(usual: &G, size @ [columns, rows]: [usize; 2]) -> Result<G, TextError> {
    let unsupported = format!("a {columns}x{rows} board is not supported");
    let start = match variant_of_size(usual.variant_name(), columns, rows) {
        Some(name) => G::variant_start(&name).map_err(|reason| TextError::new(format!("{unsupported}: {reason}")))?,
        None => usual.clone(),
    };
    if size_of(&start).is_none_or(|own| own == size) { Ok(start) } else { Err(TextError::new(unsupported)) }
}
