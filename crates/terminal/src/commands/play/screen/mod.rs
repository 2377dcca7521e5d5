//! Playing on the full screen.
//!
//! A [`Screen`] takes events and the passing of time, and describes itself as a
//! [`Scene`](scene::Scene), which [`draw`] turns into characters. Only [`terminal`] touches the terminal.

mod actions;
mod draw;
mod input;
mod job;
mod menu;
mod pointer;
mod review;
mod scene;
mod staging;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use nply::{Analysis, Notation, Value};
use ratatui::buffer::Buffer;

use self::job::Job;
pub(crate) use self::menu::menu;
use self::pointer::Pointer;
use self::review::Review;
use self::scene::Places;
use self::terminal::Terminal;
pub(super) use self::terminal::is_available;
pub(super) use self::theme::Theme;
use super::seating::Decision;
use super::state::{State, Turn};
use super::words;
use crate::app::Drawer;
use crate::board::Board;
use crate::output::capitalized;

/// How long discs take to turn over.
const FLIP_TIME: Duration = Duration::from_millis(250);
/// How long a position stays before the computer's answer, so that each move can be seen.
const MOVE_PAUSE: Duration = Duration::from_millis(600);
/// How long the notice of a pass stays.
const PASS_PAUSE: Duration = Duration::from_millis(1200);
const FRAME: Duration = Duration::from_millis(30);

/// Plays until the user leaves.
pub(super) fn play<G: Notation>(state: &mut State<G>, drawer: &Drawer<G>, theme: Theme) -> Result<()> {
    let mut terminal = Terminal::open()?;
    let mut screen = Screen::new(state, drawer, theme, Instant::now());
    let mut is_stale = true;
    while screen.is_open && !terminal.is_interrupted() {
        let was_busy = screen.is_busy();
        screen.tick(Instant::now())?;
        if is_stale || was_busy || screen.is_busy() {
            terminal.draw(&mut |buffer| screen.draw(buffer))?;
        }
        let event = terminal.event(FRAME)?;
        is_stale = event.is_some();
        event.into_iter().for_each(|event| screen.handle(&event, Instant::now()));
    }
    Ok(())
}

/// What the keys mean now.
enum Mode<G: Notation> {
    Playing,
    Help,
    ConfirmingNew,
    /// With the file's name so far.
    Saving(String),
    ConfirmingReplace(PathBuf),
    Reviewing(Review<G>),
}

/// The computer's search for a move, and the move once it is found.
struct Thought<G: Notation> {
    job: Job<Analysis<G>, Decision<G>>,
    found: Option<Decision<G>>,
}

struct Screen<'s, 'a, G: Notation> {
    state: &'s mut State<'a, G>,
    drawer: &'s Drawer<G>,
    theme: Theme,
    mode: Mode<G>,
    is_open: bool,
    /// The position now.
    board: Board,
    pointer: Pointer,
    /// Whether the mouse button has stayed down since it picked a piece up.
    is_dragging: bool,
    typed: String,
    places: Places,
    /// What has happened since a human last acted, a sentence each.
    news: Vec<String>,
    /// Shown instead of the news until the next key.
    alert: Option<String>,
    now: Instant,
    changed_at: Instant,
    is_animated: bool,
    /// Whether the next move is wanted without the usual pause.
    is_hurried: bool,
    is_paused: bool,
    thought: Option<Thought<G>>,
    /// Its progress is the hint.
    hint: Option<Job<Analysis<G>, ()>>,
    shows_graph: bool,
    /// For the graph: the value of each position for the first side, and the search for one more.
    values: HashMap<G, Value>,
    glance: Option<Job<(), (G, Value)>>,
}

impl<'s, 'a, G: Notation> Screen<'s, 'a, G> {
    fn new(state: &'s mut State<'a, G>, drawer: &'s Drawer<G>, theme: Theme, now: Instant) -> Self {
        let board = Board::new(drawer, state.history(), state.history().moves().len());
        let welcome = "Click a move, pick it with the arrows and Enter, or type it.";
        let news = matches!(state.turn(), Turn::Human).then(|| welcome.to_owned()).into_iter().collect();
        let mut screen = Screen {
            state,
            drawer,
            theme,
            mode: Mode::Playing,
            is_open: true,
            board,
            pointer: Pointer::default(),
            is_dragging: false,
            typed: String::new(),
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
            shows_graph: false,
            values: HashMap::new(),
            glance: None,
        };
        screen.warn_if_unsaved();
        screen
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.places = draw::scene(&self.scene(), self.theme, buffer);
    }

