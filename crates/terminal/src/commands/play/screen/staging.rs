//! Describing the screen as a [`Scene`].

use nply::{Analysis, Notation, Side};
use ratatui::crossterm::event::KeyCode::{Char, Enter, Esc};

use super::job::Job;
use super::scene::{Entry, Graph, Key, List, Scene, key};
use super::{Mode, Screen};
use crate::commands::play::state::Turn;
use crate::commands::play::words;
use crate::files;
use crate::output::capitalized;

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

impl<G: Notation> Screen<'_, '_, G> {
    pub(super) fn scene(&self) -> Scene {
        let (turn, hint) = (self.state.turn(), self.hint.as_ref().and_then(Job::progress));
        let (status, is_typing) = self.status(&turn);
        let scores = hint.iter().flat_map(|hint| &hint.moves).map(|scored| (G::move_text(scored.mv), scored.score));
        let scene = Scene {
            title: self.title(),
            board: self.board.clone(),
            players: Side::BOTH.map(|side| self.state.seating.name(side).to_owned()),
            to_move: (!matches!(turn, Turn::Over)).then(|| self.state.side_to_move()),
            invites_move: matches!(turn, Turn::Human),
            pointer: if matches!(turn, Turn::Over) { Default::default() } else { self.pointer.clone() },
            flip: self.flip(),
            scores: scores.collect(),
            best: Vec::new(),
            list: hint.map_or_else(|| self.move_list(), |hint| List::Hint { depth: hint.depth }),
            scroll: self.places.scroll,
            graph: (self.shows_graph && hint.is_none()).then(|| self.graph()),
            message: self.alert.clone().unwrap_or_else(|| self.message(hint)),
            is_alert: self.alert.is_some(),
            status,
            is_typing,
            keys: match (&self.mode, turn) {
                (Mode::ConfirmingNew | Mode::ConfirmingReplace(_), _) => CONFIRM_KEYS,
                (Mode::Saving(_), _) => SAVE_KEYS,
                (Mode::Help, _) => HELP_KEYS,
                (_, Turn::Over) => OVER_KEYS,
                _ if self.state.seating.has_human() => PLAY_KEYS,
                _ => WATCH_KEYS,
            },
            shows_help: matches!(self.mode, Mode::Help),
        };
        if let Mode::Reviewing(review) = &self.mode { review.stage(self.drawer, scene) } else { scene }
    }

    /// The game's name as its description writes it, if that starts with one: `Tic-tac-toe: three in a row`.
    fn title(&self) -> String {
        let written = self.state.app.about.split_once(':').map(|(name, _)| name.to_owned());
        written.unwrap_or_else(|| capitalized(&G::NAME.replace('_', " ")))
    }

    /// The moves played, then those that redo would bring back.
    fn move_list(&self) -> List {
        let history = self.state.history();
        let entry = |position: &G, mv| Entry {
            side: position.turn(),
            is_pass: G::is_pass(mv),
            text: G::move_text(mv),
            note: String::new(),
        };
        let mut entries: Vec<_> =
            history.positions().iter().zip(history.moves()).map(|(it, &mv)| entry(it, mv)).collect();
        let mut position = history.position().clone();
        for mv in self.state.undone() {
            entries.push(entry(&position, mv));
            position = position.play(mv);
        }
        List::Moves { heading: "Moves", entries, played: history.moves().len() }
    }

    fn graph(&self) -> Graph {
        let history = self.state.history();
        let mut values: Vec<_> = history.positions().iter().map(|it| self.values.get(it).copied()).collect();
        if history.is_threefold() {
            values[history.moves().len()] = Some(nply::Value::ZERO);
        }
        Graph { values, current: history.moves().len() }
    }

    /// What is being thought or, failing that, the latest news that fit.
    fn message(&self, hint: Option<&Analysis<G>>) -> String {
        let thought = self.thought.as_ref().and_then(|thought| thought.job.progress());
        match (hint, thought.filter(|_| self.is_advancing() && self.is_slow())) {
            _ if matches!(self.mode, Mode::Help) => String::new(),
            _ if !self.pointer.held.is_empty() => "Choose where it goes. Esc puts it back.".to_owned(),
            (Some(hint), _) => format!("Hint: {}", words::progress(hint)),
            (_, Some(thought)) => capitalized(&words::progress(thought)),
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
    fn status(&self, turn: &Turn<G>) -> (String, bool) {
        let side = G::side_name(self.state.side_to_move());
        let text = match (&self.mode, turn) {
            (Mode::Saving(name), _) => {
                return (format!("Save as [{}]: {name}", files::name(&self.state.saves.suggestion())), true);
            }
            (Mode::ConfirmingNew, _) => "Give up this game and start a new one?".to_owned(),
            (Mode::ConfirmingReplace(path), _) => format!("{} exists. Replace it?", files::name(path)),
            (Mode::Help, _) => String::new(),
            (_, Turn::Human) => return (format!("{side} to move> {}", self.typed), true),
            _ if !self.typed.is_empty() => return (format!("> {}", self.typed), true),
            (_, Turn::Over) => {
                format!("Game over. {} Enter reviews it.", words::result(self.state).unwrap_or_default())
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
