//! Everything that one frame shows.

use crossterm::event::KeyCode;
use nply::{Score, Side, Spot, Value};
use nply_session::board::Board;
use nply_session::erased::AnyHistory;
use ratatui_core::layout::{Position, Rect};

use super::pointer::Pointer;

pub(super) struct Scene {
    pub(super) title: String,
    pub(super) board: Board,
    pub(super) players: [String; 2],
    /// Whether the players are those of the record, as opposed to the seats.
    pub(super) has_names: bool,
    pub(super) clocks: Option<[String; 2]>,
    pub(super) to_move: Option<Side>,
    /// Whether to mark the legal moves.
    pub(super) invites_move: bool,
    pub(super) pointer: Pointer,
    /// How far the discs of the last move have turned over, from 0 to 1.
    pub(super) flip: f32,
    /// Moves with their scores, best first.
    pub(super) scores: Vec<(String, Score)>,
    /// The spots of a move to single out.
    pub(super) best: Vec<Spot>,
    /// From the top down.
    pub(super) lists: Vec<List>,
    /// How many lines the hint, the moves or the page is scrolled from its usual place.
    pub(super) scroll: isize,
    pub(super) graph: Option<Graph>,
    pub(super) message: String,
    pub(super) is_alert: bool,
    /// Under the message, on the analysis board.
    pub(super) caption: String,
    /// The line under those: what is being typed, or what the computer is thinking.
    pub(super) status: String,
    pub(super) is_typing: bool,
    /// Advice that stands where nothing is typed yet.
    pub(super) placeholder: &'static str,
    pub(super) keys: &'static [Key],
    /// In place of the board.
    pub(super) page: Option<Page>,
}

pub(super) enum Page {
    /// Each key and what it does.
    Keys(&'static [(&'static str, &'static str)]),
    Paragraphs(Vec<String>),
    /// A heading and the rows under it, one of which is chosen.
    Table {
        lines: Vec<String>,
        chosen: usize,
    },
}

/// What stands beside the board.
pub(super) enum List {
    /// The game's moves, of which `played` are on the board.
    Moves { heading: &'static str, entries: Vec<Entry>, played: usize },
    /// The scene's scores.
    Hint {
        /// What it rests on.
        basis: String,
        /// Whether estimates are mean results, from -1 to +1.
        is_fraction: bool,
    },
    /// Rows that are cut where the panel ends.
    Rows { heading: String, rows: Vec<String> },
    /// Text that wraps.
    Prose { heading: &'static str, text: String },
}

pub(super) struct Entry {
    pub(super) side: Side,
    /// A pass or a roll has none.
    pub(super) number: Option<usize>,
    pub(super) text: String,
    /// What the move lost, in a review.
    pub(super) note: String,
    pub(super) is_variation: bool,
}

impl Entry {
    pub(super) fn all(history: &AnyHistory) -> Vec<Entry> {
        let entry = |(ply, number)| {
            let (side, text) = (history.turn_at(ply), history.move_text_at(ply));
            let (number, text) = if history.is_roll_at(ply) { (None, format!("rolls {text}")) } else { (number, text) };
            Entry { side, number, text, note: String::new(), is_variation: false }
        };
        history.move_numbers().into_iter().enumerate().map(entry).collect()
    }
}

pub(super) struct Graph {
    /// Each position's value for the first side, where it is known yet.
    pub(super) values: Vec<Option<Value>>,
    pub(super) current: usize,
    /// Whether the values stand for winning chances.
    pub(super) counts_chances: bool,
}

/// A key as the bottom line offers it.
pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) action: &'static str,
    /// What a click on it presses.
    pub(super) code: KeyCode,
}

pub(super) const fn key(name: &'static str, action: &'static str, code: KeyCode) -> Key {
    Key { name, action, code }
}

/// Where a frame put the things that can be clicked.
#[derive(Default)]
pub(super) struct Places {
    pub(super) spots: Vec<(Spot, Rect)>,
    pub(super) keys: Vec<(KeyCode, Rect)>,
    /// The moves of the list or the rows of a table, by their index.
    pub(super) moves: Vec<(usize, Rect)>,
    /// The scene's scroll, held within the list.
    pub(super) scroll: isize,
}

pub(super) fn found_at<T: Copy>(places: &[(T, Rect)], position: Position) -> Option<T> {
    places.iter().find(|(_, area)| area.contains(position)).map(|&(thing, _)| thing)
}

impl Scene {
    /// Whether the scores are mean results, from -1 to +1.
    pub(super) fn has_fractions(&self) -> bool {
        self.lists.iter().any(|list| matches!(list, List::Hint { is_fraction: true, .. }))
    }

    /// The best score among the moves that go on through `spot`.
    pub(super) fn score_at(&self, spot: Spot) -> Option<Score> {
        let passes_through = |text: &str| self.pointer.options(&self.board).any(|(s, c)| s == spot && c.text == text);
        // On a wide board the lesser moves have too few playouts to tell apart, and would only hide the stones.
        let is_crowded = self.has_fractions() && self.scores.len() > 50;
        let mut shown = self.scores.iter().take(if is_crowded { 10 } else { usize::MAX });
        shown.find(|(text, _)| passes_through(text)).map(|&(_, score)| score)
    }
}
