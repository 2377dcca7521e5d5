//! From a PLAYER argument to a player.

mod built_in;
mod extra;
mod options;

use anyhow::{Context, Result, anyhow};
use nply::{Error, History, Notation, Player, Thinking, plain_text, printable};

use self::built_in::Recipe;
pub(crate) use self::extra::ExtraPlayer;
pub use self::extra::PlayerArgs;
use crate::App;
use crate::app::Listing;
use crate::options::EngineArgs;

/// Who plays one side.
pub(crate) enum Seat<G: Notation> {
    Human,
    Computer(Box<dyn Player<G>>),
}

/// The player that `spec` names: `NAME` or `NAME:OPTIONS`.
pub(crate) fn seat<G: Notation>(app: &App<G>, spec: &str, engine: &EngineArgs, seed: u64) -> Result<Seat<G>> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    let name = plain_text(name).trim().to_lowercase();
    let seat = match app.players.iter().rfind(|extra| name_in(extra.usage).to_lowercase() == name) {
        Some(extra) if !extra.usage.contains(':') && !options.trim().is_empty() => Err(anyhow!(options::TAKES_NONE)),
        Some(extra) => (extra.make)(&PlayerArgs { options, seed }).map(Seat::Computer).map_err(Into::into),
        None => Recipe { app, options, engine, seed }.seat(&name).ok_or_else(|| unknown_player(app, &name))?,
    };
    seat.with_context(|| format!("player `{}`", printable(spec)))
}

/// The move of `player` in a game that is not over, or `None` if it resigns by calling it over.
pub(crate) fn move_or_resign<G: Notation>(
    player: &mut dyn Player<G>,
    history: &History<G>,
    thinking: &mut Thinking<'_, G>,
) -> Result<Option<G::Move>, Error> {
    match player.choose(history, thinking) {
        // With no move to be had, the fault is in the game's rules.
        Err(Error::GameOver) if history.position().moves().next().is_some() => Ok(None),
        choice => choice.map(Some),
    }
}

/// The players, for the long help of a command that takes a PLAYER.
pub(crate) fn help(games: &[Listing]) -> String {
    let line = |&(usage, about): &(&str, &str)| format!("  {usage:<20}  {about}\n");
    let mut help = format!("Players:\n{}", built_in::PLAYERS.iter().map(line).collect::<String>());
    for game in games.iter().filter(|game| !game.players.is_empty()) {
        help += &format!("\nIn {} also:\n{}", game.name, game.players.iter().map(line).collect::<String>());
    }
    help
}

fn name_in(usage: &str) -> &str {
    usage.split_once(':').map_or(usage, |(name, _)| name)
}

fn unknown_player<G: Notation>(app: &App<G>, name: &str) -> anyhow::Error {
    let usages = built_in::PLAYERS.map(|(usage, _)| usage).into_iter().chain(app.players.iter().map(|it| it.usage));
    let names: Vec<&str> = usages.map(name_in).collect();
    // Most often the colon is what is missing: `level5`, `level=5`, `search depth=4`.
    let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic()).unwrap_or(name.len()));
    let rest = rest.trim_start_matches([' ', '=', '-', '_', ',']);
    let guess = options::closest(word, &names)
        .map(|known| if rest.is_empty() { known.to_owned() } else { format!("{known}:{rest}") });
    let advice = guess.map(|guess| format!("; did you mean `{guess}`?")).unwrap_or_default();
    let problem = printable(&format!("{} has no player `{name}`{advice}", G::NAME));
    anyhow!("{problem}\nThe players are {}", names.join(", "))
}
