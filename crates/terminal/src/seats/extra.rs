//! The players that only one game has.

use std::error::Error;

use anyhow::{Result, anyhow};
use nply::{Notation, Player};

use super::books::OpenBook;
use crate::App;

/// What the factory given to [`App::player`] returns: a player, or why it cannot be made.
pub type MadePlayer<G> = Result<Box<dyn Player<G>>, Box<dyn Error + Send + Sync>>;

type Factory<G> = Box<dyn Fn(&str, u64) -> MadePlayer<G> + Send + Sync>;

pub(crate) struct ExtraPlayers<G: Notation> {
    factories: Vec<(&'static str, Factory<G>)>,
    pub(super) book: OpenBook<G>,
}

impl<G: Notation> Default for ExtraPlayers<G> {
    fn default() -> Self {
        ExtraPlayers { factories: Vec::new(), book: OpenBook::default() }
    }
}

impl<G: Notation> ExtraPlayers<G> {
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.factories.iter().map(|&(name, _)| name)
    }

    /// The player of this name, if there is one.
    pub(super) fn make(&self, name: &str, options: &str, seed: u64) -> Option<Result<Box<dyn Player<G>>>> {
        let (_, factory) = self.factories.iter().rfind(|(known, _)| known.to_lowercase() == name)?;
        Some(factory(options, seed).map_err(|error| anyhow!(error)))
    }
}

impl<G: Notation> App<G> {
    /// Adds a player that `play` and `match` seat as `name` or `name:OPTIONS`.
    /// It replaces any other of that name.
    ///
    /// `factory` gets the text after the colon, which may be empty, and a seed.
    ///
    /// ```
    /// # use nply_tictactoe::TicTacToe as MyGame;
    /// use nply::players::Random;
    ///
    /// let app = nply_terminal::App::new(MyGame::new()).player("dice", |options, seed| match options {
    ///     "" => Ok(Box::new(Random::new().seed(seed))),
    ///     _ => Err("it takes no options".into()),
    /// });
    /// ```
    pub fn player(
        mut self,
        name: &'static str,
        factory: impl Fn(&str, u64) -> MadePlayer<G> + Send + Sync + 'static,
    ) -> App<G> {
        self.players.factories.push((name, Box::new(factory)));
        self
    }
}
