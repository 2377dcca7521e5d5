//! Everything that one frame shows.

use crossterm::event::KeyCode;
use nply::{Score, Side, Spot, Value, Verdict};
use nply_session::board::Board;
use nply_session::door::AnyHistory;
use ratatui_core::layout::{Position, Rect};

use super::pointer::Pointer;

pub(super) struct Scene {
    pub(super) title: String,
    pub(super) board: Board,
    pub(super) players: [String; 2],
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
    pub(super) list: List,
    /// How many lines the list is scrolled from its usual place.
    pub(super) scroll: isize,
    pub(super) graph: Option<Graph>,
    pub(super) message: String,
    pub(super) is_alert: bool,
    /// The line under the message: what is being typed, or what the computer is thinking.
    pub(super) status: String,
    pub(super) is_typing: bool,
    pub(super) keys: &'static [Key],
    pub(super) shows_help: bool,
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
}

pub(super) struct Entry {
    pub(super) side: Side,
    /// A pass has no number.
    pub(super) is_pass: bool,
    pub(super) text: String,
    /// What the move lost, in a review.
    pub(super) note: String,
}

impl Entry {
    pub(super) fn at(history: &AnyHistory, ply: usize) -> Entry {
        let (side, is_pass, text) = (history.turn_at(ply), history.is_pass_at(ply), history.move_text_at(ply));
        Entry { side, is_pass, text, note: String::new() }
    }
}

pub(super) struct Graph {
    /// Each position's value for the first side, where it is known yet.
    pub(super) values: Vec<Option<Value>>,
    pub(super) current: usize,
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
    /// The moves of the list, by their index.
    pub(super) moves: Vec<(usize, Rect)>,
    /// The scene's scroll, held within the list.
    pub(super) scroll: isize,
}

pub(super) fn found_at<T: Copy>(places: &[(T, Rect)], position: Position) -> Option<T> {
    places.iter().find(|(_, area)| area.contains(position)).map(|&(thing, _)| thing)
}

impl Scene {
    /// The best score among the moves that go on through `spot`.
    pub(super) fn score_at(&self, spot: Spot) -> Option<Score> {
        let passes_through = |text: &str| self.pointer.options(&self.board).any(|(s, c)| s == spot && c.text == text);
        // On a wide board the lesser moves have too few playouts to tell apart, and would only hide the stones.
        let is_crowded = matches!(self.list, List::Hint { is_fraction: true, .. }) && self.scores.len() > 50;
        let mut shown = self.scores.iter().take(if is_crowded { 10 } else { usize::MAX });
        shown.find(|(text, _)| passes_through(text)).map(|&(_, score)| score)
    }
}

/// A mean result in three characters, for a square: `+.4`.
pub(super) fn short_fraction(score: Score) -> String {
    let text = short_score(score, true);
    if score.verdict().is_some() { text } else { text.replace("0.0", "0").replace("0.", ".").replace(".0", "") }
}

/// A score in at most five characters. `=` marks a proof: `=+12`, `=W5`, `=0`.
pub(super) fn short_score(score: Score, with_tenths: bool) -> String {
    let value = score.value();
    let letter = if value > Value::ZERO { 'W' } else { 'L' };
    let points = value.to_f64();
    let text = match (score.verdict(), score.margin(), value.plies()) {
        (Some(Verdict::Draw), ..) => "0".to_owned(),
        (_, Some(margin), _) => format!("{margin:+}"),
        (.., Some(plies)) => format!("{letter}{plies}"),
        (Some(_), ..) => letter.to_string(),
        _ if with_tenths && points.abs() < 0.05 => "0.0".to_owned(),
        _ if with_tenths && points.abs() < 9.95 => format!("{points:+.1}"),
        _ if points.abs() <= 0.5 => "0".to_owned(),
        _ => format!("{points:+.0}"),
    };
    if score.verdict().is_some() { format!("={text}") } else { text }
}
