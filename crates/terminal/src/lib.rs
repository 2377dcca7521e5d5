//! Every nply command and screen, for any game.
//!
//! A program hands over its game in one line and gets `play`, `tree`,
//! `analyze`, `solve`, `match`, `review`, `book`, `check` and `engine`:
//!
//! ```no_run
//! # use nply_tictactoe::TicTacToe as MyGame;
//! fn main() -> std::process::ExitCode {
//!     nply_terminal::App::new(MyGame::new()).drawn().run()
//! }
//! ```

mod app;
mod commands;
mod files;
mod interrupt;
mod options;
mod output;
mod program;
mod scores;
mod seats;

pub use app::App;
#[doc(hidden)]
pub use commands::engine::api::*;
pub use program::Suite;
pub use seats::api::*;

/// The tutorial's code is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/plugging-in.md")]
struct Tutorial;

/// So is the README's.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
