//! What players may reach from the command line: weights, books and outside engines.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use nply::record::decode_text;
use nply_protocols::{GTP, protocols_of};
use nply_session::erased::{AnyBook, AnyEvaluator, AnyGame};
use nply_session::seats::{self, Host, Roster};

use crate::{files, interrupt};

/// The players of `game`.
pub fn roster(game: &Arc<dyn AnyGame>) -> Roster {
    let host = Host {
        read_weights: |game, name| read_weights(game, Path::new(name)),
        outside: protocols_of(game.as_ref()).iter().map(|protocol| protocol.player).collect(),
        interrupt: interrupt::handle(),
    };
    Roster { game: Arc::clone(game), host }
}

/// The players, for the long help of a command that takes a PLAYER.
pub(crate) fn players_help(games: &[Arc<dyn AnyGame>]) -> String {
    seats::help(&games.iter().map(roster).collect::<Vec<_>>(), GTP.player)
}

pub(crate) fn read_weights(game: &dyn AnyGame, path: &Path) -> Result<AnyEvaluator> {
    game.usual_model().with_context(|| files::name(path))?;
    game.weights(files::read(path)?).with_context(|| files::name(path))
}

pub(crate) fn read_book(game: &dyn AnyGame, path: &Path) -> Result<Box<dyn AnyBook>> {
    game.read_book(&decode_text(&files::read(path)?)).with_context(|| files::name(path))
}
