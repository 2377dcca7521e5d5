//! A game in play, with the file that it is saved to. Both modes drive this.

use std::ops::Deref;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use nply_session::door::AnyRecord;
use nply_session::play::Sitting;

use crate::files;
use crate::saves::{Saves, set_aside};

pub(crate) struct State {
    sitting: Sitting,
    pub(crate) saves: Saves,
    /// Whether the automatic file holds an earlier game that was worth keeping.
    holds_earlier_game: bool,
    /// Why the last automatic save failed, unless the game was saved since.
    save_failure: Option<String>,
    warning: Option<String>,
}

impl Deref for State {
    type Target = Sitting;

    fn deref(&self) -> &Sitting {
        &self.sitting
    }
}

impl State {
    pub(crate) fn new(sitting: Sitting, saves: Saves) -> State {
        let mut state = State { sitting, saves, holds_earlier_game: false, save_failure: None, warning: None };
        state.save_automatically();
        state
    }

    /// Changes the game, and saves it if that was asked for.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Sitting) -> Result<T>) -> Result<T> {
        let result = change(&mut self.sitting)?;
        self.save_automatically();
        Ok(result)
    }

    /// Goes on from `record`, or with `None` starts a new game. The saved file keeps the old one until this is under way.
    pub(crate) fn begin(&mut self, record: Option<Box<dyn AnyRecord>>) {
        let is_worth_keeping = self.history().plies() > 0 || !self.history().has_usual_start();
        self.holds_earlier_game |= is_worth_keeping && self.saves.automatic().is_some_and(files::has_content);
        self.sitting.begin(record);
        self.saves.start_afresh();
        self.save_automatically();
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<()> {
        if self.holds_earlier_game && self.saves.automatic().is_some_and(|it| files::is_same_file(it, path)) {
            let aside = files::has_content(path).then(|| set_aside(path)).transpose()?;
            let (path, aside) = (files::name(path), aside.as_deref().map(files::name));
            self.warning = aside.map(|aside| format!("{path} now holds this game; the one before is kept in {aside}"));
            self.holds_earlier_game = false;
        }
        self.saves.write(path, self.sitting.record().to_string())?;
        self.save_failure = None;
        Ok(())
    }

    fn save_automatically(&mut self) {
        // A stream cannot be replaced, so it gets the game once, at the end.
        let path = self.saves.automatic().filter(|path| !files::is_stream(path)).map(Path::to_owned);
        if let Some(path) = path.filter(|_| !self.holds_earlier_game || self.is_under_way()) {
            self.save_or_warn(&path);
        }
    }

    fn save_or_warn(&mut self, path: &Path) {
        if let Err(error) = self.save(path) {
            self.save_failure = Some(format!("{error:#}"));
            self.warning = Some(format!("the game is not saved: {error:#}"));
        }
    }

    /// What there is to say of automatic saves since the last call.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Lets the players go. Fails if the game was to be saved and is not.
    pub(crate) fn close(mut self) -> Result<()> {
        if let Some(stream) = self.saves.automatic().filter(|path| files::is_stream(path)).map(Path::to_owned) {
            self.save_or_warn(&stream);
        }
        // A thread that was told to stop gets a moment to do so, so that an outside engine is shut down here.
        let deadline = Instant::now() + Duration::from_secs(2);
        while self.seating().is_lent() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
        self.save_failure.map_or(Ok(()), |cause| Err(anyhow!("the game is not saved: {cause}")))
    }
}
