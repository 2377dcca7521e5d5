//! From a PLAYER argument to a player.

mod books;
mod built_in;
mod extra;
mod settings;

use anyhow::{Context, Result, anyhow};
use nply::{Notation, Player, plain_text};

use crate::App;
use crate::options::EngineArgs;
pub(crate) use books::with_book;
pub(crate) use extra::ExtraPlayers;

/// The players, for the long help of a command that takes a PLAYER.
pub(crate) const HELP: &str = "\
Players:
  human             You, at the keyboard
  level:N           From 1, a beginner, to 10
  gracious          Lets you win without being seen to
  perfect           Plays a proven best move, or after 5 s its best estimate
  search:OPTIONS    The engine: depth=N, time=100ms, nodes=N, weights=FILE, joined by commas
  mcts:OPTIONS      Monte Carlo tree search: playouts=N, time=100ms
  casual            Wins if it can, blocks if it must, otherwise moves at random
  blocker           Blocks if it must, otherwise moves at random
  random            Any legal move
  first             The first legal move
  gtp:COMMAND       An outside engine that speaks GTP
A game may add players of its own.";

/// Who plays one side.
pub(crate) enum Seat<G: Notation> {
    Human,
    Computer(Box<dyn Player<G>>),
}

/// The player that `spec` names: `NAME` or `NAME:OPTIONS`.
pub(crate) fn seat<G: Notation>(app: &App<G>, spec: &str, engine: &EngineArgs, seed: u64) -> Result<Seat<G>> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    let name = plain_text(name).trim().to_lowercase();
    let request = built_in::Request { app, options, engine, seed };
    let seat = match app.players.make(&name, options, seed) {
        Some(player) => player.map(Seat::Computer),
        None => request.seat(&name).ok_or_else(|| unknown_player(app, &name))?,
    };
    seat.with_context(|| format!("player `{}`", nply::printable(spec)))
}

fn unknown_player<G: Notation>(app: &App<G>, name: &str) -> anyhow::Error {
    let names: Vec<&str> = built_in::NAMES.into_iter().chain(app.players.names()).collect();
    // Most often the colon is what is missing: `level5`, `level=5`, `search depth=4`.
    let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic()).unwrap_or(name.len()));
    let rest = rest.trim_start_matches([' ', '=', '-', '_', ',']);
    let guess = settings::closest(word, &names)
        .map(|known| if rest.is_empty() { known.to_owned() } else { format!("{known}:{rest}") });
    let advice = guess.map(|guess| format!("; did you mean `{guess}`?")).unwrap_or_default();
    let problem = nply::printable(&format!("{} has no player `{name}`{advice}", G::NAME));
    anyhow!("{problem}\nThe players are {}", names.join(", "))
}

/// What the crate exports from here.
pub(crate) mod api {
    pub use super::extra::MadePlayer;
}
