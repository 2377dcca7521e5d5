//! The players and the books, on small games with extra turns, margins and cycles.

mod book;
mod clock;
mod every_player;
mod games;
mod mcts;
mod mcts_threads;
mod puct;
mod solver;
mod tactics;
