//! What the screen remembers, and what the passing of time does to it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use nply::Value;
use nply_session::archive::Exploration;
use nply_session::board::Board;
use nply_session::controller::{self, Command, Finding, Next, Progress};
use nply_session::erased::{AnyAnalysis, AnyHistory};
use nply_session::play::{LoadedGame, narration};
use nply_session::study::Setup;
use nply_session::words::capitalized;

use super::letters::Held;
use super::pointer::Pointer;
use super::scene::Places;
use super::theme::Theme;
use crate::job::Job;
use crate::state::State;

/// How long discs take to turn over.
const FLIP_TIME: Duration = Duration::from_millis(250);
/// How long a position stays before the computer's answer, so that each move can be seen.
const MOVE_PAUSE: Duration = Duration::from_millis(600);
/// How long the notice of a pass stays.
const PASS_PAUSE: Duration = Duration::from_millis(1200);
/// How long the dice take.
const ROLL_PAUSE: Duration = Duration::from_millis(400);

/// How long a hint deepens, in case nobody is looking any more.
const HINT_TIME: Duration = Duration::from_secs(300);

/// What the keys mean now.
pub(super) enum Mode {
    /// In the game or on the analysis board.
    Playing,
    Help,
    Rules,
    /// With the question.
    Confirming(PendingAction, String),
    /// With the file's name so far.
    Saving(String),
    /// With the text so far.
    Commenting(String),
    SettingUp(Box<Setup>),
    /// The archive's games that have the position, as a heading and rows; and the row that is chosen.
    Listing(Vec<String>, usize),
}

/// What waits for a yes.
pub(super) enum PendingAction {
    /// With `None`, a new game.
    Begin(Option<LoadedGame>),
    Replace(PathBuf),
    DeleteVariation,
    Quit,
}

/// The computer's search for a move, and the move once it is found.
pub(super) struct Thought {
    pub(super) job: Job<Progress, Finding>,
    pub(super) found: Option<Finding>,
}

/// What belongs to the analysis board.
#[derive(Default)]
pub(super) struct Analysis {
    pub(super) review: Option<Job<Progress, Finding>>,
    /// The search that judges an answer in practice.
    pub(super) grading: Option<Job<Progress, Finding>>,
    pub(super) keeps_hint: bool,
    /// Whether the graph has the archive's place.
    pub(super) prefers_graph: bool,
    pub(super) exploration: Option<Exploration>,
}

impl Analysis {
    pub(super) fn is_running(&self) -> bool {
        self.review.is_some() || self.grading.is_some()
    }
}

pub(super) struct Screen<'s> {
    pub(super) state: &'s mut State,
    pub(super) theme: Theme,
    pub(super) mode: Mode,
    pub(super) is_open: bool,
    /// The position now.
    pub(super) board: Board,
    pub(super) pointer: Pointer,
    /// Whether the mouse button has stayed down since it picked a piece up.
    pub(super) is_dragging: bool,
    /// Whether the keys have moved the cursor, so that Enter is for that on the analysis board too.
    pub(super) is_aiming: bool,
    pub(super) typed: String,
    pub(super) held: Option<Held>,
    pub(super) places: Places,
    /// What has happened since a human last acted, a sentence each.
    pub(super) news: Vec<String>,
    /// Shown instead of the news until the next key.
    pub(super) alert: Option<String>,
    pub(super) now: Instant,
    pub(super) changed_at: Instant,
    pub(super) is_animated: bool,
    /// Whether the next move is wanted without the usual pause.
    pub(super) is_hurried: bool,
    pub(super) is_paused: bool,
    pub(super) thought: Option<Thought>,
    /// Its progress is the hint.
    pub(super) hint: Option<Job<AnyAnalysis, ()>>,
    pub(super) analysis: Analysis,
    pub(super) shows_graph: bool,
    /// For the graph: the value of each position, by its text, for the first side, and the search for one more.
    pub(super) values: HashMap<String, Value>,
    pub(super) glance: Option<Job<(), (String, Value)>>,
}

impl<'s> Screen<'s> {
    pub(super) fn new(state: &'s mut State, theme: Theme, now: Instant) -> Self {
        let board = Board::new(state.shown(), state.shown().plies());
        let welcome = "Click a move, pick it with the arrows and Enter, or type it.";
        let is_welcome = state.view().invites_move && state.study().is_none();
        let news = is_welcome.then(|| welcome.to_owned()).into_iter().collect();
        let mut screen = Screen {
            state,
            theme,
            mode: Mode::Playing,
            is_open: true,
            board,
            pointer: Pointer::default(),
            is_dragging: false,
            is_aiming: false,
            typed: String::new(),
            held: None,
            places: Places::default(),
            news,
            alert: None,
            now,
            changed_at: now,
            is_animated: false,
            is_hurried: false,
            is_paused: false,
            thought: None,
            hint: None,
            analysis: Analysis::default(),
            shows_graph: false,
            values: HashMap::new(),
            glance: None,
        };
        screen.warn_if_unsaved();
        if screen.state.study().is_some() {
            let command = if screen.state.is_over() { Command::Overview } else { Command::Study };
            let opened = screen.study_opened().and_then(|()| screen.apply(command));
            screen.alert_if(opened);
        }
        screen
    }

