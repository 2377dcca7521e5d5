//! How a game session stands, as every front end must know it.

use serde::Serialize;

use super::command::Command;
use super::timing::ClockView;
use crate::play::{GameSession, Turn};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct View {
    pub mode: Mode,
    /// What happens without a person.
    pub next: Option<Next>,
    /// Whether a person may move on the board that is on show.
    #[serde(skip)]
    pub invites_move: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks: Option<ClockView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    Play,
    Over,
    Study,
    Practice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Next {
    Think,
    Pass,
    Roll,
    Review,
}

impl From<Next> for Command {
    fn from(next: Next) -> Command {
        match next {
            Next::Think => Command::Think,
            Next::Pass => Command::Pass,
            Next::Roll => Command::Roll,
            Next::Review => Command::Review,
        }
    }
}

impl GameSession {
    pub fn view(&self) -> View {
        let clocks = self.clock_view();
        let Some(study) = self.study() else {
            let (mode, next) = match self.turn() {
                Turn::Human => (Mode::Play, None),
                Turn::Computer(_) => (Mode::Play, Some(Next::Think)),
                Turn::Pass(_) => (Mode::Play, Some(Next::Pass)),
                Turn::Roll => (Mode::Play, Some(Next::Roll)),
                Turn::Over => (Mode::Over, None),
            };
            return View { mode, next, invites_move: mode == Mode::Play && next.is_none(), clocks };
        };
        match study.practice() {
            Some(practice) => View { mode: Mode::Practice, next: None, invites_move: !practice.is_answered(), clocks },
            None => View {
                mode: Mode::Study,
                next: (!study.assessment().is_complete()).then_some(Next::Review),
                invites_move: !study.here().legal_moves().is_empty(),
                clocks,
            },
        }
    }
}
