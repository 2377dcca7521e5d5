//! Every nply command and screen, for any game.
//!
//! A program hands its game to an [`App`], and gets `play`, `tree`, `analyze`, `solve`, `match`, `review`, `explore`,
//! `convert`, `book`, `tablebase`, `train`, `rules`, `check` and `engine`. A [`Suite`] holds several games.
//!
//! ```no_run
//! # use nply_tictactoe::TicTacToe as MyGame;
//! fn main() -> std::process::ExitCode {
//!     nply_terminal::App::new(MyGame::new()).drawn().run()
//! }
//! ```
//!
//! Items that these pages do not show are for nply's own crates, and may change in any release.

mod app;
mod archives;
mod arguments;
mod arrivals;
mod commands;
mod files;
mod host;
mod interrupt;
mod line_mode;
mod output;
mod player_args;
mod program;
mod records;
mod saves;
mod screen;
mod state;
mod suite;

pub use app::App;
#[doc(hidden)]
pub use files::is_binary;
pub use player_args::PlayerArgs;
pub use suite::Suite;

/// The tutorial's code is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../doctests/plugging-in.md")]
struct Tutorial;

/// So is the README's.
#[cfg(doctest)]
#[doc = include_str!("../doctests/README.md")]
struct Readme;
