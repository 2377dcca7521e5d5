//! Why a search or a player gave no answer.

use std::io;

use crate::MAX_PLIES;
use crate::rules::chance::BadWeights;
use crate::tablebase::TablebaseError;

/// Why a search or a player gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line of play is longer than [`MAX_PLIES`].
    #[error(
        "the game is too deep to search: a line of play goes past {MAX_PLIES} plies; \
         if its positions can repeat, it must set `Game::REPEATS`"
    )]
    TooDeep,
    /// The system refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The system refused memory.
    #[error("cannot reserve memory: {0}")]
    Memory(io::Error),
    /// A player was asked to move in a finished game.
    #[error("the game is over")]
    GameOver,
    /// A move is not among the legal ones.
    #[error("the move {0} is not legal here")]
    IllegalMove(String),
    /// A tablebase turned out to be damaged, or the one that solves a game with dice cannot be built.
    #[error(transparent)]
    Tablebase(TablebaseError),
    /// What is named cannot serve a game with [dice](crate::Game::HAS_CHANCE).
    #[error("{0} cannot serve a game with dice")]
    NotForDice(&'static str),
    /// A position before a roll has no rolls, or their [weights](crate::Game::chance_weight) are all zero.
    #[error("{}", BadWeights)]
    BadWeights,
    /// A player was asked to move where the [dice](crate::Dice) do.
    #[error("a roll is due, and no player chooses that")]
    RollIsDue,
    /// A player failed, for the reason given.
    #[error("{0}")]
    Player(String),
}
