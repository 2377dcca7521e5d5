//! A session as data, for a front end that keeps it elsewhere between two requests.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::clocks::Clocks;
use super::dice::Rolls;
use super::game_session::GameSession;
use super::seating::Seating;
use super::stated_ending::StatedEnding;
use crate::study::Practice;

/// Browsers store this, so every later release must read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    /// A saved game. Empty for a new one.
    pub record: String,
    /// The moves that redo would bring back.
    pub undone: Vec<String>,
    /// And the tags that would come back with the last of them.
    #[serde(skip_serializing_if = "StatedEnding::is_empty")]
    pub ending: StatedEnding,
    /// Whether the side to move has resigned.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub resigned: bool,
    /// The milliseconds on both clocks after each number of plies, for undo and redo.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks: Option<Vec<(usize, [u64; 2])>>,
    /// Each side's rolls that came with the game when it was loaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolls: Option<Rolls>,
    /// The moves to the position on the analysis board, if that is open.
    pub line: Option<Vec<String>>,
    pub practice: Option<Practice>,
}

impl GameSession {
    pub fn snapshot(&self) -> Snapshot {
        let undone = self.ahead.move_texts_after(self.history().plies());
        Snapshot {
            record: self.record().to_string(),
            ending: if undone.is_empty() { StatedEnding::default() } else { self.ending_ahead.clone() },
            undone,
            resigned: self.resigned().is_some(),
            clocks: self.clocks.as_ref().map(Clocks::past),
            rolls: self.dice.as_ref().map(|dice| dice.given.clone()),
            line: self.study().map(|study| study.here().move_texts_after(0)),
            practice: self.study().and_then(|study| study.practice().cloned()),
        }
    }

    pub fn restore(snapshot: &Snapshot, seating: Seating) -> Result<GameSession> {
        let record =
            seating.game().read_text(&snapshot.record).next().transpose().context("the game cannot be read")?;
        let mut session = match record {
            Some(record) => GameSession::resume(record, seating),
            None => GameSession::new(&seating.game().start(), seating),
        };
        session.ahead = session.ahead.followed_by(&snapshot.undone)?;
        session.ending_ahead = snapshot.ending.clone();
        let history = session.history().clone();
        if let Some((clocks, past)) = session.clocks.as_mut().zip(snapshot.clocks.as_ref()) {
            clocks.restore(past, &history);
        }
        if let Some((dice, given)) = session.dice.as_mut().zip(snapshot.rolls.as_ref()) {
            dice.given.clone_from(given);
        }
        if snapshot.resigned {
            session.resign()?;
        }
        if let Some(line) = &snapshot.line {
            session.in_study(|study| {
                study.show(study.game().until(0).followed_by(line)?);
                snapshot.practice.iter().try_for_each(|practice| study.resume_practice(practice))
            })?;
        }
        Ok(session)
    }

    /// Its players keep their tables for the next session.
    pub fn into_seating(self) -> Seating {
        self.seating
    }
}
