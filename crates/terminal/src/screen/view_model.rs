//! Describing the screen as a [`Scene`].

use crossterm::event::KeyCode::{Char, Down, Enter, Esc};
use nply::Side;
use nply_session::controller::Progress;
use nply_session::describe;
use nply_session::erased::AnyAnalysis;
use nply_session::play::{Turn, narration};
use nply_session::words::{capitalized, counted};
use ratatui_core::buffer::Buffer;

use super::display::{Mode, Screen};
use super::draw::{self, key_page};
use super::scene::{Entry, Graph, Key, List, Page, Scene, key};
use crate::files;
use crate::job::Job;

const UNDO: Key = key("u", "undo", Char('u'));
const REDO: Key = key("r", "redo", Char('r'));
const NEW: Key = key("n", "new", Char('n'));
const EASIER: Key = key("-", "", Char('-'));
const HARDER: Key = key("+", "level", Char('+'));
const SAVE: Key = key("w", "save", Char('w'));
const RULES: Key = key("i", "rules", Char('i'));
const HELP: Key = key("?", "help", Char('?'));
const QUIT: Key = key("q", "quit", Char('q'));

const PLAY_KEYS: &[Key] = &[key("t", "hint", Char('t')), UNDO, REDO, NEW, EASIER, HARDER, SAVE, RULES, HELP, QUIT];
const WATCH_KEYS: &[Key] = &[key("p", "pause", Char('p')), UNDO, REDO, NEW, EASIER, HARDER, SAVE, RULES, HELP, QUIT];
const OVER_KEYS: &[Key] =
    &[key("Enter", "review", Enter), key("y", "retry", Char('y')), NEW, UNDO, EASIER, HARDER, SAVE, HELP, QUIT];
const CONFIRM_KEYS: &[Key] = &[key("y", "yes", Char('y')), key("n", "no", Esc)];
const SAVE_KEYS: &[Key] = &[key("Enter", "save", Enter), key("Esc", "cancel", Esc)];
const COMMENT_KEYS: &[Key] = &[key("Enter", "done", Enter), key("Esc", "cancel", Esc)];
const LIST_KEYS: &[Key] = &[key("arrows", "choose", Down), key("Enter", "open", Enter), key("Esc", "back", Esc)];
const PAGE_KEYS: &[Key] = &[key("Esc", "back to the board", Esc)];

/// The width of the message on a screen of 80 columns.
const MESSAGE_WIDTH: usize = 78;

