//! Every nply command and screen, for any game.
//!
//! A program hands its game to an [`App`], and gets `play`, `web`, `tree`, `analyze`, `solve`, `match`, `review`, `explore`,
//! `convert`, `book`, `tablebase`, `train`, `rules`, `check` and `engine`. A [`Suite`] holds several games.
//!
//! ```no_run
//! # use nply_tictactoe::TicTacToe as MyGame;
//! fn main() -> std::process::ExitCode {
//!     nply_terminal::App::new(MyGame::new()).drawn().run()
//! }
//! ```
//!
//! Built for WebAssembly, the same program is the engine of a static site: see `nply-site`.
//!
//! Items that these pages do not show are for nply's own crates, and may change in any release.

mod app;
#[cfg(not(target_family = "wasm"))]
mod archives;
#[cfg(not(target_family = "wasm"))]
mod arguments;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod embedding;
#[cfg(not(target_family = "wasm"))]
mod files;
#[cfg(not(target_family = "wasm"))]
mod host;
#[cfg(not(target_family = "wasm"))]
mod input;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
#[cfg(not(target_family = "wasm"))]
mod job;
#[cfg(not(target_family = "wasm"))]
mod line_mode;
#[cfg(not(target_family = "wasm"))]
mod loaded_game;
#[cfg(not(target_family = "wasm"))]
mod output;
mod player_args;
#[cfg_attr(target_family = "wasm", path = "program_in_wasm.rs")]
mod program;
#[cfg(not(target_family = "wasm"))]
mod records;
#[cfg(not(target_family = "wasm"))]
mod saves;
#[cfg(not(target_family = "wasm"))]
mod screen;
#[cfg(not(target_family = "wasm"))]
mod state;
mod suite;

pub use app::App;
pub use player_args::PlayerArgs;
pub use suite::Suite;

/// The tutorial's code is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../doctests/plugging-in.md")]
#[doc = include_str!("../doctests/speed-hooks.md")]
struct Tutorial;

/// So is the README's.
#[cfg(doctest)]
#[doc = include_str!("../doctests/README.md")]
struct Readme;
