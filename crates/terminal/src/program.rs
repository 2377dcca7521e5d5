//! From the arguments to a command, and from its result to an exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches, Command, FromArgMatches, value_parser};
use clap_complete::Shell;
use nply::Notation;
use serde_json::json;

use crate::app::Listing;
use crate::commands::{self, Status};
use crate::output::{self, Format, FormatArg, Table};
use crate::{App, interrupt};

/// A program with several games. Its commands take the game's name as their first argument.
///
/// ```no_run
/// # use {nply_othello::Othello, nply_tictactoe::TicTacToe};
/// use nply_terminal::{App, Suite};
///
/// fn main() -> std::process::ExitCode {
///     Suite::new("games", "1.0.0").game(App::new(Othello::new())).game(App::new(TicTacToe::new())).run()
/// }
/// ```
#[must_use]
pub struct Suite {
    name: &'static str,
    version: &'static str,
    games: Vec<Box<dyn AnyGame>>,
}

/// An [`App`] without its type.
trait AnyGame {
    fn listing(&self) -> Listing;
    fn dispatch(&self, command: &str, matches: &ArgMatches) -> Result<Status>;
}

impl<G: Notation> AnyGame for App<G> {
    fn listing(&self) -> Listing {
        Listing {
            name: G::NAME,
            about: self.about,
            players: self.players.iter().map(|player| (player.usage, player.about)).collect(),
            protocols: self.protocols.iter().map(|protocol| protocol.name).collect(),
        }
    }

    fn dispatch(&self, command: &str, matches: &ArgMatches) -> Result<Status> {
        commands::dispatch(self, command, matches)
    }
}

impl Suite {
    /// A program of this name and version, with no games yet.
    pub fn new(name: &'static str, version: &'static str) -> Suite {
        Suite { name, version, games: Vec::new() }
    }

    /// Adds a game.
    pub fn game<G: Notation>(mut self, app: App<G>) -> Suite {
        self.games.push(Box::new(app));
        self
    }

    /// Runs the command that the program's arguments give. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        let games: Vec<&dyn AnyGame> = self.games.iter().map(Box::as_ref).collect();
        let listings: Vec<Listing> = games.iter().map(|game| game.listing()).collect();
        let names =
            PossibleValuesParser::new(listings.iter().map(|game| PossibleValue::new(game.name).help(game.about)));
        let game = Arg::new(GAME).required(true).help("The game").value_parser(names).ignore_case(true);
        let example_game = listings.first().map_or(GAME, |game| game.name);
        let invocation = |command: &str| format!("{} {command} {example_game}", self.name);
        let root = Command::new(self.name)
            .version(self.version)
            .about("Play two-player games, count their trees and solve them")
            .subcommands(commands::grammars(&listings, Some(&game), invocation));
        exit_code(run(root, &games, &listings))
    }
}

const GAME: &str = "GAME";

pub(crate) fn run_single<G: Notation>(app: &App<G>) -> ExitCode {
    let listings = [app.listing()];
    let grammars = commands::grammars(&listings, None, |command| format!("{} {command}", G::NAME));
    exit_code(run(Command::new(G::NAME).about(app.about).subcommands(grammars), &[app], &listings))
}

/// `listings` has one for each of `games`, in the same order.
fn run(root: Command, games: &[&dyn AnyGame], listings: &[Listing]) -> Result<Status> {
    let mut root = with_own_commands(root);
    let Some(matches) = arguments(&mut root, listings)? else { return Ok(Status::Done) };
    match matches.subcommand() {
        Some(("games", matches)) => list_games(listings, FormatArg::from_arg_matches(matches)?.format),
        Some(("completions", matches)) => print_completions(&mut root, matches),
        Some((command, matches)) => {
            let name = matches.try_get_one::<String>(GAME).ok().flatten();
            let chosen = listings.iter().position(|game| name.is_none_or(|name| name.eq_ignore_ascii_case(game.name)));
            chosen.map_or(Ok(Status::BadInput), |index| games[index].dispatch(command, matches))
        }
        None => {
            output::note(&root.render_help().to_string());
            Ok(Status::BadInput)
        }
    }
}

/// The program's arguments or, with none and a terminal, those chosen from the menu. `None` if nothing is left to do.
fn arguments(root: &mut Command, games: &[Listing]) -> Result<Option<ArgMatches>> {
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.len() == 1 && io::stdin().is_terminal() && io::stdout().is_terminal() {
        let entries: Vec<_> = games.iter().map(|game| (game.name, game.about)).collect();
        let Some((game, options)) = commands::play::menu(&entries)? else { return Ok(None) };
        words.push("play".into());
        let names_game = root.get_subcommands().any(|command| command.get_arguments().any(|arg| arg.get_id() == GAME));
        words.extend(names_game.then(|| entries[game].0.into()));
        words.extend(options.into_iter().map(Into::into));
    }
    match root.try_get_matches_from_mut(words) {
        Ok(matches) => Ok(Some(matches)),
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => Ok(help.print().map(|()| None).map_err(output::OutputError)?),
    }
}

fn with_own_commands(root: Command) -> Command {
    let program = root.get_name().to_owned();
    let games = <FormatArg as clap::Args>::augment_args(Command::new("games"))
        .about("List the games")
        .after_help(format!("Examples:\n  {program} games"));
    let completions = Command::new("completions")
        .about("Print a completion script for a shell")
        .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(Shell)))
        .after_help(format!("Examples:\n  source <({program} completions bash)"));
    root.subcommands([games, completions])
}

fn list_games(games: &[Listing], format: Format) -> Result<Status> {
    let rows = games.iter().map(|game| json!({ "name": game.name, "description": game.about }));
    match format {
        Format::Json => rows.into_iter().try_for_each(|row| output::json(&row))?,
        Format::Csv => output::Csv::new().rows(rows)?,
        Format::Table => {
            let mut table = Table::new(["<game", "<description"]);
            games.iter().for_each(|game| table.row([game.name, game.about]));
            table.print()?;
        }
    }
    Ok(Status::Done)
}

fn print_completions(root: &mut Command, matches: &ArgMatches) -> Result<Status> {
    // Through a buffer, because the generator panics when it cannot write.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("SHELL") {
        clap_complete::generate(shell, root, root.get_name().to_owned(), &mut script);
    }
    io::stdout().write_all(&script).map_err(output::OutputError)?;
    Ok(Status::Done)
}

fn exit_code(result: Result<Status>) -> ExitCode {
    ExitCode::from(match result {
        Ok(_) if interrupt::happened() => 130,
        Ok(Status::Done) => 0,
        Ok(Status::Failed) => 1,
        Ok(Status::BadInput) => 2,
        Err(error) if output::is_closed_pipe(&error) => 0,
        Err(error) => {
            output::note(&format!("error: {error:#}"));
            if interrupt::happened() { 130 } else { 2 }
        }
    })
}
