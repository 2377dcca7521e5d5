//! Moves and positions as PDN writes them.

use nply::record::Tags;
use nply::{Game, Notation, Side, TextError};

use crate::bitboard::{BACK_ROWS, Squares, between, each, number};
use crate::other_kinds::{self, LARGER_BOARD};
use crate::{Checkers, Move};

/// By [`Side::index`].
const LETTERS: [char; 2] = ['B', 'W'];

impl Notation for Checkers {
    const NAME: &'static str = "checkers";
    const STANDARD_MOVE_NUMBERS: bool = true;
    const PGN_TAGS: &'static [(&'static str, &'static str)] = &[("GameType", "21")];

    /// Reads `11-15` and `2x9x18`, and `2x18` where only one capture fits.
    fn parse_move(&self, text: &str) -> Result<Move, TextError> {
        let Some(stops) = stops(text) else {
            let lettered = if text.starts_with(|c| matches!(c, 'a'..='h')) { other_kinds::LETTERED } else { "" };
            return Err(TextError::new(format!(
                "a move is the numbers of its squares, such as 11-15 or 2x9x18{lettered}"
            )));
        };
        let list = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        let (fitting, legal) = (self.moves_through(&stops), || list(&self.moves().collect::<Vec<_>>()));
        let reason = match (fitting.iter().find(|mv| mv.squares().eq(stops.iter().copied())), &fitting[..]) {
            (Some(&mv), _) => return Ok(mv),
            // A king that jumps in a circle takes the same pieces either way round.
            (None, [mv, others @ ..]) if others.iter().all(|other| other.effect() == mv.effect()) => return Ok(*mv),
            (None, [_, ..]) => format!("it could be any of {}", list(&fitting)),
            _ if stops.iter().any(|square| (33..=50).contains(square)) => {
                format!("the squares end at 32{LARGER_BOARD}")
            }
            _ if *self == Checkers::new() && stops[0] > 20 => other_kinds::WHITE_FIRST.to_owned(),
            _ if self.jumpers() != 0 => format!("a capture must be made in full: {}", legal()),
            _ => format!("not a legal move here; the legal moves are {}", legal()),
        };
        Err(TextError::new(reason))
    }

    fn moves_written_as(&self, text: &str) -> Vec<Move> {
        stops(text).map(|stops| self.moves_through(&stops)).unwrap_or_default()
    }

    fn translate_tags(tags: &mut Tags) -> Result<(), TextError> {
        tags.get("GameType").map_or(Ok(()), other_kinds::ensure_english)
    }

    /// A FEN: the side to move, then White's pieces and Black's, as in `B:W21,K22:B1,2`.
    fn position_text(&self) -> String {
        let piece = |at: Squares| format!("{}{}", if at & self.kings != 0 { "K" } else { "" }, number(at));
        let [black, white] = self.pieces.map(|pieces| each(pieces).map(piece).collect::<Vec<_>>().join(","));
        format!("{}:W{white}:B{black}", LETTERS[self.turn.index()])
    }

    fn parse_position(text: &str) -> Result<Checkers, TextError> {
        Checkers::parse_with_counter(text).map(|(position, _)| position)
    }

    fn text_with_counter(&self, plies: u32) -> String {
        format!("{}:H{plies}", self.position_text())
    }

    /// `:H12:F30` may follow: the plies with no progress, and the move's number, which no rule needs.
    fn parse_with_counter(text: &str) -> Result<(Checkers, u32), TextError> {
        let error =
            || TextError::new("a position is a FEN: the side to move and each side's squares, as in B:W21,K22:B1,2");
        let text: String = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let (text, _) = last_number(text.trim_matches(['.', '"']), ":F")?;
        let (text, plies) = last_number(text, ":H")?;
        let fields: Option<Vec<(Side, &str)>> = text.split(':').map(field).collect();
        let Some(&[(turn, ""), one, another]) = fields.as_deref().filter(|it| it.len() == 3 && it[1].0 != it[2].0)
        else {
            return Err(error());
        };
        let mut position = Checkers { pieces: [0; 2], kings: 0, turn };
        for (side, list) in [one, another] {
            for item in list.split(',').filter(|item| !item.is_empty()) {
                position.set_up(side, item)?;
            }
        }
        if position.other() == 0 {
            return Err(TextError::new(format!("{} has moved last, but has no piece", Checkers::side_name(!turn))));
        }
        Ok((position, plies))
    }

