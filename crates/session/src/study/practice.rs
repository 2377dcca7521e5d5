//! How far a person is with trying their mistakes again.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Practice {
    /// The plies of the mistakes.
    pub(super) mistakes: Vec<usize>,
    pub(super) current: usize,
    /// How many were mended without seeing the answer.
    pub(super) mended: usize,
    /// Whether the board shows an answer, and waits to go on.
    pub(super) is_answered: bool,
}

impl Practice {
    pub fn is_answered(&self) -> bool {
        self.is_answered
    }

    pub(super) fn ply(&self) -> usize {
        self.mistakes[self.current]
    }

    /// `2 of 5`.
    pub(super) fn progress(&self) -> String {
        format!("{} of {}", self.current + 1, self.mistakes.len())
    }
}
