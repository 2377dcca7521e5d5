//! What the screen does at each event of the game session, and the searches that run beside it.

use anyhow::{Result, ensure};
use nply_session::controller::{Command, Event, Next, Search};
use nply_session::play::narration;
use nply_session::seats::LEVELS;

use super::display::{Mode, Screen, Thought};
use crate::job::Job;
use crate::output;

/// Enough to find a game among the latest. `--player` and `--event` narrow the list.
const LISTED_GAMES: usize = 2000;

impl Screen<'_> {
    pub(super) fn apply(&mut self, command: Command) -> Result<()> {
        let events = self.state.apply(command)?;
        self.react(events)
    }

    pub(super) fn react(&mut self, events: Vec<Event>) -> Result<()> {
        for event in events {
            match event {
                Event::Played(news) => {
                    self.news.push(news);
                    self.news.drain(..self.news.len().saturating_sub(3));
                    self.position_changed();
                    let (history, ply) = (self.state.history(), self.state.history().plies() - 1);
                    self.is_animated = !history.is_pass_at(ply) && !history.is_roll_at(ply);
                }
                Event::Resigned | Event::LostOnTime => self.position_changed(),
                Event::Jumped(news) => self.jumped(news),
                Event::LevelSet(level) => {
                    (self.thought, self.hint) = (None, None);
                    self.news = vec![format!("The computer plays at level {level} of {}.", LEVELS.end())];
                }
                Event::StudyOpened => self.study_opened()?,
                Event::StudyClosed => {
                    self.analysis = Default::default();
                    self.stepped(String::new());
                }
                Event::Tried => {
                    self.position_changed();
                    self.is_animated = true;
                }
                Event::Stepped(news) | Event::Graded(news) => self.stepped(news),
                Event::PracticeBegun => self.stepped(String::new()),
                Event::GameReplaced => {
                    self.analysis.review = None;
                    self.start_review()?;
                }
                Event::Needs(search) => self.start(search)?,
                Event::Reviewed(_) => {}
            }
        }
        self.warn_if_unsaved();
        Ok(())
    }

    fn stepped(&mut self, news: String) {
        self.news = Some(news).filter(|news| !news.is_empty()).into_iter().collect();
        self.position_changed();
    }

    /// Shows the analysis board, and has the moves reviewed that have not been.
    pub(super) fn study_opened(&mut self) -> Result<()> {
        (self.news, self.pointer, self.is_aiming) = Default::default();
        self.position_changed();
        self.start_review()
    }

    fn start_review(&mut self) -> Result<()> {
        if self.state.view().next == Some(Next::Review) { self.apply(Command::Review) } else { Ok(()) }
    }

    fn start(&mut self, search: Search) -> Result<()> {
        let job = |search: Search| Job::start(move |stop, report| search.run(stop, report));
        match search {
            Search::Move(..) => self.thought = Some(Thought { job: job(search)?, found: None }),
            Search::Answer(..) => self.analysis.grading = Some(job(search)?),
            Search::Review(..) if self.analysis.review.is_some() => {}
            Search::Review(..) => (self.hint, self.glance, self.analysis.review) = (None, None, Some(job(search)?)),
        }
        Ok(())
    }

    pub(super) fn collect_analysis(&mut self) -> Result<()> {
        if let Some(review) = self.analysis.review.as_mut().map(Job::poll).transpose()?.flatten() {
            self.analysis.review = None;
            if !matches!(self.mode, Mode::Playing) {
                self.state.stop_waiting();
            }
            let reacted = self.state.finish(review).and_then(|events| self.react(events));
            self.alert = reacted.err().map(|error| narration::sentence(&error)).or(self.alert.take());
        }
        if let Some(grade) = self.analysis.grading.as_mut().map(Job::poll).transpose()?.flatten() {
            self.analysis.grading = None;
            self.state.finish(grade).and_then(|events| self.react(events))?;
        }
        Ok(())
    }

    /// Shows what the archive has for the position, and with `lists` its games.
    pub(super) fn explore(&mut self, lists: bool) -> Result<()> {
        let exploration = self.state.look_up()?;
        self.study_opened()?;
        self.analysis.prefers_graph = false;
        ensure!(exploration.games > 0, "no game of the archive has this position");
        if lists {
            let mut listing = self.state.listing(&exploration);
            listing.truncate(LISTED_GAMES);
            let table = output::archive::games(self.state.shown(), &listing, &[], &|_, _| Vec::new());
            self.mode = Mode::Listing(table.lines().map(str::to_owned).collect(), 0);
        }
        Ok(())
    }
}