    fn rules_text(&self) -> String {
        "Black and White take turns, Black first, on the dark squares. A man steps one square diagonally \
         forward. On the far row it is crowned a king, which may also step backward.\n\
         You capture by jumping diagonally over a piece of the other side to the free square behind it; a man \
         jumps only forward. If you can jump you must, and you go on jumping for as long as that piece can.\n\
         You lose when you have no piece left, or none that can move. It is a draw when a position comes up \
         for the third time, or after 40 moves each with no capture and no move of a man."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        let loser = Checkers::side_name(self.turn);
        if self.own() == 0 { format!("{loser} has no piece left.") } else { format!("{loser}'s pieces cannot move.") }
    }

    fn side_name(side: Side) -> &'static str {
        ["Black", "White"][side.index()]
    }
}

/// The two or more squares that a move names.
fn stops(text: &str) -> Option<Vec<u32>> {
    // A star marks the only move that holds.
    let numbers = text.trim_end_matches('*').split(['-', 'x', 'X', '×', ':']).map(|part| part.trim().parse().ok());
    numbers.collect::<Option<Vec<u32>>>().filter(|stops| stops.len() > 1)
}

/// `text` without the last field, if `label` begins that, and the field's number or else 0.
fn last_number<'a>(text: &'a str, label: &str) -> Result<(&'a str, u32), TextError> {
    let Some((rest, number)) = text.rsplit_once(label) else { return Ok((text, 0)) };
    let error = |_| TextError::new(format!("`{label}{number:.24}` is not a counter, such as {label}12"));
    Ok((rest, number.parse().map_err(error)?))
}

/// The side that a field of a FEN names, and the rest of the field.
fn field(text: &str) -> Option<(Side, &str)> {
    Side::BOTH.into_iter().find_map(|side| Some((side, text.strip_prefix(LETTERS[side.index()])?)))
}

impl Checkers {
    /// The legal moves that begin and end as `stops` do, and pass the others in order.
    fn moves_through(&self, stops: &[u32]) -> Vec<Move> {
        let fits = |mv: &Move| {
            let mut squares = mv.squares();
            squares.next() == stops.first().copied()
                && mv.squares().last() == stops.last().copied()
                && stops[1..].iter().all(|stop| squares.any(|square| square == *stop))
        };
        self.moves().filter(fits).collect()
    }

    /// Adds the pieces of `5`, `K5` or `1-12`.
    fn set_up(&mut self, side: Side, item: &str) -> Result<(), TextError> {
        let range = item.strip_prefix('K').unwrap_or(item);
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let squares = match (first.parse(), last.parse()) {
            (Ok(first @ 1..=32), Ok(last @ 1..=32)) if first <= last => between(first, last),
            (_, last) => {
                let kind = if matches!(last, Ok(33..=50)) { LARGER_BOARD } else { "" };
                return Err(TextError::new(format!("`{item:.24}` is not a square from 1 to 32{kind}")));
            }
        };
        let men = if range == item { squares } else { 0 };
        let (taken, uncrowned) = (squares & !self.empty(), men & BACK_ROWS[(!side).index()]);
        self.pieces[side.index()] |= squares;
        self.kings |= squares & !men;
        let reason = if taken != 0 {
            format!("square {} has two pieces", number(taken))
        } else if uncrowned != 0 {
            format!("the man on {0} would have been crowned: write K{0}", number(uncrowned))
        } else if self.pieces[side.index()].count_ones() > 12 {
            format!("{} has more than 12 pieces", Checkers::side_name(side))
        } else {
            return Ok(());
        };
        Err(TextError::new(reason))
    }
}
