//! Describing the screen as a [`Scene`].

use crossterm::event::KeyCode::{Char, Enter, Esc};
use nply::Side;
use nply_session::describe;
use nply_session::door::AnyAnalysis;
use nply_session::play::{Turn, narration};
use nply_session::words::capitalized;
use ratatui_core::buffer::Buffer;

use super::display::{Mode, Screen};
use super::draw;
use super::job::Job;
use super::scene::{Entry, Graph, Key, List, Scene, key};
use crate::files;

const UNDO: Key = key("u", "undo", Char('u'));
const REDO: Key = key("r", "redo", Char('r'));
const NEW: Key = key("n", "new", Char('n'));
const EASIER: Key = key("-", "", Char('-'));
const HARDER: Key = key("+", "level", Char('+'));
const SAVE: Key = key("w", "save", Char('w'));
const GRAPH: Key = key("v", "graph", Char('v'));
const HELP: Key = key("?", "help", Char('?'));
const QUIT: Key = key("q", "quit", Char('q'));

const PLAY_KEYS: &[Key] = &[key("t", "hint", Char('t')), UNDO, REDO, NEW, EASIER, HARDER, SAVE, GRAPH, HELP, QUIT];
const WATCH_KEYS: &[Key] = &[key("p", "pause", Char('p')), UNDO, REDO, NEW, EASIER, HARDER, SAVE, GRAPH, HELP, QUIT];
const OVER_KEYS: &[Key] = &[key("Enter", "review", Enter), NEW, UNDO, EASIER, HARDER, SAVE, GRAPH, HELP, QUIT];
const CONFIRM_KEYS: &[Key] = &[key("y", "yes", Char('y')), key("n", "no", Esc)];
const SAVE_KEYS: &[Key] = &[key("Enter", "save", Enter), key("Esc", "cancel", Esc)];
const HELP_KEYS: &[Key] = &[key("Esc", "back to the game", Esc)];

/// The width of the message on a screen of 80 columns.
const MESSAGE_WIDTH: usize = 78;

