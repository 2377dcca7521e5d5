//! What can be asked of a game session, and what comes of it.

use nply::Side;
use serde::{Deserialize, Deserializer};

use super::search::Search;
use crate::review::Assessment;

/// The page sends these as JSON: see `Command` in its `protocol.d.ts`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    /// A person's move. On the analysis board it is for either side, and in practice it is an answer.
    Move(String),
    /// The pass that is due.
    Pass,
    /// The roll that is due.
    Roll,
    /// The computer's move.
    Think,
    /// For the person who is to move.
    Resign,
    /// On the analysis board, a step back.
    Undo,
    Redo,
    Level(u32),
    /// Judges the moves that have not been.
    Review,
    /// Closes the analysis board. All the commands below open it.
    Close,

    Study,
    /// To the review's turning point, if it has one.
    Overview,
    Back,
    /// In practice, to the next mistake.
    Forward,
    Start,
    End,
    /// To the move of the line that has this number.
    Go(usize),
    /// To the position after these moves, from the start.
    Visit(Vec<String>),
    /// To the next of the moves that the record has in place of the last one.
    Other {
        backward: bool,
    },
    /// Out of a variation, or of practice.
    Game,
    /// Into the line that the review prefers to the last move. In practice, it shows the answer.
    Better,
    Mistake {
        backward: bool,
    },
    TurningPoint,
    Promote,
    Delete,
    AddComment(String),
    SetComment(String),
    /// With `None`, the side is the person's own or else that of the move on show.
    TryAgain(#[serde(deserialize_with = "side_by_index")] Option<Side>),
}

fn side_by_index<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Side>, D::Error> {
    Ok(Option::<usize>::deserialize(deserializer)?.and_then(|index| Side::BOTH.get(index).copied()))
}

impl Command {
    pub(super) fn needs_review(&self) -> bool {
        use Command::{Better, Mistake, Overview, TryAgain, TurningPoint};
        matches!(self, Overview | Better | Mistake { .. } | TurningPoint | TryAgain(_))
    }
}

/// A text is the news of the event, in whole sentences. It may be empty.
pub enum Event {
    /// A move of the game, a pass or a roll.
    Played(String),
    Resigned,
    LostOnTime,
    /// By undo or redo.
    Jumped(String),
    LevelSet(u32),
    StudyOpened,
    StudyClosed,
    /// A move on the analysis board.
    Tried,
    /// Anything else there.
    Stepped(String),
    /// A variation has become the game, so a review of the old one is of no use.
    GameReplaced,
    PracticeBegun,
    /// An answer in practice has been judged.
    Graded(String),
    /// The session goes on once this has been run.
    Needs(Search),
    Reviewed(Assessment),
}
