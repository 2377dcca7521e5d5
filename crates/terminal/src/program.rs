//! From the arguments to a command, and from its result to an exit status.

use std::env::args_os;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches, Command, FromArgMatches, value_parser};
use clap_complete::Shell;
use nply_session::answers::Offer;
use nply_session::erased::{AnyGame, GameInfo};

use crate::commands::{self, Status};
use crate::output::{self, Format, FormatArg, TextTable};
use crate::{interrupt, screen};

const GAME: &str = "GAME";

pub(crate) fn run_suite(name: &'static str, version: &'static str, games: &[Arc<dyn AnyGame>]) -> ExitCode {
    suite_status(name, version, games, args_os().collect()).into()
}

pub(crate) fn run_single(game: Arc<dyn AnyGame>) -> ExitCode {
    single_status(game, args_os().collect()).into()
}

/// Runs a program of several games, and gives its exit status. The first of the `words` names the program.
pub fn suite_status(name: &'static str, version: &'static str, games: &[Arc<dyn AnyGame>], words: Vec<OsString>) -> u8 {
    let names = games.iter().map(|game| game.info());
    let names = names.map(|game| PossibleValue::new(game.name).aliases(game.aliases).help(game.about));
    let game = Arg::new(GAME).required(true).help("The game").value_parser(PossibleValuesParser::new(names));
    let example_game = games.first().map_or(GAME, |game| game.info().name);
    let invocation = |command: &str| format!("{name} {command} {example_game}");
    let root = Command::new(name)
        .version(version)
        .about("Play two-player games, count their trees and solve them")
        .subcommands(commands::grammars(games, Some(&game.ignore_case(true)), &invocation));
    exit_status(run(root, games, words))
}

/// The same for a program of one game.
pub fn single_status(game: Arc<dyn AnyGame>, words: Vec<OsString>) -> u8 {
    let (GameInfo { name, about, .. }, games) = (*game.info(), [game]);
    let grammars = commands::grammars(&games, None, &|command| format!("{name} {command}"));
    exit_status(run(Command::new(name).about(about).subcommands(grammars), &games, words))
}

fn run(root: Command, games: &[Arc<dyn AnyGame>], words: Vec<OsString>) -> Result<Status> {
    let mut root = with_own_commands(root);
    let offers: Vec<Offer> = games.iter().map(|game| Offer::of(&**game)).collect();
    let Some(matches) = arguments(&mut root, &offers, words)? else { return Ok(Status::Done) };
    match matches.subcommand() {
        Some(("games", matches)) => list_games(&offers, FormatArg::from_arg_matches(matches)?.format),
        Some(("completions", matches)) => print_completions(&mut root, matches),
        Some((command, matches)) => {
            let name = matches.try_get_one::<String>(GAME).ok().flatten();
            let chosen = games.iter().find(|game| name.is_none_or(|name| game.info().is_named(name)));
            if command == commands::web::NAME {
                return commands::web::run(games, chosen.filter(|_| name.is_some() || games.len() == 1), matches);
            }
            chosen.map_or(Ok(Status::BadInput), |game| commands::dispatch(game, command, matches))
        }
        None => {
            output::note(&root.render_help().to_string());
            Ok(Status::BadInput)
        }
    }
}

/// The program's arguments or, with none and a terminal, those chosen from the menu. `None` if nothing is left to do.
fn arguments(root: &mut Command, games: &[Offer], mut words: Vec<OsString>) -> Result<Option<ArgMatches>> {
    if words.len() == 1 && io::stdin().is_terminal() && io::stdout().is_terminal() {
        let Some((game, options)) = screen::menu(games)? else { return Ok(None) };
        words.push("play".into());
        let names_game = root.get_subcommands().any(|command| command.get_arguments().any(|arg| arg.get_id() == GAME));
        words.extend(names_game.then(|| games[game].name.into()));
        words.extend(options.into_iter().map(Into::into));
    }
    match root.try_get_matches_from_mut(words) {
        Ok(matches) => Ok(Some(matches)),
        Err(error) if error.use_stderr() => Err(error.into()),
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

fn list_games(games: &[Offer], format: Format) -> Result<Status> {
    match format {
        Format::Json => games.iter().try_for_each(output::json)?,
        Format::Csv => output::Csv::new().rows(games)?,
        Format::Table => {
            let variants = if games.iter().all(|game| game.variants.is_empty()) { "<" } else { "<variants" };
            let mut table = TextTable::new(["<game", "<description", variants]);
            games.iter().for_each(|game| table.row([game.name, game.description, &game.variants.join(" ")]));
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

fn exit_status(result: Result<Status>) -> u8 {
    match result {
        Ok(_) if interrupt::happened() => 130,
        Ok(Status::Done) => 0,
        Ok(Status::Failed) => 1,
        Ok(Status::BadInput) => 2,
        Err(error) if output::is_closed_pipe(&error) => 0,
        Err(error) => {
            match error.downcast_ref::<clap::Error>() {
                Some(usage) => drop(usage.print()),
                None => output::note(&format!("error: {error:#}")),
            }
            if interrupt::happened() { 130 } else { 2 }
        }
    }
}