impl Screen<'_> {
    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        self.places = draw::scene(&self.scene(), self.theme, buffer);
    }

    fn scene(&self) -> Scene {
        let (turn, hint) = (self.state.turn(), self.hint.as_ref().and_then(Job::progress));
        let (status, is_typing) = self.status(&turn);
        let scores = hint.iter().flat_map(|hint| &hint.moves).map(|scored| (scored.mv.text.clone(), scored.score));
        let scene = Scene {
            title: narration::title(self.state.history().facts()),
            board: self.board.clone(),
            players: Side::BOTH.map(|side| self.state.seating().name(side).to_owned()),
            to_move: (!matches!(turn, Turn::Over)).then(|| self.state.history().turn()),
            invites_move: matches!(turn, Turn::Human),
            pointer: if matches!(turn, Turn::Over) { Default::default() } else { self.pointer.clone() },
            flip: self.flip(),
            scores: scores.collect(),
            best: Vec::new(),
            list: hint.map_or_else(
                || self.move_list(),
                |hint| List::Hint {
                    basis: narration::basis(hint),
                    is_fraction: hint.playouts > 0 && !self.state.history().facts().has_margin,
                },
            ),
            scroll: self.places.scroll,
            graph: (self.shows_graph && hint.is_none()).then(|| self.graph()),
            message: self.alert.clone().unwrap_or_else(|| self.message(hint)),
            is_alert: self.alert.is_some(),
            status,
            is_typing,
            keys: match (&self.mode, turn) {
                (Mode::ConfirmingNew | Mode::ConfirmingLoad(..) | Mode::ConfirmingReplace(_), _) => CONFIRM_KEYS,
                (Mode::Saving(_), _) => SAVE_KEYS,
                (Mode::Help, _) => HELP_KEYS,
                (_, Turn::Over) => OVER_KEYS,
                _ if self.state.seating().has_human() => PLAY_KEYS,
                _ => WATCH_KEYS,
            },
            shows_help: matches!(self.mode, Mode::Help),
        };
        if let Mode::Reviewing(review) = &self.mode { review.stage(scene) } else { scene }
    }

    /// The moves played, then those that redo would bring back.
    fn move_list(&self) -> List {
        let entries = (0..self.state.ahead().plies()).map(|ply| Entry::at(self.state.ahead(), ply)).collect();
        List::Moves { heading: "Moves", entries, played: self.state.history().plies() }
    }

    fn graph(&self) -> Graph {
        let history = self.state.history();
        let mut values: Vec<_> =
            (0..=history.plies()).map(|ply| self.values.get(&history.position_text_at(ply)).copied()).collect();
        if history.drawn_by().is_some() {
            values[history.plies()] = Some(nply::Value::ZERO);
        }
        Graph { values, current: history.plies() }
    }

    /// What is being thought or, failing that, the latest news that fit.
    fn message(&self, hint: Option<&AnyAnalysis>) -> String {
        let thought = self.thought.as_ref().and_then(|thought| thought.job.progress());
        match (hint, thought.filter(|_| self.is_advancing() && self.is_slow())) {
            _ if matches!(self.mode, Mode::Help) => String::new(),
            _ if !self.pointer.held.is_empty() => "Choose where it goes. Esc puts it back.".to_owned(),
            (Some(hint), _) if hint.playouts > 0 && hint.score.verdict().is_none() => {
                format!(
                    "Hint: scores are {} of playouts.",
                    describe::playout_meaning(self.state.history().facts().has_margin)
                )
            }
            (Some(hint), _) => within_a_line(format!("Hint: {}", narration::progress(hint))),
            (_, Some(thought)) => within_a_line(capitalized(&narration::progress(thought))),
            _ => {
                let mut tails = (0..self.news.len()).map(|from| self.news[from..].join(" "));
                tails.find(|text| text.len() <= MESSAGE_WIDTH).or(self.news.last().cloned()).unwrap_or_default()
            }
        }
    }

    /// Whether the computer is still searching. A move that only waits for its pause is not worth a display.
    fn is_slow(&self) -> bool {
        self.thought.as_ref().is_some_and(|thought| thought.found.is_none())
    }

    /// The line above the keys, and whether it takes typing.
    fn status(&self, turn: &Turn) -> (String, bool) {
        let side = self.state.history().mover();
        let text = match (&self.mode, turn) {
            (Mode::Saving(name), _) => {
                return (format!("Save as [{}]: {name}", files::name(&self.state.saves.suggestion())), true);
            }
            (Mode::ConfirmingNew, _) => "Give up this game and start a new one?".to_owned(),
            (Mode::ConfirmingLoad(..), _) => "Leave this game for the one that was pasted?".to_owned(),
            (Mode::ConfirmingReplace(path), _) => format!("{} exists. Replace it?", files::name(path)),
            (Mode::Help, _) => String::new(),
            (_, Turn::Human) => return (format!("{side} to move> {}", self.typed), true),
            _ if !self.typed.is_empty() => return (format!("> {}", self.typed), true),
            (_, Turn::Over) => {
                format!("Game over. {} Enter reviews it.", narration::result(self.state).unwrap_or_default())
            }
            _ if self.is_paused => "Paused. Space goes on.".to_owned(),
            (_, Turn::Pass(_)) => format!("{side} has no move and must pass."),
            (_, Turn::Computer(_)) => {
                let dots = 1 + (self.now - self.changed_at).as_millis() as usize / 400 % 3;
                format!("{side} is thinking{:3} Space makes it move now.", ".".repeat(dots))
            }
        };
        (text, false)
    }
}

/// A line of play may be of any length, so it ends at the last move that fits instead of wrapping over the board.
fn within_a_line(mut text: String) -> String {
    while let Some(space) = text.rfind(' ').filter(|_| text.len() > MESSAGE_WIDTH) {
        text.truncate(space);
    }
    text
}
