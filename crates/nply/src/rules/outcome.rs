//! How a game ended.

use std::cmp::Ordering;
use std::fmt;

use crate::{Side, Value};

/// How a finished game ended: who won, and by how much where the game counts that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Side>,
    margin: Option<u16>,
}

impl Outcome {
    /// A draw in a game that counts no margin.
    pub const DRAW: Outcome = Outcome { winner: None, margin: None };

    /// A win in a game that counts no margin.
    #[inline]
    pub const fn win(winner: Side) -> Outcome {
        Outcome { winner: Some(winner), margin: None }
    }

    /// `side` ends `lead` points ahead: behind if it is negative, level if zero.
    /// A game that uses this sets [`Game::HAS_MARGIN`](crate::Game::HAS_MARGIN).
    ///
    /// # Panics
    /// If the lead is beyond [`Value::MAX_POINTS`] either way.
    #[inline]
    pub fn by_margin(side: Side, lead: i32) -> Outcome {
        let margin = lead.unsigned_abs();
        assert!(margin <= Value::MAX_POINTS as u32, "a margin of {lead} is beyond Value::MAX_POINTS");
        let winner = match lead.cmp(&0) {
            Ordering::Greater => Some(side),
            Ordering::Less => Some(!side),
            Ordering::Equal => None,
        };
        Outcome { winner, margin: Some(margin as u16) }
    }

    /// The winner, or `None` in a draw.
    #[inline]
    pub const fn winner(self) -> Option<Side> {
        self.winner
    }

    /// How far ahead `side` ended, if the game counts that.
    #[inline]
    pub fn margin(self, side: Side) -> Option<i32> {
        let sign = if self.winner == Some(side) { 1 } else { -1 };
        self.margin.map(|margin| sign * i32::from(margin))
    }

    /// Whether `side` won, drew or lost.
    #[inline]
    pub fn verdict(self, side: Side) -> Verdict {
        match self.winner {
            None => Verdict::Draw,
            Some(winner) if winner == side => Verdict::Win,
            Some(_) => Verdict::Loss,
        }
    }

    /// What this is worth to `side`, `ply` plies below the root of a search.
    #[inline]
    #[doc(hidden)]
    pub fn value(self, side: Side, ply: u32) -> Value {
        match (self.margin(side), self.verdict(side)) {
            (Some(margin), _) => Value::points(margin),
            (None, Verdict::Win) => Value::win_in(ply),
            (None, Verdict::Loss) => Value::loss_in(ply),
            (None, Verdict::Draw) => Value::ZERO,
        }
    }
}

/// A win, draw or loss, as one side sees it. Displays as `win`, `draw` or `loss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    /// The side loses.
    Loss,
    /// Neither side wins.
    Draw,
    /// The side wins.
    Win,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Loss => "loss",
            Verdict::Draw => "draw",
            Verdict::Win => "win",
        })
    }
}
