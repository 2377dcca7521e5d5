//! Finding the best move: what a search is asked and what it answers, and the kinds of search.

pub(crate) mod analysis;
pub(crate) mod bounds;
pub(crate) mod chance;
pub(crate) mod clock;
pub(crate) mod engine;
pub(crate) mod error;
pub(crate) mod error_table;
pub(crate) mod evaluator;
pub(crate) mod limits;
pub(crate) mod mcts;
pub(crate) mod pace;
pub(crate) mod query;
pub(crate) mod score;
pub(crate) mod stop;
pub(crate) mod textbook;
pub(crate) mod tuning;
pub(crate) mod value;
