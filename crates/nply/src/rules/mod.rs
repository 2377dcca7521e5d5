//! What a game is: its positions and moves, how it ends, and the rules about its past.

pub mod chance;
pub(crate) mod countdown;
pub(crate) mod dice;
pub(crate) mod game;
pub(crate) mod history;
pub(crate) mod outcome;
pub(crate) mod repetition;
pub(crate) mod side;
pub(crate) mod values;
pub(crate) mod variant;
