//! What a line that cannot be read was meant to be.
//!
//! A title is skipped and a mistyped game is not, so the two must be told
//! apart in any game. The samples for that come from playing a few games.

use std::collections::{BTreeSet, HashSet};

use rand::seq::IteratorRandom;

use crate::Notation;
use crate::random::seeded;

const SAMPLE_GAMES: u64 = 4;
const SAMPLE_PLIES: usize = 40;
/// A title may name an opening.
const MOST_MOVES_IN_TITLE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Moves,
    Position,
    Prose,
}

/// How one game's moves and positions look.
pub(super) struct Looks {
    /// The [`shape`] of each move.
    move_shapes: BTreeSet<String>,
    position_symbols: HashSet<char>,
    /// The [`symbols`] in the shortest position.
    position_length: usize,
}

impl Looks {
    pub(super) fn of<G: Notation>(start: &G) -> Looks {
        let mut looks = Looks {
            move_shapes: BTreeSet::new(),
            position_symbols: "-.*".chars().collect(),
            position_length: usize::MAX,
        };
        for seed in 0..SAMPLE_GAMES {
            let (mut position, mut random) = (start.clone(), seeded(seed));
            for _ in 0..SAMPLE_PLIES {
                let text = position.position_text();
                looks.position_symbols.extend(text.split_whitespace().filter(|part| !is_word(part)).flat_map(symbols));
                looks.position_length = looks.position_length.min(symbols(&text).count());
                let Some(mv) = position.moves().choose(&mut random) else { break };
                if !G::is_pass(mv) {
                    looks.move_shapes.insert(shape(&G::move_text(mv)));
                }
                position = position.play(mv);
            }
        }
        looks
    }

    pub(super) fn classify(&self, line: &str) -> Look {
        let length = symbols(line).count();
        let distinct = symbols(line).collect::<HashSet<_>>().len();
        let familiar = symbols(line).filter(|symbol| self.position_symbols.contains(symbol)).count();
        let is_rule = distinct == 1 && !line.contains(char::is_alphanumeric);
        // A long line of few symbols is a board in another program's letters.
        let is_board = 3 * familiar > 2 * length || (length >= 32 && distinct <= 5);
        let is_list = self.is_mostly_moves(line);
        match () {
            () if is_rule => Look::Prose,
            () if is_board && !(is_list && is_plain_list(line)) => Look::Position,
            () if is_list => Look::Moves,
            () => Look::Prose,
        }
    }

    /// What follows the label in `Game 3: f5d6`, if that has the `wanted` look.
    pub(super) fn after_label<'t>(&self, line: &'t str, wanted: Look) -> Option<&'t str> {
        let (label, rest) = line.split_once(':')?;
        let with_colon = line.split_whitespace().find(|word| word.contains(':'))?;
        if self.move_shapes.contains(&shape(with_colon)) {
            return None;
        }
        let is_move = |word: &str| word.len() > 1 && self.is_mostly_moves(word);
        let is_label = label.contains(char::is_alphabetic) && !label.split_whitespace().any(is_move);
        (is_label && self.classify(label) == Look::Prose && self.classify(rest) == wanted).then(|| rest.trim())
    }

    /// Whether `text` is too short to be a whole position, and so may be one of its rows.
    pub(super) fn is_short_of_position(&self, text: &str) -> bool {
        2 * symbols(text).count() < self.position_length
    }

    /// Where in `text` a position of the usual length would end.
    pub(super) fn end_of_position(&self, text: &str) -> Option<usize> {
        text.char_indices().filter(|(_, c)| !c.is_whitespace()).nth(self.position_length).map(|(at, _)| at)
    }

    /// The most bytes worth trying as a position.
    pub(super) fn longest_position(&self) -> usize {
        self.position_length.saturating_mul(8).saturating_add(64)
    }

    /// Whether a number may be a move, and so proves nothing about a line.
    pub(super) fn has_numeric_moves(&self) -> bool {
        self.move_shapes.iter().any(|shape| !shape.contains('a'))
    }

    /// Whether `line` has more letters and digits in what could be moves than elsewhere, or very many moves.
    pub(super) fn is_mostly_moves(&self, line: &str) -> bool {
        let line = shape(line);
        let (mut rest, mut moves, mut matched) = (line.as_str(), 0, 0);
        while !rest.is_empty() {
            let longest = self.move_shapes.iter().filter(|shape| rest.starts_with(*shape)).map(String::len).max();
            moves += usize::from(longest.is_some());
            matched += longest.unwrap_or(0);
            rest = &rest[longest.unwrap_or(1).max(1)..];
        }
        2 * matched > line.bytes().filter(|&class| class != b' ').count()
            || (moves > MOST_MOVES_IN_TITLE && !self.has_numeric_moves())
    }
}

/// Whether `text` is a word, such as a side's name, whose letters any title has as well.
fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphabetic) && symbols(text).collect::<HashSet<_>>().len() > 3
}

/// Whether `line` has no punctuation but what separates moves.
fn is_plain_list(line: &str) -> bool {
    line.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || matches!(c, ',' | '.' | '-'))
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
}

/// `text` with `a` for each letter, `9` for each digit and a space for anything else.
fn shape(text: &str) -> String {
    let class = |c: char| match c {
        _ if c.is_ascii_digit() => '9',
        _ if c.is_alphabetic() => 'a',
        _ => ' ',
    };
    text.chars().map(class).collect()
}
