//! The `engine` command, which answers another program, and the players that are other programs.

mod gtp;
mod lines;
mod outside;
mod session;

use std::io::{self, Read, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use nply::{Error, Notation, Player};

use self::outside::Controller;
use self::session::{Limits, Session};
use super::{Command, Status};
use crate::App;
use crate::options::{EngineArgs, parse_time};
use crate::output::OutputError;

/// What the crate exports from here.
pub(crate) mod api {
    pub use super::outside::{Controller, Link};
    pub use super::session::Session;
}

/// Be the engine of a GUI, on standard input and output
#[derive(clap::Args)]
pub(crate) struct Engine {
    /// `gtp`, or a protocol that the game adds, such as `nboard`
    #[arg(long, value_name = "NAME")]
    protocol: String,
    /// Never look further ahead than this
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Never think longer about a move [default: 200ms, unless there is a clock or a depth]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Command for Engine {
    const NAME: &'static str = "engine";
    const EXAMPLES: &'static [&'static str] = &["--protocol gtp", "--protocol gtp --time 2s --threads 1"];

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let limits = Limits { depth: self.depth, time: self.time };
        let mut output = io::stdout();
        let session = Session::new(self.engine.engine(app)?, limits, Box::new(io::stdin()), &mut output)?;
        serve(app, &self.protocol, session)?;
        Ok(Status::Done)
    }
}

fn serve<G: Notation>(app: &App<G>, protocol: &str, mut session: Session<'_, G>) -> Result<()> {
    let Protocols(added) = &app.protocols;
    match added.iter().find(|(name, _)| name.eq_ignore_ascii_case(protocol)) {
        Some((_, serve)) => serve(&mut session)?,
        None if protocol.eq_ignore_ascii_case("gtp") => gtp::serve(app, &mut session),
        None => {
            let others: String = added.iter().map(|(name, _)| format!(", {name}")).collect();
            bail!("{} has no protocol `{protocol}`; it has: gtp{others}", G::NAME)
        }
    }
    Ok(session.finish().map_err(OutputError)?)
}

/// The player `gtp:COMMAND`, started and ready to move.
pub(crate) fn gtp_player<G: Notation>(app: &App<G>, command: &str) -> Result<Box<dyn Player<G>>> {
    Ok(gtp::Gtp::new(app).seat(command)?)
}

type Serve<G> = fn(&mut Session<'_, G>) -> Result<(), Error>;

/// The protocols that a game adds to GTP.
pub(crate) struct Protocols<G: Notation>(Vec<(&'static str, Serve<G>)>);

impl<G: Notation> Default for Protocols<G> {
    fn default() -> Protocols<G> {
        Protocols(Vec::new())
    }
}

impl<G: Notation> App<G> {
    /// Adds `engine --protocol NAME`, which calls `serve`. Every game has `gtp` already.
    ///
    /// ```
    /// use nply::{Error, Notation};
    /// use nply_terminal::{App, Session};
    /// # use nply_tictactoe::TicTacToe;
    ///
    /// /// Reads a position and writes a move.
    /// fn one_line<G: Notation>(session: &mut Session<'_, G>) -> Result<(), Error> {
    ///     while let Some(Ok(position)) = session.receive().map(|line| G::parse_position(&line)) {
    ///         let analysis = session.search(&position, session.query(None, None), |_| Vec::new())?;
    ///         session.send(&analysis.best().map(G::move_text).unwrap_or_default());
    ///     }
    ///     Ok(())
    /// }
    ///
    /// let app = App::new(TicTacToe::new()).protocol("one-line", one_line);
    /// ```
    #[doc(hidden)]
    pub fn protocol(mut self, name: &'static str, serve: fn(&mut Session<'_, G>) -> Result<(), Error>) -> App<G> {
        self.protocols.0.push((name, serve));
        self
    }

    /// Answers `input` as `engine --depth 1` would. For tests and fuzzing.
    #[doc(hidden)]
    pub fn serve(&self, protocol: &str, input: impl Read + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
        let (engine, limits) = (nply::Engine::new().memory(1 << 16), Limits { depth: Some(1), time: None });
        let session = Session::new(engine, limits, Box::new(input), output).map_err(io::Error::other)?;
        serve(self, protocol, session).map_err(io::Error::other)
    }

    /// The controller behind `gtp:COMMAND`, to run on a scripted link. For tests and fuzzing.
    #[doc(hidden)]
    pub fn gtp_controller(&self) -> impl Controller<G> + use<G> {
        gtp::Gtp::new(self)
    }
}
