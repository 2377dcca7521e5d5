//! The trait that every opponent implements.

use std::time::Duration;

use crate::search::clock::Share;
use crate::{Analysis, Clock, Error, Game, History, Query, Stop};

/// Something that chooses moves. [`players`](crate::players) has ready ones.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::{Error, Game, History, Player, Thinking};
///
/// /// Takes as many stones as it may.
/// struct Greedy;
///
/// impl Player<Nim> for Greedy {
///     fn choose(&mut self, history: &History<Nim>, _: &mut Thinking<'_, Nim>) -> Result<u32, Error> {
///         history.position().moves().max().ok_or(Error::GameOver)
///     }
/// }
///
/// let history = History::new(Nim { stones: 10, turn: Side::First });
/// assert_eq!(Greedy.choose(&history, &mut Thinking::default())?, 3);
/// # Ok::<(), Error>(())
/// ```
pub trait Player<G: Game>: Send {
    /// A legal move for the side to move in `history`, which may be any game:
    /// a new one, or an old one with moves taken back.
    ///
    /// A [finished game](History::outcome) is an [`Error::GameOver`], and one that waits for the
    /// [dice](crate::Dice) an [`Error::RollIsDue`].
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error>;

    /// Thinks on the opponent's time, in a `history` where that is to move, until `stop` or until there is no more
    /// to find. What it keeps helps with its next move. By default it does nothing.
    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        let _ = (history, stop);
        Ok(())
    }
}

/// A thinking player's link to whoever waits for its move.
pub struct Thinking<'a, G: Game> {
    stop: Stop,
    clock: Option<(Clock, Share)>,
    on_progress: Option<Listener<'a, G>>,
}

type Listener<'a, G> = Box<dyn FnMut(&Analysis<G>) + Send + 'a>;

impl<'a, G: Game> Thinking<'a, G> {
    /// A link on which `stop` means "move now".
    pub fn new(stop: Stop) -> Thinking<'a, G> {
        Thinking { stop, clock: None, on_progress: None }
    }

    /// Puts the player on `clock` for its move in `position`, from now. The [stop](Thinking::stop) then also comes
    /// at the clock's [hard limit](Clock::limit), so a player that heeds it is never late.
    #[must_use]
    pub fn with_clock(self, clock: Clock, position: &G) -> Thinking<'a, G> {
        let share = clock.share(position.plies_left());
        Thinking { stop: self.stop.or_after(share.hard), clock: Some((clock, share)), ..self }
    }

    /// Hands whatever the player reports to `listener`.
    #[must_use]
    pub fn on_progress(mut self, listener: impl FnMut(&Analysis<G>) + Send + 'a) -> Thinking<'a, G> {
        self.on_progress = Some(Box::new(listener));
        self
    }

    /// The handle that asks the player to move now. Poll it, or give a clone to a [`Query`](crate::Query::stop).
    #[must_use = "this returns the handle, and stops nothing"]
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// The player's clock as its move began, if it has one.
    pub fn clock(&self) -> Option<Clock> {
        self.clock.map(|(clock, _)| clock)
    }

    /// `query` with this link's stop, and [within its clock](Clock::limit). It is as selective as it was.
    pub fn limit(&self, query: Query) -> Query {
        let query = query.stop(self.stop.clone());
        let Some((_, share)) = self.clock else { return query };
        Query { selectivity: Some(query.selectivity_to_search()), ..query }.within(share)
    }

    /// `time`, or the clock's soft limit if that is less.
    pub(super) fn at_most(&self, time: Duration) -> Duration {
        self.clock.map_or(time, |(_, share)| share.soft.min(time))
    }

    /// Tells the listener what the player has found so far.
    pub fn report(&mut self, analysis: &Analysis<G>) {
        if let Some(listener) = &mut self.on_progress {
            listener(analysis);
        }
    }
}

/// A link that nobody stops or listens to.
impl<G: Game> Default for Thinking<'_, G> {
    fn default() -> Self {
        Thinking::new(Stop::new())
    }
}
