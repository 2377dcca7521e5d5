//! What an archive knows about a position. The keys are a promise.

use nply::{Outcome, Side};
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Exploration {
    /// Those that reach the position, whether or not they go on.
    pub games: usize,
    pub opening: Option<&'static str>,
    /// The most played first.
    pub moves: Vec<Continuation>,
    /// The games by their places in the archive, each with the ply at which it has the position.
    #[serde(skip)]
    pub(super) found: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Continuation {
    #[serde(rename = "move")]
    pub mv: String,
    #[serde(flatten)]
    pub tally: Tally,
}

/// A game whose result is not known counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: usize,
    pub first_wins: usize,
    pub draws: usize,
    pub second_wins: usize,
    #[serde(skip)]
    lost_for_both: usize,
}

impl Tally {
    pub(super) fn add(&mut self, result: Option<Outcome>, is_lost_for_both: bool) {
        self.games += 1;
        match result.map(Outcome::winner) {
            Some(Some(Side::First)) => self.first_wins += 1,
            Some(Some(Side::Second)) => self.second_wins += 1,
            Some(None) => self.draws += 1,
            None => self.lost_for_both += usize::from(is_lost_for_both),
        }
    }

    /// The share of the points that `side` took, such as `54%`. Empty if no result is known.
    pub fn score(&self, side: Side) -> String {
        let wins = [self.first_wins, self.second_wins][side.index()];
        match self.first_wins + self.draws + self.second_wins + self.lost_for_both {
            0 => String::new(),
            known => format!("{:.0}%", (100 * wins + 50 * self.draws) as f64 / known as f64),
        }
    }
}
