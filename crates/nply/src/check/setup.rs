//! What a check covers, and how hard it looks.

use super::{notation, picture};
use crate::{Bitboards, Drawing, Game, Notation, Picture, Spot, Stop};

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
    pub(super) start: G,
    pub(super) games: u32,
    pub(super) seed: u64,
    pub(super) stop: Stop,
    pub(super) text: Option<notation::Methods<G>>,
    pub(super) picture: Option<picture::Methods<G>>,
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

    /// Only writes a failure's moves in the [`Notation`], for a game that cannot read positions.
    #[doc(hidden)]
    pub fn notation_unchecked(mut self) -> Check<G>
    where
        G: Notation,
    {
        let (examine, finish) = (|_: &mut _, _: &_, _: &_| Ok(()), |_: &mut _, _: &_| Ok(()));
        self.text = Some(notation::Methods { examine, finish, ..notation::Methods::new() });
        self
    }

    /// Covers [`Drawing`] too.
    pub fn drawn(self) -> Check<G>
    where
        G: Drawing,
    {
        self.drawing_by(G::draw, G::spots, G::bitboards)
    }

    /// As [`drawn`](Check::drawn), for code that holds the trait's methods but cannot name the trait.
    #[doc(hidden)]
    pub fn drawing_by(
        mut self,
        draw: fn(&G) -> Picture,
        spots: fn(&G, G::Move) -> Vec<Spot>,
        bitboards: fn(&G, &mut Bitboards),
    ) -> Check<G> {
        self.picture = Some(picture::Methods { draw, spots, bitboards });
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
}
