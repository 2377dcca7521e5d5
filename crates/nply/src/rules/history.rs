//! A game as it is played: its moves and every position on the way.

use super::countdown::Countdown;
use super::values::drawn;
use crate::{Error, Game, Outcome};

/// A game from some start to now.
///
/// It applies the two rules that depend on the path. Where positions [repeat](Game::REPEATS), the third
/// occurrence of one draws the game, and so do too many plies with [no progress](Game::NO_PROGRESS_PLIES).
/// No repetition draws a game with [dice](Game::HAS_CHANCE).
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// let mut history = nply::History::new(Nim { stones: 6, turn: Side::First });
/// history.play(2)?;
/// history.play_list("1, 3")?;
/// assert_eq!(history.outcome().and_then(|outcome| outcome.winner()), Some(Side::First));
/// assert_eq!(history.undo(), Some(3));
/// assert!(history.play_text("4").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Game> {
    /// One more than there are moves.
    positions: Vec<G>,
    moves: Vec<G::Move>,
    /// The plies with no progress that led to the start.
    counter: u32,
}

impl<G: Game> History<G> {
    /// A game that has not moved from `start` yet.
    pub fn new(start: G) -> History<G> {
        History::with_counter(start, 0)
    }

    /// The same, where so many `plies` with [no progress](Game::NO_PROGRESS_PLIES) have led to `start`.
    #[doc(alias = "halfmove clock")]
    pub fn with_counter(start: G, plies: u32) -> History<G> {
        History { positions: vec![start], moves: Vec::new(), counter: plies.min(G::NO_PROGRESS_PLIES.unwrap_or(0)) }
    }

    /// Where the game began.
    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// Every position from the start to now. Move `i` was played in position `i`.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// How many of its first moves are those of `other`, if that has the same start.
    #[doc(hidden)]
    pub fn shared_plies(&self, other: &History<G>) -> usize {
        self.moves.iter().zip(&other.moves).take_while(|(ours, theirs)| ours == theirs).count()
    }

    /// How the game ended, by its own rules, by repetition or for lack of progress.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or_else(|| (self.is_threefold() || self.lacks_progress()).then(drawn::<G>))
    }

    /// Whether it is over though its position has moves.
    pub(crate) fn is_drawn_by_past(&self) -> bool {
        self.position().outcome().is_none() && self.outcome().is_some()
    }

    /// Whether the game has gone [too long](Game::NO_PROGRESS_PLIES) without progress.
    pub fn lacks_progress(&self) -> bool {
        self.countdown().is_over()
    }

    pub(crate) fn countdown(&self) -> Countdown {
        Countdown(Countdown::fresh::<G>().0 - self.counter_at(self.moves.len()))
    }

    /// How many plies in a row had made no progress after the first `plies` moves, up to the rule's limit.
    pub fn counter_at(&self, plies: usize) -> u32 {
        let limit = G::NO_PROGRESS_PLIES.unwrap_or(0);
        let played = self.positions.iter().zip(&self.moves[..plies]).rev().take(limit as usize);
        let stalled = played.take_while(|&(position, &mv)| !position.is_progress(mv)).count();
        (stalled as u32 + if stalled == plies { self.counter } else { 0 }).min(limit)
    }

    /// The positions that can still come back: those from the last progress to now.
    pub(crate) fn since_progress(&self) -> &[G] {
        let plies = self.moves.len();
        let recent = if G::NO_PROGRESS_PLIES.is_some() { self.counter_at(plies) as usize } else { plies };
        &self.positions[plies.saturating_sub(recent)..]
    }

    /// Whether the position now has occurred three times.
    pub fn is_threefold(&self) -> bool {
        is_threefold(&self.positions[..self.moves.len()], self.position())
    }

    /// Plays `mv`, or fails if the position does not allow it.
    ///
    /// A draw by the game's past does not bar a move, so that analysis can go on past one.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Error> {
        if !self.position().moves().any(|legal| legal == mv) {
            return Err(Error::IllegalMove(format!("{mv:?}")));
        }
        self.positions.push(self.position().play(mv));
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<G::Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The pass that the side to move must play, if it has no other move.
    pub fn forced_pass(&self) -> Option<G::Move> {
        let mut moves = self.position().moves();
        moves.next().filter(|&only| G::is_pass(only) && moves.next().is_none())
    }
}

/// How often a position may occur without drawing the game.
pub(crate) const ALLOWED: usize = 2;

/// Whether the past of a game of `G` can draw it.
#[inline(always)]
pub(crate) const fn has_past<G: Game>() -> bool {
    (G::REPEATS && !G::HAS_CHANCE) || G::NO_PROGRESS_PLIES.is_some()
}

/// Whether a game is drawn by reaching `position` after the `earlier` ones.
pub(crate) fn is_threefold<'a, G: Game>(earlier: impl IntoIterator<Item = &'a G>, position: &G) -> bool {
    G::REPEATS && !G::HAS_CHANCE && earlier.into_iter().filter(|&seen| seen == position).nth(ALLOWED - 1).is_some()
}
