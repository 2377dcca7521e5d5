//! Talking to other programs: being their engine, and seating them as players.

mod gtp;
mod lines;
mod outside;
mod session;

use std::io::{self, Read, Write};

use anyhow::{Result, bail};
use nply::{Error, Notation, Player};

pub use self::outside::{Controller, Link};
pub(crate) use self::session::Limits;
pub use self::session::Session;
use crate::App;
use crate::output::OutputError;

/// A protocol that a game adds to GTP.
pub(crate) struct Protocol<G: Notation> {
    pub(crate) name: &'static str,
    serve: fn(&mut Session<'_, G>) -> Result<(), Error>,
}

/// Answers in the protocol called `name` until the session ends.
pub(crate) fn serve<G: Notation>(app: &App<G>, name: &str, mut session: Session<'_, G>) -> Result<()> {
    match app.protocols.iter().find(|protocol| protocol.name.eq_ignore_ascii_case(name)) {
        Some(protocol) => (protocol.serve)(&mut session)?,
        None if name.eq_ignore_ascii_case("gtp") => gtp::serve(app, &mut session),
        None => {
            let others: String = app.protocols.iter().map(|protocol| format!(", {}", protocol.name)).collect();
            bail!("{} has no protocol `{name}`; it has: gtp{others}", G::NAME)
        }
    }
    Ok(session.finish().map_err(OutputError)?)
}

/// The player `gtp:COMMAND`, started and ready to move.
pub(crate) fn gtp_player<G: Notation>(app: &App<G>, command: &str) -> Result<Box<dyn Player<G>>> {
    Ok(gtp::Gtp::new(app).seat(command)?)
}

#[doc(hidden)]
impl<G: Notation> App<G> {
    /// Adds `engine --protocol NAME`, which calls `serve`. Every game has `gtp` already.
    pub fn protocol(mut self, name: &'static str, serve: fn(&mut Session<'_, G>) -> Result<(), Error>) -> App<G> {
        self.protocols.push(Protocol { name, serve });
        self
    }

    /// Answers `input` as `engine --depth 1` would. For fuzzing.
    pub fn serve(&self, protocol: &str, input: impl Read + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
        let (engine, limits) = (nply::Engine::new().memory(1 << 16), Limits { depth: Some(1), time: None });
        let session = Session::new(engine, limits, Box::new(input), output).map_err(io::Error::other)?;
        serve(self, protocol, session).map_err(io::Error::other)
    }

    /// The controller behind `gtp:COMMAND`, to run on a scripted link. For fuzzing.
    pub fn gtp_controller(&self) -> impl Controller<G> + use<G> {
        gtp::Gtp::new(self)
    }
}
