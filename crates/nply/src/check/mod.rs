//! Tests that a game keeps the contracts of [`Game`], [`Notation`](crate::Notation) and [`Drawing`](crate::Drawing).
//!
//! A search trusts a game completely, so a slip in its rules or hooks shows up
//! as a wrong answer far from its cause. Call [`rules`] or a [`Check`] from a
//! test, and the slip is named instead, with a short list of moves that shows it.
//!
//! ```
//! # use nply::{Game, Outcome, Side};
//! #[derive(Clone, PartialEq, Eq, Hash)]
//! struct Nim { stones: u32, turn: Side }
//!
//! impl Game for Nim {
//!     fn outcome(&self) -> Option<Outcome> { (self.stones <= 1).then_some(Outcome::win(!self.turn)) }
//!     fn moves(&self) -> impl Iterator<Item = u32> { 1..=self.stones.min(3) }
//!     // ...
//! #   type Move = u32;
//! #   fn turn(&self) -> Side { self.turn }
//! #   fn play(&self, take: u32) -> Nim { Nim { stones: self.stones - take, turn: !self.turn } }
//! }
//!
//! let failure = nply::check::rules(&Nim { stones: 7, turn: Side::First }).unwrap_err();
//! assert_eq!(failure.rule, nply::check::Rule::Moves);
//! assert_eq!(failure.detail, "the game is over, but 1 is still a move");
//! assert_eq!(failure.moves, ["3", "3"]);
//! ```

mod contracts;
mod dice;
mod examiner;
mod explore;
mod hooks;
mod idle;
mod keys;
mod line;
mod notation;
mod picture;
mod play;
mod prover;
mod rule;
mod setup;
mod shrink;

pub use examiner::Report;
pub use rule::{Failure, Rule};
pub use setup::Check;

use crate::Game;

/// Checks every contract of [`Game`], hooks included, from `start`.
///
/// Use a [`Check`] to cover text and drawing too, or to play more games.
pub fn rules<G: Game>(start: &G) -> Result<Report, Failure> {
    Check::new(start.clone()).run()
}

impl<G: Game> Check<G> {
    /// Runs the check, as far as the first broken rule. A panic in the game is one such.
    pub fn run(&self) -> Result<Report, Failure> {
        let mut examiner = examiner::Examiner::new(self);
        match examiner.guarded(explore::explore) {
            Ok(()) => Ok(examiner.report),
            Err(fault) => Err(shrink::shortest_failure(&mut examiner, fault)),
        }
    }
}
