//! Another program as a player, whatever protocol it speaks.

mod link;
mod process;

pub use link::Link;

use nply::{Engine, Error, History, Notation, Player, Query, Thinking};

use super::lines::excerpt;

/// The side of a protocol that asks an outside engine for its moves.
///
/// [`seat`](Controller::seat) makes a player of it, which starts the engine,
/// checks its moves, notices if it dies or hangs, and ends it.
pub trait Controller<G: Notation>: Send + Sized + 'static {
    /// Prepares an engine that has just started, and waits until it is ready.
    /// After a failure this is called again, for a new process that knows no game.
    fn greet(&mut self, link: &mut Link) -> Result<(), Error>;

    /// The text of the engine's move. The game is not over and the move is not
    /// a forced pass, but it may be another game than last time.
    /// An engine that resigns gives [`Error::GameOver`].
    fn ask(&mut self, link: &mut Link, history: &History<G>) -> Result<String, Error>;

    /// Starts `command`, split into words and without a shell, as a player.
    fn seat(mut self, command: &str) -> Result<Box<dyn Player<G>>, Error> {
        let link = Some(start(&mut self, command, &Thinking::default())?);
        Ok(Box::new(Outsider { controller: self, command: command.to_owned(), link }))
    }
}

fn start<G: Notation>(
    controller: &mut impl Controller<G>,
    command: &str,
    thinking: &Thinking<'_, G>,
) -> Result<Link, Error> {
    let mut link = Link::start(command)?;
    link.obey(thinking.stop());
    controller.greet(&mut link)?;
    Ok(link)
}

struct Outsider<C> {
    controller: C,
    command: String,
    /// `None` after a failure, until the engine is needed again.
    link: Option<Link>,
}

impl<C> Outsider<C> {
    /// The engine's own move. A failure ends the engine, since nobody knows what state it is in.
    fn consult<G: Notation>(&mut self, history: &History<G>, thinking: &Thinking<'_, G>) -> Result<G::Move, Error>
    where
        C: Controller<G>,
    {
        let mut link = self.link.take().map_or_else(|| start(&mut self.controller, &self.command, thinking), Ok)?;
        link.obey(thinking.stop());
        let text = match self.controller.ask(&mut link, history) {
            Err(Error::GameOver) => {
                // It has resigned, and is in good order for the next game.
                self.link = Some(link);
                return Err(Error::GameOver);
            }
            answer => answer?,
        };
        let mv = History::new(history.position().clone()).play_text(&text).map_err(|reason| {
            let position = history.position().position_text();
            link.fault(&format!("played the illegal move `{}` in `{position}`: {reason}", excerpt(&text)))
        })?;
        self.link = Some(link);
        Ok(mv)
    }
}

impl<G: Notation, C: Controller<G>> Player<G> for Outsider<C> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        if history.position().outcome().is_some() {
            return Err(Error::GameOver);
        }
        if let Some(pass) = history.forced_pass() {
            return Ok(pass);
        }
        match self.consult(history, thinking) {
            Err(Error::GameOver) => Err(Error::GameOver),
            // "Move now" is owed a move, even by an engine that cannot be hurried.
            Err(_) if thinking.stop().is_stopped() => {
                let glance = Query::new().depth(4).nodes(20_000);
                Engine::new().memory(1 << 20).search(history.position(), &glance)?.best().ok_or(Error::GameOver)
            }
            result => result,
        }
    }
}

impl<C> Drop for Outsider<C> {
    fn drop(&mut self) {
        if let Some(link) = self.link.take() {
            link.quit();
        }
    }
}
