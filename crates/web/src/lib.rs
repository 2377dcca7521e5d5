//! nply's board in the browser, for any drawn game.
//!
//! This crate serves nply's own programs, and all of it may change in any release.
//! A program uses `nply-terminal`.
//!
//! The page keeps the whole game, and sends it with every request. So the engine's side, in a server or in a
//! web worker, has nothing to lose and nothing that grows with the number of tabs.
#![doc(hidden)]

mod files;
mod games;
mod handler;
mod hint;
mod loading;
mod move_list;
mod players;
mod protocol;
#[cfg(not(target_family = "wasm"))]
mod server;
mod view;
#[cfg(target_family = "wasm")]
mod worker;

pub use files::{Backend, files};
pub use games::Games;
#[cfg(not(target_family = "wasm"))]
pub use server::{serve, usual_folder};
#[cfg(target_family = "wasm")]
pub use worker::host;
