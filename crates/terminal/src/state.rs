//! A game in play, with the file that it is saved to. Both modes drive this.

use std::ops::Deref;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use nply_session::controller::{Command, Event, Finding};
use nply_session::play::{GameSession, LoadedGame};

use crate::archives::Archives;
use crate::job::Job;
use crate::saves::{Saved, Saves};
use crate::{files, output};

/// How long a computer thinks on a person's time, in case nobody is playing any more.
const PONDER_TIME: Duration = Duration::from_secs(300);

pub(crate) struct State {
    session: GameSession,
    pub(crate) saves: Saves,
    /// Whether the automatic file holds an earlier game that was worth keeping.
    holds_earlier_game: bool,
    /// Why the last automatic save failed, unless the game was saved since.
    save_failure: Option<String>,
    warning: Option<String>,
    /// Where each save that kept two versions has put them.
    notices: Vec<String>,
    /// The session's count of edits when it was last saved.
    saved_edits: usize,
    pub(crate) archives: Option<Archives>,
    ponders: bool,
    /// A computer's thinking on a person's time.
    pondering: Option<Job<(), ()>>,
}

impl Deref for State {
    type Target = GameSession;

    fn deref(&self) -> &GameSession {
        &self.session
    }
}

impl State {
    pub(crate) fn new(session: GameSession, saves: Saves, archives: Option<Archives>, ponders: bool) -> State {
        let mut state = State {
            session,
            saves,
            holds_earlier_game: false,
            save_failure: None,
            warning: None,
            notices: Vec::new(),
            saved_edits: 0,
            archives,
            ponders,
            pondering: None,
        };
        state.follow_change();
        state
    }

    /// As [`GameSession::apply`], and saves the game if that was asked for.
    pub(crate) fn apply(&mut self, command: Command) -> Result<Vec<Event>> {
        self.session.apply(command).inspect(|_| self.follow_change())
    }

    /// The same for [`GameSession::finish`]. A review is kept even if what waited for it fails.
    pub(crate) fn finish(&mut self, finding: Finding) -> Result<Vec<Event>> {
        let events = self.session.finish(finding);
        self.follow_change();
        events
    }

    /// The same for [`GameSession::elapse`].
    pub(crate) fn elapse(&mut self, time: Duration) -> Vec<Event> {
        let events = self.session.elapse(time);
        if !events.is_empty() {
            self.follow_change();
        }
        events
    }

    fn follow_change(&mut self) {
        self.pondering = None;
        self.save_automatically();
        if let Some(computer) = self.ponders.then(|| self.waiting_computer()).flatten() {
            let history = self.history().clone();
            // Nothing depends on it, and the computer's next move meets any fault again.
            self.pondering = Job::start(move |stop, _| computer.ponder(&history, &stop.or_after(PONDER_TIME))).ok();
        }
    }

    pub(crate) fn stop_waiting(&mut self) {
        self.session.stop_waiting();
    }

    /// Whether variations or comments would be lost with this game.
    pub(crate) fn has_unsaved_notes(&self) -> bool {
        self.edits() > self.saved_edits
    }

    pub(crate) fn give_up_notes(&mut self) {
        self.saved_edits = self.edits();
    }

    /// As [`GameSession::begin`]. The saved file keeps the old game until this one is under way.
    pub(crate) fn begin(&mut self, game: Option<LoadedGame>) -> Result<String> {
        let is_worth_keeping = self.history().plies() > 0 || !self.history().has_usual_start() || self.edits() > 0;
        self.holds_earlier_game |= is_worth_keeping && self.saves.automatic().is_some_and(files::has_content);
        let news = self.session.begin(game)?;
        if self.holds_earlier_game {
            self.saves.keep_earlier_game();
        }
        self.saved_edits = 0;
        self.saves.start_afresh();
        self.follow_change();
        Ok(news)
    }

    /// Saves the game, and returns the news of that.
    pub(crate) fn save(&mut self, path: &Path) -> Result<String> {
        let Saved { path, notice } = self.write(path, self.session.record().to_string())?;
        let warning = notice.map(|notice| format!(" Warning: {notice}.")).unwrap_or_default();
        Ok(format!("Saved to {}.{warning}", files::name(&path)))
    }

    fn write(&mut self, path: &Path, game: String) -> Result<Saved> {
        let saved = self.saves.write(path, game)?;
        self.holds_earlier_game &= self.saves.automatic() != Some(&saved.path);
        self.notices.extend(saved.notice.clone());
        (self.save_failure, self.saved_edits) = (None, self.edits());
        Ok(saved)
    }

    fn save_automatically(&mut self) {
        // A stream cannot be replaced, so it gets the game once, at the end.
        let path = self.saves.automatic().filter(|path| !files::is_stream(path)).map(Path::to_owned);
        if let Some(path) = path.filter(|_| !self.holds_earlier_game || self.is_under_way()) {
            self.save_or_warn(&path);
        }
    }

    fn save_or_warn(&mut self, path: &Path) {
        let game = self.session.record().to_string();
        // Only looking at a game makes no second version of it, whatever another run has done to its file.
        if !self.holds_earlier_game && self.saves.is_saved(path, &game) {
            (self.save_failure, self.saved_edits) = (None, self.edits());
            return;
        }
        match self.write(path, game) {
            Ok(saved) => self.warning = saved.notice.or(self.warning.take()),
            Err(error) => {
                self.save_failure = Some(format!("{error:#}"));
                self.warning = Some(format!("the game is not saved: {error:#}"));
            }
        }
    }

    /// What there is to say of automatic saves since the last call.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Lets the players go. Fails if the game was to be saved and is not.
    pub(crate) fn close(mut self) -> Result<()> {
        self.pondering = None;
        if let Some(stream) = self.saves.automatic().filter(|path| files::is_stream(path)).map(Path::to_owned) {
            self.save_or_warn(&stream);
        }
        // A thread that was told to stop gets a moment to do so, so that an outside engine is shut down here.
        let deadline = Instant::now() + Duration::from_secs(2);
        while self.seating().is_lent() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
        // During play they were on show for a moment only.
        self.notices.iter().for_each(|notice| output::note(&format!("warning: {notice}")));
        self.save_failure.map_or(Ok(()), |cause| Err(anyhow!("the game is not saved: {cause}")))
    }
}