impl Screen<'_> {
    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        self.places = draw::scene(&self.scene(), self.theme, buffer);
    }

    pub(super) fn scene(&self) -> Scene {
        let (turn, hint) = (self.state.turn(), self.hint.as_ref().and_then(Job::progress));
        let (status, is_typing) = self.status(&turn);
        let scores = hint.iter().flat_map(|hint| &hint.moves).map(|scored| (scored.mv.text.clone(), scored.score));
        let scene = Scene {
            title: narration::title(self.state.history().info()),
            board: self.board.clone(),
            players: Side::BOTH.map(|side| self.state.seating().name(side).to_owned()),
            has_names: false,
            clocks: self.clocks(),
            to_move: (!matches!(turn, Turn::Over)).then(|| self.state.history().turn()),
            invites_move: matches!(turn, Turn::Human),
            pointer: if matches!(turn, Turn::Over) { Default::default() } else { self.pointer.clone() },
            flip: self.flip(),
            scores: scores.collect(),
            best: Vec::new(),
            lists: vec![hint.map_or_else(
                || self.move_list(),
                |hint| List::Hint {
                    basis: narration::basis(hint),
                    is_fraction: hint.playouts > 0 && !self.state.history().info().has_margin,
                },
            )],
            scroll: self.places.scroll,
            graph: (self.shows_graph && hint.is_none()).then(|| self.graph()),
            message: self.alert.clone().unwrap_or_else(|| self.message(hint)),
            is_alert: self.alert.is_some(),
            caption: String::new(),
            status,
            placeholder: "",
            is_typing,
            keys: match turn {
                Turn::Over => OVER_KEYS,
                _ if self.state.seating().has_human() => PLAY_KEYS,
                _ => WATCH_KEYS,
            },
            page: None,
        };
        match (&self.mode, self.state.study()) {
            (Mode::SettingUp(setup), _) => self.with_setup(setup, scene),
            (_, Some(study)) => self.with_dialog(self.with_study(study, scene)),
            (_, None) => self.with_dialog(scene),
        }
    }

    /// `scene`, with any question or page over it.
    fn with_dialog(&self, scene: Scene) -> Scene {
        let (status, keys, page) = match &self.mode {
            Mode::Playing | Mode::SettingUp(_) => return scene,
            Mode::Confirming(_, question) => (question.clone(), CONFIRM_KEYS, None),
            Mode::Saving(name) => {
                (format!("Save as [{}]: {name}", files::name(&self.state.saves.suggestion())), SAVE_KEYS, None)
            }
            Mode::Commenting(text) => (format!("Comment: {text}"), COMMENT_KEYS, None),
            Mode::Help => {
                let keys = if self.state.study().is_some() { key_page::STUDY } else { key_page::PLAY };
                (String::new(), PAGE_KEYS, Some(Page::Keys(keys)))
            }
            Mode::Rules => (String::new(), PAGE_KEYS, Some(Page::Paragraphs(describe::rules(self.state.history())))),
            Mode::Listing(lines, chosen) => {
                let games = self.analysis.exploration.as_ref().map_or(0, |exploration| exploration.games);
                let status = format!("{} of {}, the latest first", chosen + 1, counted(games, "game"));
                (status, LIST_KEYS, Some(Page::Table { lines: lines.clone(), chosen: *chosen }))
            }
        };
        let is_typing = matches!(self.mode, Mode::Saving(_) | Mode::Commenting(_));
        let (message, caption) = if page.is_some() { Default::default() } else { (scene.message, scene.caption) };
        Scene { status, is_typing, keys, page, message, caption, placeholder: "", ..scene }
    }

    /// By side, unless the board on show is not the game's.
    pub(super) fn clocks(&self) -> Option<[String; 2]> {
        let is_shown = self.state.study().is_none() && !matches!(self.mode, Mode::SettingUp(_));
        self.state.view().clocks.filter(|_| is_shown).map(|clocks| Side::BOTH.map(|side| clocks.text(side)))
    }

    /// The moves played, then those that redo would bring back.
    fn move_list(&self) -> List {
        let entries = Entry::all(self.state.ahead());
        List::Moves { heading: "Moves", entries, played: self.state.history().plies() }
    }

    fn graph(&self) -> Graph {
        let history = self.state.history();
        let mut values: Vec<_> =
            (0..=history.plies()).map(|ply| self.values.get(&history.position_text_at(ply)).copied()).collect();
        if history.is_drawn_by_past() {
            values[history.plies()] = Some(nply::Value::ZERO);
        }
        Graph { values, current: history.plies(), counts_chances: history.info().counts_chances() }
    }

    /// What is being thought or, failing that, the latest news that fit.
    fn message(&self, hint: Option<&AnyAnalysis>) -> String {
        let thought = self.thought.as_ref().and_then(|thought| thought.job.progress());
        match (hint, thought.filter(|_| self.is_advancing() && self.is_slow())) {
            _ if !self.pointer.held.is_empty() => self.pointer.advice(&self.board),
            (Some(hint), _) if hint.playouts > 0 && hint.score.verdict().is_none() => {
                let meaning = describe::playout_meaning(self.state.history().info());
                format!("Hint: scores are {meaning} of playouts.")
            }
            (Some(hint), _) => within_a_line(format!("Hint: {}", narration::progress(hint))),
            (_, Some(Progress::Line(thought))) => within_a_line(capitalized(&narration::progress(thought))),
            _ if self.state.is_over() && self.is_news_of_a_move() => {
                let last_move = narration::last_move(self.state, None);
                format!("{last_move} {}", describe::ending(self.state.history()).unwrap_or_default()).trim().to_owned()
            }
            _ => {
                let mut tails = (0..self.news.len()).map(|from| self.news[from..].join(" "));
                tails.find(|text| text.len() <= MESSAGE_WIDTH).or(self.news.last().cloned()).unwrap_or_default()
            }
        }
    }

    /// Whether nothing has been said since the last move.
    fn is_news_of_a_move(&self) -> bool {
        let last_move = narration::last_move(self.state, None);
        self.news.last().is_none_or(|news| news.starts_with(last_move.trim_end_matches('.')))
    }

    /// Whether the computer is still searching. A move that only waits for its pause is not worth a display.
    pub(super) fn is_slow(&self) -> bool {
        self.thought.as_ref().is_some_and(|thought| thought.found.is_none())
    }

    /// The line above the keys, and whether it takes typing.
    fn status(&self, turn: &Turn) -> (String, bool) {
        let side = self.state.history().mover();
        let text = match turn {
            Turn::Human => return (format!("{side} to move> {}", self.typed), true),
            _ if !self.typed.is_empty() => return (format!("> {}", self.typed), true),
            Turn::Over => {
                format!("Game over. {} Enter reviews it.", narration::result(self.state).unwrap_or_default())
            }
            _ if self.is_paused => "Paused. Space goes on.".to_owned(),
            Turn::Pass(_) => format!("{side} has no move and must pass."),
            Turn::Roll => format!("{side} rolls..."),
            Turn::Computer(_) => {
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
