//! A game in play, with the file that it is saved to. Both modes drive this.

use std::ops::Deref;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use nply_session::play::Sitting;

use crate::records;
use crate::saves::Saves;

pub(crate) struct State {
    sitting: Sitting,
    pub(crate) saves: Saves,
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
        let mut state = State { sitting, saves, save_failure: None, warning: None };
        state.save_automatically();
        state
    }

    /// Changes the game, and saves it if that was asked for.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Sitting) -> Result<T>) -> Result<T> {
        let result = change(&mut self.sitting)?;
        self.save_automatically();
        Ok(result)
    }

    /// Starts again with the same players. The saved file keeps the old game until the first move.
    pub(crate) fn new_game(&mut self) {
        self.sitting.new_game();
        self.saves.start_afresh();
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<()> {
        self.saves.write(path, &records::text(&*self.sitting.record(), self.sitting.resigned()))?;
        self.save_failure = None;
        Ok(())
    }

    fn save_automatically(&mut self) {
        let Some(path) = self.saves.automatic().map(Path::to_owned) else { return };
        if let Err(error) = self.save(&path) {
            self.save_failure = Some(format!("{error:#}"));
            self.warning = Some(format!("the game is not saved: {error:#}"));
        }
    }

    /// What went wrong with an automatic save since the last call.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Lets the players go. Fails if the game was to be saved and is not.
    pub(crate) fn close(self) -> Result<()> {
        // A thread that was told to stop gets a moment to do so, so that an outside engine is shut down here.
        let deadline = Instant::now() + Duration::from_secs(2);
        while self.seating().is_lent() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
        self.save_failure.map_or(Ok(()), |cause| Err(anyhow!("the game is not saved: {cause}")))
    }
}