    /// Whether the picture may change with no event.
    pub(super) fn is_busy(&self) -> bool {
        let is_reviewing = self.analysis.is_running();
        let is_hinting = self.hint.as_ref().is_some_and(Job::is_running) || self.lacks_hint();
        let is_waiting = self.held.is_some_and(|held| held.is_waiting);
        is_reviewing || is_hinting || is_waiting || self.glance.is_some() || self.flip() < 1.0 || self.is_advancing()
    }

    /// Whether the game goes on by itself: the computer moves, or a side passes or rolls.
    pub(super) fn is_advancing(&self) -> bool {
        let is_held = self.is_paused || !matches!(self.mode, Mode::Playing);
        !is_held && matches!(self.state.view().next, Some(Next::Think | Next::Pass | Next::Roll))
    }

    pub(super) fn is_taking_text(&self) -> bool {
        matches!(self.mode, Mode::Saving(_) | Mode::Commenting(_)) || !self.typed.is_empty()
    }

    pub(super) fn flip(&self) -> f32 {
        if self.is_animated { (self.now - self.changed_at).div_duration_f32(FLIP_TIME).min(1.0) } else { 1.0 }
    }

    /// Collects what the other threads have found, and lets the game go on.
    pub(super) fn let_time_pass(&mut self, now: Instant) -> Result<()> {
        self.now = now;
        if self.is_advancing() {
            self.advance()?;
        }
        if let Err(error) = self.collect_advice() {
            (self.hint, self.glance, self.shows_graph, self.analysis) = Default::default();
            self.alert = Some(narration::sentence(&error));
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        let waited = if self.is_hurried { Duration::MAX } else { self.now - self.changed_at };
        match (self.state.view().next, &mut self.thought) {
            (Some(Next::Pass), _) if waited >= PASS_PAUSE => self.apply(Command::Pass),
            (Some(Next::Roll), _) if waited >= ROLL_PAUSE => self.apply(Command::Roll),
            (Some(Next::Think), None) => self.apply(Command::Think),
            (Some(Next::Think), Some(thought)) => {
                if self.is_hurried {
                    thought.job.hurry();
                }
                thought.found = thought.job.poll()?.or(thought.found.take());
                let Some(found) = thought.found.take_if(|_| waited >= MOVE_PAUSE) else { return Ok(()) };
                self.state.finish(found).and_then(|events| self.react(events))
            }
            _ => Ok(()),
        }
    }

    fn collect_advice(&mut self) -> Result<()> {
        self.hint.as_mut().map(Job::poll).transpose()?;
        self.collect_analysis()?;
        if self.lacks_hint() {
            self.start_hint()?;
        }
        if self.state.study().is_some() {
            return Ok(());
        }
        if let Some((position, value)) = self.glance.as_mut().map(Job::poll).transpose()?.flatten() {
            self.values.insert(position, value);
            self.glance = None;
        }
        if self.shows_graph && self.glance.is_none() && !self.hint.as_ref().is_some_and(Job::is_running) {
            let (history, adviser) = (self.state.history(), self.state.seating().adviser());
            let unknown = (0..=history.plies()).rfind(|&ply| !self.values.contains_key(&history.position_text_at(ply)));
            let start =
                |it: AnyHistory| Job::start(move |stop, _| Ok((it.position_text(), adviser.glance(&it, stop)?)));
            self.glance = unknown.map(|ply| start(history.until(ply).searchable())).transpose()?;
        }
        Ok(())
    }

    /// Whether the hint is to stay on, and this position is ready for one.
    fn lacks_hint(&self) -> bool {
        let is_wanted = |view: controller::View| view.invites_move && view.mode != controller::Mode::Practice;
        self.analysis.keeps_hint && self.hint.is_none() && !self.analysis.is_running() && is_wanted(self.state.view())
    }

    pub(super) fn start_hint(&mut self) -> Result<()> {
        let (adviser, history) = (self.state.seating().adviser(), self.state.shown().clone());
        self.hint = Some(Job::start(move |stop, report| {
            let hint = adviser.hint(&history, HINT_TIME, stop, Some(&mut |so_far| report(so_far.whole())))?;
            report(hint);
            Ok(())
        })?);
        Ok(())
    }

    /// Drops all that belonged to the position before.
    pub(super) fn position_changed(&mut self) {
        self.board = Board::new(self.state.shown(), self.state.shown().plies());
        (self.analysis.grading, self.analysis.exploration) = (None, self.state.explore());
        self.pointer.settle(&self.board);
        (self.thought, self.hint, self.alert) = (None, None, None);
        (self.changed_at, self.is_animated, self.is_hurried) = (self.now, false, false);
        self.places.scroll = 0;
        self.warn_if_unsaved();
    }

    pub(super) fn warn_if_unsaved(&mut self) {
        self.alert = self.state.take_warning().map(|warning| capitalized(&warning)).or(self.alert.take());
    }
}
