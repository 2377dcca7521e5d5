//! The two files of a run: the strongest weights so far, and the latest ones where those are not the same.

use std::path::Path;

use anyhow::{Result, ensure};
use nply::Stop;
use nply::training::{games_of, model_of};
use nply_session::erased::AnyGame;
use nply_session::training::{MatchScore, deciding_match};

use crate::files::{self, OutputFile};

pub(super) struct SavedWeights<'a> {
    game: &'a dyn AnyGame,
    strongest: OutputFile,
    /// How many games the weights in that have learned from.
    strongest_games: u64,
    /// `FILE.resume`.
    latest: OutputFile,
    /// Whether the run goes on from the file, whose weights then give way only to ones that match them in play.
    resumes: bool,
    /// Whether `latest` holds later weights than `strongest`.
    has_later: bool,
}

impl<'a> SavedWeights<'a> {
    /// A run that `has_other_start`, from `--weights`, cannot go on from the file.
    pub(super) fn new(game: &'a dyn AnyGame, path: &Path, overwrite: bool, has_other_start: bool) -> Result<Self> {
        // The model of whole weights for this game, and their games.
        let inspect = |path: &Path| {
            let file = files::read(path)?;
            let found = model_of(&file).and_then(|model| Ok((model, games_of(&file)?)));
            game.weights(file)?;
            anyhow::Ok(found?)
        };
        let strongest = OutputFile::checked(path, overwrite, &|| {
            ensure!(!has_other_start, "training from --weights would lose what is in it");
            inspect(path).map(drop)
        })?;
        let old = (strongest.had_content() && !overwrite).then(|| inspect(path)).transpose()?;
        let mut latest = OutputFile::new(&path.with_added_extension("resume"), false);
        let mut has_later = false;
        if latest.had_content() {
            let found = inspect(latest.path()).ok();
            has_later = old.zip(found).is_some_and(|(old, found)| found.0 == old.0 && found.1 > old.1);
            // It is not this file's, and must not be taken for that by the next run.
            if !(has_later || (overwrite && found.is_some())) {
                latest.rename_old();
            }
        }
        if old.is_some() {
            latest.ensure_writable()?;
        }
        let strongest_games = old.map_or(0, |(_, games)| games);
        Ok(SavedWeights { game, strongest, strongest_games, latest, resumes: old.is_some(), has_later })
    }

    /// The file of the strongest weights, and their games.
    pub(super) fn strongest(&self) -> (&Path, u64) {
        (self.strongest.path(), self.strongest_games)
    }

    /// The file of later weights than those, if there are any.
    pub(super) fn later(&self) -> Option<&Path> {
        self.has_later.then(|| self.latest.path())
    }

    /// The file to go on from, if there is one.
    pub(super) fn start(&self) -> Option<&Path> {
        self.later().or(self.resumes.then(|| self.strongest.path()))
    }

    /// Saves the run so far, so that it can go on from here.
    pub(super) fn save(&mut self, weights: &[u8]) -> Result<()> {
        if !self.resumes {
            return self.promote(weights);
        }
        self.latest.replace(&|out| out.write_all(weights))?;
        self.latest.warn();
        self.has_later = true;
        Ok(())
    }

    /// Plays the [later](Self::later) `weights` against the strongest, whose place they take unless they lose.
    pub(super) fn challenge(&mut self, weights: &[u8], stop: &Stop) -> Result<Option<MatchScore>> {
        // What another run has put there stays in any case.
        if self.strongest.has_changed() {
            return self.promote(weights).map(|()| None);
        }
        let score = deciding_match(self.game, [weights, &files::read(self.strongest.path())?], stop)?;
        if score.is_some_and(|it| it.score >= 0.5) {
            self.promote(weights)?;
        }
        Ok(score)
    }

    fn promote(&mut self, weights: &[u8]) -> Result<()> {
        self.strongest.replace(&|out| out.write_all(weights))?;
        self.strongest.warn();
        (self.strongest_games, self.has_later) = (games_of(weights)?, false);
        if files::has_content(self.latest.path()) {
            self.latest.remove()?;
            self.latest.warn();
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.strongest.finish()
    }
}
