//! Which variant of a game a command is about.

use std::sync::Arc;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches};
use nply::{plain_text, printable};
use nply_session::erased::AnyGame;

pub(crate) const VARIANT: &str = "variant";

/// `--variant`, which the help shows only if one of the `games` has any.
pub(crate) fn argument(games: &[Arc<dyn AnyGame>]) -> Arg {
    let usual = |game: &Arc<dyn AnyGame>| game.start().variant().to_owned();
    let help = match games {
        [game] => format!("The variant, such as {} [default: {}]", game.info().variants.join(", "), usual(game)),
        _ => "The variant of the game; `games` lists them".to_owned(),
    };
    let are_none = games.iter().all(|game| usual(game).is_empty());
    Arg::new(VARIANT).long(VARIANT).value_name("NAME").help(printable(&help)).hide(are_none)
}

/// The game in the variant that `--variant` names, or else in that of `--position`.
pub(crate) fn chosen(game: &dyn AnyGame, matches: &ArgMatches) -> Result<Option<Arc<dyn AnyGame>>> {
    if let Some(name) = matches.get_one::<String>(VARIANT) {
        let name = plain_text(name).trim().to_lowercase().replace('×', "x");
        return Ok(Some(game.settled(&name).with_context(|| format!("--variant {:.24}", printable(&name)))?));
    }
    let text = matches.try_get_one::<String>("position").ok().flatten();
    Ok(text.and_then(|text| game.start_at(text).ok()).map(|start| game.settled(start.variant())).transpose()?)
}

/// The game in the variant that it starts in.
pub(crate) fn usual(game: &dyn AnyGame) -> Result<Arc<dyn AnyGame>> {
    Ok(game.settled(game.start().variant())?)
}
