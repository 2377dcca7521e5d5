//! The `web` command. It alone needs no game, and is given them all.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgMatches, FromArgMatches};
use nply_session::erased::AnyGame;
use nply_web::Games;

use super::command::Status;
use crate::arguments::{EngineArgs, variant};
use crate::{interrupt, output};

/// Play and study in the browser, on this machine
#[derive(clap::Args)]
pub(crate) struct Web {
    /// The port on 127.0.0.1; 0 takes any free one [default: 7359, if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
    /// Where a copy of each game is kept [default: nply/games in the user's data folder]
    #[arg(long = "games", value_name = "FOLDER")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) const NAME: &str = "web";
pub(super) const EXAMPLES: &[&str] = &["", "--port 8000 --no-open"];

/// Begins with the game that is `named`, if one is.
pub(crate) fn run(
    games: &[Arc<dyn AnyGame>],
    named: Option<&Arc<dyn AnyGame>>,
    matches: &ArgMatches,
) -> Result<Status> {
    let Web { port, no_open, folder, engine } = Web::from_arg_matches(matches)?;
    let is_for_one = matches.contains_id(variant::VARIANT) || engine.weights.is_some() || !engine.tablebase.is_empty();
    ensure!(named.is_some() || !is_for_one, "--variant, --weights and --tablebase are for one game; name it");
    let settle =
        |game: &Arc<dyn AnyGame>| variant::chosen(&**game, matches)?.map_or_else(|| variant::usual(&**game), Ok);
    let chosen = named.map(settle).transpose()?;
    let Some(game) = chosen.as_ref().or(games.first()) else { return Ok(Status::BadInput) };
    let resources = engine.resources(&**game)?;
    let folder = folder.or_else(nply_web::usual_folder);
    let keeper = folder.as_ref().map_or("Your browser".to_owned(), |it| format!("The folder {}", it.display()));
    let url = nply_web::serve(Games::new(games, chosen, resources)?, port, folder)?;
    let interrupt = interrupt::watch();
    output::line(&url)?;
    output::note(&format!("The page is at that address until Ctrl-C. {keeper} keeps the games."));
    if !no_open && let Err(error) = open::that_detached(&url) {
        output::note(&format!("warning: no browser could be started ({error}); open the address in one"));
    }
    while !interrupt.is_stopped() {
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(Status::Done)
}
