//! Tests that a game keeps the contracts of [`Game`], [`Notation`] and [`Drawing`].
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
mod examiner;
mod explore;
mod hooks;
mod keys;
mod line;
mod notation;
mod picture;
mod prover;
mod rule;
mod shrink;

pub use rule::{Failure, Rule};

use crate::{Drawing, Game, Notation, Picture, Spot, Stop};

/// Checks every contract of [`Game`], hooks included, from `start`.
///
/// Use a [`Check`] to cover text and drawing too, or to play more games.
pub fn rules<G: Game>(start: &G) -> Result<Report, Failure> {
    Check::new(start.clone()).run()
}

/// A check with a choice of traits to cover, games and seed.
///
/// It examines the positions nearest the start, and then those of random games.
/// Speed hooks are held against a plain search, wherever a short one can decide.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// let report = nply::check::Check::new(Nim { stones: 10, turn: Side::First }).notation().games(20).run()?;
/// assert_eq!(report.games, 20);
/// # Ok::<(), nply::check::Failure>(())
/// ```
#[must_use]
pub struct Check<G: Game> {
    start: G,
    games: u32,
    seed: u64,
    stop: Stop,
    text: Option<notation::Methods<G>>,
    picture: Option<picture::Methods<G>>,
}

impl<G: Game> Check<G> {
    /// A check of the [`Game`] trait alone, by 100 games from `start`, the same on every run.
    pub fn new(start: G) -> Check<G> {
        Check { start, games: 100, seed: 0, stop: Stop::new(), text: None, picture: None }
    }

    /// Covers [`Notation`] too, and writes a failure's moves in it.
    pub fn notation(mut self) -> Check<G>
    where
        G: Notation,
    {
        self.text = Some(notation::Methods::new());
        self
    }

    /// Covers [`Drawing`] too.
    pub fn drawn(self) -> Check<G>
    where
        G: Drawing,
    {
        self.drawing_by(G::draw, G::spots)
    }

    /// As [`drawn`](Check::drawn), for code that holds the trait's methods but cannot name the trait.
    #[doc(hidden)]
    pub fn drawing_by(mut self, draw: fn(&G) -> Picture, spots: fn(&G, G::Move) -> Vec<Spot>) -> Check<G> {
        self.picture = Some(picture::Methods { draw, spots });
        self
    }

    /// Plays this many random games.
    pub fn games(mut self, games: u32) -> Check<G> {
        self.games = games;
        self
    }

    /// Plays other games.
    pub fn seed(mut self, seed: u64) -> Check<G> {
        self.seed = seed;
        self
    }

    /// Ends early, with a report of what was done, once `stop` is stopped.
    pub fn stop(mut self, stop: Stop) -> Check<G> {
        self.stop = stop;
        self
    }

    /// Runs the check, as far as the first broken rule. A panic in the game is one such.
    pub fn run(&self) -> Result<Report, Failure> {
        let mut examiner = examiner::Examiner::new(self);
        match examiner.guarded(explore::explore) {
            Ok(()) => Ok(examiner.report),
            Err(fault) => Err(shrink::shortest_failure(&mut examiner, fault)),
        }
    }
}

/// What a check covered without finding a fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The random games played.
    pub games: u32,
    /// The positions examined.
    pub positions: u64,
    /// The positions in which a speed hook made a claim, and plain search proved it right.
    pub confirmed: u64,
    /// The positions in which a speed hook made a claim too deep for plain search to decide.
    pub undecided: u64,
}
