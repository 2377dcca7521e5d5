//! A player that starts an engine, checks its moves, notices if it dies or hangs, and ends it.

use std::sync::Arc;
use std::time::Duration;

use nply::{Clock, Error, Query, Stop};
use nply_session::erased::{Algorithm, AnyGame, AnyHistory, AnyPlayer, Listener, Move, Resources};

use super::link::Link;
use crate::lines::excerpt;

/// The side of a protocol that asks an outside engine for its moves.
pub trait Controller: Send {
    /// Prepares an engine that has just started, and waits until it is ready.
    /// After a failure this is called again, for a new process that knows no game.
    fn greet(&mut self, link: &mut Link) -> Result<(), Error>;

    /// What the engine is to be told of its clock, when it is next asked.
    fn set_time_left(&mut self, time: Option<Duration>);

    /// The text of the engine's move. The game is not over and the move is not
    /// a forced pass, but it may be another game than last time.
    /// An engine that resigns gives [`Error::GameOver`].
    fn ask(&mut self, link: &mut Link, history: &AnyHistory) -> Result<String, Error>;
}

/// Starts `command`, split into words and without a shell, as a player.
pub(crate) fn seat(
    game: &Arc<dyn AnyGame>,
    controller: Box<dyn Controller>,
    command: &str,
    interrupt: &Stop,
) -> Result<Box<dyn AnyPlayer>, Error> {
    let (game, command, interrupt) = (Arc::clone(game), command.to_owned(), interrupt.clone());
    let mut outsider = Outsider { game, controller, command, interrupt, link: None };
    outsider.link = Some(outsider.start(&Stop::new())?);
    Ok(Box::new(outsider))
}

struct Outsider {
    game: Arc<dyn AnyGame>,
    controller: Box<dyn Controller>,
    command: String,
    interrupt: Stop,
    /// `None` after a failure, until the engine is needed again.
    link: Option<Link>,
}

impl Outsider {
    fn start(&mut self, stop: &Stop) -> Result<Link, Error> {
        let mut link = Link::start(&self.command, &self.interrupt)?;
        link.watch_stop(stop);
        self.controller.greet(&mut link)?;
        Ok(link)
    }

    /// The engine's own move. A failure ends the engine, since nobody knows what state it is in.
    fn consult(&mut self, history: &AnyHistory, stop: &Stop, left: Option<Duration>) -> Result<Move, Error> {
        let mut link = self.link.take().map_or_else(|| self.start(stop), Ok)?;
        link.watch_stop(stop);
        link.is_on_clock = left.is_some();
        self.controller.set_time_left(left);
        let text = match self.controller.ask(&mut link, history) {
            Err(Error::GameOver) => {
                // It has resigned, and is in good order for the next game.
                self.link = Some(link);
                return Err(Error::GameOver);
            }
            answer => answer?,
        };
        let mut trial = history.alone();
        trial.play_text(&text).map_err(|reason| {
            let position = history.position_text();
            link.fault(&format!("played the illegal move `{}` in `{position}`: {reason}", excerpt(&text)))
        })?;
        self.link = Some(link);
        Ok(trial.move_at(0))
    }
}

impl AnyPlayer for Outsider {
    fn choose(
        &mut self,
        history: &AnyHistory,
        stop: &Stop,
        clock: Option<Clock>,
        _: Listener<'_>,
    ) -> Result<Move, Error> {
        if history.outcome().is_some() {
            return Err(Error::GameOver);
        }
        if let Some(pass) = history.forced_pass() {
            return Ok(pass);
        }
        // Once its time is up, the move is of no use.
        let left = clock.map(|clock| clock.left());
        let stop = &stop.or_after(left.unwrap_or(Duration::MAX));
        match self.consult(history, stop, left) {
            Err(Error::GameOver) => Err(Error::GameOver),
            // "Move now" is owed a move, even by an engine that cannot be hurried.
            Err(_) if stop.is_stopped() => {
                let (mut engine, glance) = (self.game.engine(&Resources::within(1 << 20)), Query::new().depth(4));
                engine
                    .search(Algorithm::Hybrid, history, &glance.nodes(20_000), None)?
                    .best()
                    .cloned()
                    .ok_or(Error::GameOver)
            }
            result => result,
        }
    }

    fn prepare(&mut self) -> Result<(), Error> {
        if self.link.is_none() {
            self.link = Some(self.start(&Stop::new())?);
        }
        Ok(())
    }

    fn can_lose_on_time(&self) -> bool {
        true
    }
}

impl Drop for Outsider {
    fn drop(&mut self) {
        if let Some(link) = self.link.take() {
            link.quit();
        }
    }
}
