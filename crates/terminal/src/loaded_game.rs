//! Where another game or position comes from: the archives, a paste, or a board that was set up.

use anyhow::{Context, Result, ensure};
use nply_session::archive::{Exploration, Listed};
use nply_session::controller::Command;
use nply_session::erased::AnyHistory;
use nply_session::play::LoadedGame;
use nply_session::words::counted;

use crate::state::State;

impl State {
    /// What the archives know about the position on the analysis board, if there are both.
    pub(crate) fn explore(&self) -> Option<Exploration> {
        let study = self.study()?;
        Some(self.archives.as_ref()?.archive.explore(study.here(), study.names()))
    }

    /// Opens the analysis board, and looks its position up.
    pub(crate) fn look_up(&mut self) -> Result<Exploration> {
        ensure!(self.archives.is_some(), "there is no archive; start with `play --archive FILE...`");
        self.apply(Command::Study)?;
        self.explore().context("the analysis board is closed")
    }

    pub(crate) fn listing(&self, exploration: &Exploration) -> Vec<(&Listed, usize)> {
        self.archives.as_ref().map(|archives| archives.archive.listing(exploration)).unwrap_or_default()
    }

    /// Game `number`, from 1, of the archives' games that have the position.
    pub(crate) fn listed_game(&mut self, number: usize) -> Result<LoadedGame> {
        let exploration = self.look_up()?;
        // Moves that only led through the archive are nothing to lose.
        if self.history().plies() == 0 && self.history().has_usual_start() && self.record().census().words == 0 {
            self.give_up_notes();
        }
        let (listing, games) = (self.listing(&exploration), counted(exploration.games, "game"));
        let found = number.checked_sub(1).and_then(|index| listing.get(index)).zip(self.archives.as_ref());
        let (&(listed, ply), archives) = found.with_context(|| format!("the list has {games}"))?;
        let news = format!("Opened game {} of {}.", listed.game, archives.file_name(listed));
        Ok(LoadedGame { record: archives.open(self.seating().game(), listed)?, studied_at: Some(ply), news })
    }

    /// The first game or position in `text`. It is for the analysis board if that is open.
    pub(crate) fn pasted_game(&self, text: &str) -> Result<LoadedGame> {
        let mut games = self.seating().game().read_pasted(text);
        let record = games.next().context("it holds no moves and no position")??;
        let history = record.history();
        let mut news = match (history.move_number(history.plies()), games.count()) {
            (0, 0) => "Loaded the pasted position.".to_owned(),
            (moves, 0) => format!("Loaded the pasted game, of {}.", counted(moves, "move")),
            (_, more) => format!("Loaded the first of {} pasted games.", more + 1),
        };
        news.extend(record.warning().map(|warning| format!(" Warning: {warning}.")));
        Ok(LoadedGame { record, studied_at: self.study().map(|_| history.plies()), news })
    }

    /// The same, for the analysis board, with news that suits a typed position.
    pub(crate) fn set_up(&self, text: &str) -> Result<LoadedGame> {
        // The game's own error says most about a position.
        let read = self.seating().game().start_at(text).map(|start| self.starting_at(&start));
        let loaded = read.or_else(|reason| {
            self.pasted_game(text).map_err(|other| if text.contains('\n') { other } else { reason.into() })
        })?;
        Ok(LoadedGame { studied_at: Some(loaded.record.history().plies()), ..loaded })
    }

    pub(crate) fn starting_at(&self, position: &AnyHistory) -> LoadedGame {
        let record = self.seating().game().record(position, ["", ""]);
        LoadedGame { record, studied_at: Some(0), news: "The position is set up.".to_owned() }
    }
}