    /// Whether the picture may change with no event.
    fn is_busy(&self) -> bool {
        let is_reviewing = matches!(&self.mode, Mode::Reviewing(review) if review.is_running());
        let is_hinting = self.hint.as_ref().is_some_and(Job::is_running);
        is_reviewing || is_hinting || self.glance.is_some() || self.flip() < 1.0 || self.is_advancing()
    }

    /// Whether the game goes on by itself: the computer moves, or a side passes.
    fn is_advancing(&self) -> bool {
        let is_held = self.is_paused || !matches!(self.mode, Mode::Playing);
        !is_held && matches!(self.state.turn(), Turn::Computer(_) | Turn::Pass(_))
    }

    fn flip(&self) -> f32 {
        if self.is_animated { (self.now - self.changed_at).div_duration_f32(FLIP_TIME).min(1.0) } else { 1.0 }
    }

    /// Collects what the other threads have found, and lets the game go on.
    fn tick(&mut self, now: Instant) -> Result<()> {
        self.now = now;
        if self.is_advancing() {
            self.advance()?;
        }
        if let Err(error) = self.collect_advice() {
            (self.hint, self.glance, self.shows_graph, self.mode) = (None, None, false, Mode::Playing);
            self.alert = Some(words::sentence(&error));
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        let waited = if self.is_hurried { Duration::MAX } else { self.now - self.changed_at };
        match (self.state.turn(), &mut self.thought) {
            (Turn::Pass(pass), _) if waited >= PASS_PAUSE => {
                self.state.play(pass)?;
                self.moved(None);
                self.is_animated = false;
            }
            (Turn::Computer(computer), None) => {
                let history = self.state.history().clone();
                let job = Job::start(move |stop, report| computer.choose(&history, stop, |it| report(it.clone())))?;
                self.thought = Some(Thought { job, found: None });
            }
            (Turn::Computer(_), Some(thought)) => {
                if self.is_hurried {
                    thought.job.hurry();
                }
                thought.found = thought.job.poll()?.or(thought.found.take());
                match thought.found.take_if(|_| waited >= MOVE_PAUSE) {
                    Some(Decision { mv: Some(mv), time }) => {
                        self.state.play(mv)?;
                        self.moved(Some(time));
                    }
                    Some(Decision { mv: None, .. }) => {
                        self.state.resign();
                        self.position_changed();
                    }
                    None => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn collect_advice(&mut self) -> Result<()> {
        if let Mode::Reviewing(review) = &mut self.mode {
            return review.poll();
        }
        self.hint.as_mut().map(Job::poll).transpose()?;
        if let Some((position, value)) = self.glance.as_mut().map(Job::poll).transpose()?.flatten() {
            self.values.insert(position, value);
            self.glance = None;
        }
        if self.shows_graph && self.glance.is_none() && !self.hint.as_ref().is_some_and(Job::is_running) {
            let unknown = self.state.history().positions().iter().rfind(|&it| !self.values.contains_key(it)).cloned();
            let adviser = self.state.seating.adviser();
            let start = |it: G| Job::start(move |stop, _| adviser.glance(&it, stop).map(|value| (it, value)));
            self.glance = unknown.map(start).transpose()?;
        }
        Ok(())
    }

    /// Follows a move, for which a computer took the time `thought`.
    fn moved(&mut self, thought: Option<Duration>) {
        self.news.push(words::last_move(self.state, thought));
        self.news.drain(..self.news.len().saturating_sub(3));
        self.position_changed();
        self.is_animated = true;
    }

    /// Drops all that belonged to the position before.
    fn position_changed(&mut self) {
        self.board = Board::new(self.drawer, self.state.history(), self.state.history().moves().len());
        self.pointer.settle(&self.board);
        (self.thought, self.hint, self.alert) = (None, None, None);
        (self.changed_at, self.is_animated, self.is_hurried) = (self.now, false, false);
        self.places.scroll = 0;
        self.warn_if_unsaved();
    }

    fn warn_if_unsaved(&mut self) {
        self.alert = self.state.take_warning().map(|warning| capitalized(&warning)).or(self.alert.take());
    }
}
