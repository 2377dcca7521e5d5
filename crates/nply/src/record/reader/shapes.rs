//! What could be a move or a board, legal or not.
//!
//! A mistyped game must be told from a title in any game. The samples for that come from playing a few games.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rand::seq::IndexedRandom;

use crate::random::seeded;
use crate::record::cursor::Cursor;
use crate::record::result::Stated;
use crate::typed_moves::{is_pass_word, without_move_number};

const SAMPLE_GAMES: u64 = 2;
const SAMPLE_PLIES: usize = 40;

/// How one game's moves and positions look.
pub(super) struct Shapes {
    /// The moves with `a` for each letter and `9` for each digit.
    moves: BTreeSet<String>,
    /// The characters of moves, in lower case.
    in_moves: BTreeSet<char>,
    /// The characters of positions, in lower case.
    in_positions: BTreeSet<char>,
    /// The characters in the shortest position, spaces aside.
    pub(super) position_length: usize,
    /// Whether a number may be a move.
    pub(super) is_numeric: bool,
    has_digits: bool,
    /// Whether a move may be two numbers with a hyphen, as in draughts.
    joins_numbers: bool,
}

impl Shapes {
    pub(super) fn of(start: &dyn Cursor) -> Shapes {
        let (mut moves, mut in_positions, mut position_length) = (BTreeSet::new(), BTreeSet::new(), usize::MAX);
        for seed in 0..SAMPLE_GAMES {
            let (mut game, mut random) = (start.fork(), seeded(seed));
            for _ in 0..SAMPLE_PLIES {
                let (text, choices) = (game.text(), game.choices());
                in_positions.extend(text.split_whitespace().filter(|part| !is_word(part)).flat_map(symbols));
                position_length = position_length.min(symbols(&text).count());
                if choices.choose(&mut random).is_none_or(|mv| game.advance(mv).is_err()) && !game.pass() {
                    break;
                }
                moves.extend(choices);
            }
        }
        let in_moves: BTreeSet<char> = moves.iter().flat_map(|mv| symbols(mv)).collect();
        let is_numeric = moves.iter().any(|mv| !mv.contains(char::is_alphabetic));
        let has_digits = in_moves.iter().any(char::is_ascii_digit);
        let joins_numbers = moves.iter().any(|mv| matches!(Stated::parse(mv), Some(Stated::Points(_))));
        let shapes = Shapes {
            moves: BTreeSet::new(),
            joins_numbers,
            in_moves,
            in_positions,
            position_length,
            is_numeric,
            has_digits,
        };
        Shapes { moves: moves.iter().map(|mv| shapes.shape(mv)).collect(), ..shapes }
    }

    /// Whether moves are written with this mark, so that it means nothing else.
    pub(super) fn uses(&self, mark: char) -> bool {
        self.in_moves.contains(&mark)
    }

    /// Whether `word` is a result. Where moves look like scores, only one of up to two points is.
    pub(super) fn is_result(&self, word: &str) -> bool {
        match Stated::parse(word) {
            Some(Stated::Points([first, second])) => first.saturating_add(second) <= 2 || !self.joins_numbers,
            stated => stated.is_some(),
        }
    }

    /// `line` without the spaces by which some programs align such moves as `5- 9` and `15 x 22`.
    pub(super) fn closed_up<'a>(&self, line: Cow<'a, str>) -> Cow<'a, str> {
        if !self.joins_numbers {
            return line;
        }
        let mut closed = String::new();
        for part in line.split_inclusive(['-', 'x']) {
            let is_number_before = |text: &str| text.trim_end().ends_with(|c: char| c.is_ascii_digit());
            let joiner = closed.pop();
            if is_number_before(&closed) && part.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
                closed.truncate(closed.trim_end().len());
                closed.extend(joiner.into_iter().chain(part.trim_start().chars()));
            } else {
                closed.extend(joiner.into_iter().chain(part.chars()));
            }
        }
        closed.into()
    }

    /// Whether ordinary numbers or words look like moves.
    pub(super) fn is_vague(&self) -> bool {
        self.is_numeric || !self.has_digits
    }

    pub(super) fn longest_move(&self) -> usize {
        self.moves.iter().map(String::len).max().unwrap_or(0)
    }

    /// How many moves `word` seems to be. It may be a little damaged.
    pub(super) fn moves_in(&self, word: &str) -> usize {
        let word = without_move_number(word.trim_start_matches(|c| c == '(' && !self.uses(c)));
        let (moves, matched, length) = self.measure(word);
        match () {
            () if self.joins_numbers && self.is_result(word) => 0,
            () if word != "--" && is_pass_word(word) => 1,
            () if 2 * matched > length || (2 * matched == length && moves >= 4) => moves,
            () => 0,
        }
    }

    /// Whether any part of `text` could be meant as a move.
    pub(super) fn mentions_move(&self, text: &str) -> bool {
        let is_like_move = |(moves, matched, length)| moves > 2 || (moves > 0 && 2 * matched >= length);
        let words = text.split(|c: char| !c.is_alphanumeric() && !self.uses(c));
        words.map(|word| self.measure(word)).any(is_like_move)
    }

    /// Whether `symbol` is a cell in this game's positions, or in anybody's.
    pub(super) fn is_cell(&self, symbol: char) -> bool {
        let symbol = symbol.to_ascii_lowercase();
        "xo-.*".contains(symbol) || self.in_positions.contains(&symbol)
    }

    /// Whether `text` is an attempt at a position.
    pub(super) fn is_board(&self, text: &str) -> bool {
        let (length, distinct) = (symbols(text).count(), symbols(text).collect::<BTreeSet<_>>().len());
        let cells = symbols(text).filter(|&symbol| self.is_cell(symbol)).count();
        // Where cells and moves are both digits, only a position's own punctuation tells them apart.
        let is_own_mark = |c: char| self.is_cell(c) && !c.is_alphanumeric() && !",.-*".contains(c);
        let is_list = self.is_numeric && text.contains(|c: char| c.is_ascii_digit()) && !text.contains(is_own_mark);
        // A long line of few symbols is a board in another program's letters.
        let has_cells = 3 * cells > 2 * length || (length >= 32 && distinct <= 5 && !self.mentions_move(text));
        has_cells && distinct > 1 && !is_list && 2 * length >= self.position_length
    }

    /// The moves in `word`, the letters and digits in them, and those in the whole word.
    fn measure(&self, word: &str) -> (usize, usize, usize) {
        let weight = |shape: &str| shape.bytes().filter(u8::is_ascii_alphanumeric).count();
        let word = self.shape(word);
        let (mut rest, mut moves, mut matched) = (word.as_str(), 0, 0);
        while !rest.is_empty() {
            let longest = self.moves.iter().filter(|shape| rest.starts_with(*shape)).max_by_key(|shape| shape.len());
            moves += usize::from(longest.is_some());
            matched += longest.map_or(0, |shape| weight(shape));
            rest = &rest[longest.map_or(1, |shape| shape.len().max(1))..];
        }
        (moves, matched, weight(&word))
    }

    fn shape(&self, text: &str) -> String {
        let class = |c: char| match c {
            _ if c.is_ascii_digit() => '9',
            _ if self.uses(c.to_ascii_lowercase()) || (c.is_ascii_alphabetic() && self.has_digits) => {
                if c.is_ascii_punctuation() { c } else { 'a' }
            }
            _ if c.is_alphanumeric() => 'z',
            _ => ' ',
        };
        text.chars().map(class).collect()
    }
}

/// Whether `text` is a word, such as a side's name, whose letters any title has as well.
fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphabetic) && symbols(text).collect::<BTreeSet<_>>().len() > 3
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
}
