//! The players that only one game has.

use nply::{Error, Notation, Player};

/// What the command line says about a player that was added with [`App::player`](crate::App::player).
#[derive(Clone, Copy, Debug)]
pub struct PlayerArgs<'a> {
    pub(super) options: &'a str,
    pub(super) seed: u64,
}

impl<'a> PlayerArgs<'a> {
    /// The text after the colon in `NAME:OPTIONS`, which may be empty.
    pub fn options(&self) -> &'a str {
        self.options
    }

    /// A seed for the player's random choices. It follows from `--seed`, if that is given.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

pub(crate) struct ExtraPlayer<G: Notation> {
    /// `NAME`, or with a colon and what follows it.
    pub(crate) usage: &'static str,
    pub(crate) about: &'static str,
    pub(crate) make: Box<Make<G>>,
}

type Make<G> = dyn Fn(&PlayerArgs<'_>) -> Result<Box<dyn Player<G>>, Error> + Send + Sync;
