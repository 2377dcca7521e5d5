//! The players that look no further than the opponent's reply.

use super::choosing::{any_of, legal_moves};
use super::tactics::Tactics;
use crate::platform::random::{self, seeded};
use crate::{Error, Game, History, Player, Thinking};

/// Plays the first of the [legal moves](Game::moves).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct First;

impl First {
    /// The player.
    pub fn new() -> First {
        First
    }
}

impl<G: Game> Player<G> for First {
    fn choose(&mut self, history: &History<G>, _: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        Ok(legal_moves(history)?[0])
    }
}

/// Defines a player that picks evenly among the moves that a function allows.
macro_rules! picks_among {
    ($(#[$doc:meta])* $name:ident, $allowed:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name(random::Random);

        impl $name {
            /// The player, with seed 0.
            pub fn new() -> $name {
                $name(seeded(0))
            }

            /// Makes its random choices from this seed.
            pub fn seed(self, seed: u64) -> $name {
                $name(seeded(seed))
            }
        }

        impl Default for $name {
            fn default() -> $name {
                $name::new()
            }
        }

        impl<G: Game> Player<G> for $name {
            fn choose(&mut self, history: &History<G>, _: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
                any_of(&$allowed(history)?, &mut self.0)
            }
        }
    };
}

picks_among! {
    /// Plays any legal move, each as likely as the others.
    Random, legal_moves
}

picks_among! {
    /// Leaves the opponent as few immediately winning replies as it can, and
    /// otherwise plays at random. It does not look for wins of its own.
    Blocker, blocking_moves
}

picks_among! {
    /// Takes an immediate win, and otherwise plays as [`Blocker`] does.
    Casual, casual_moves
}

fn blocking_moves<G: Game>(history: &History<G>) -> Result<Vec<G::Move>, Error> {
    legal_moves(history)?;
    Ok(Tactics::after(history).safest_moves(history.position()))
}

fn casual_moves<G: Game>(history: &History<G>) -> Result<Vec<G::Move>, Error> {
    legal_moves(history)?;
    Ok(Tactics::after(history).obvious_moves(history.position()))
}
