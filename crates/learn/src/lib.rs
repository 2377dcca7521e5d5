//! Self-play training of an evaluation, for any game that has a [`Drawing`](nply::Drawing)
//! or lists its [`Features`](nply::training::Features).
//!
//! Training starts from nothing and goes in rounds. Each plays games with
//! the weights so far, on all threads, and then moves the weights towards what
//! the searches in those games, and their ends, showed each position to be worth.
//!
//! ```
//! use nply::{Drawing, training::Weights};
//! use nply_learn::Trainer;
//!
//! fn train<G: Drawing>(start: G) -> Result<Weights<G>, nply::Error> {
//!     let mut trainer = Trainer::board_network(start).games(100_000).threads(2).seed(1);
//!     while let Some(round) = trainer.round()? {
//!         eprintln!("{} games, error {:.2}", round.games, round.error);
//!     }
//!     trainer.weights()
//! }
//! ```

mod budget;
mod calibration;
mod dice_play;
mod game_profile;
mod learner;
mod linear;
mod model;
mod network;
mod patterns;
mod random;
mod recipe;
mod replay_buffer;
mod self_play;
mod spsa;
mod step;
#[cfg(test)]
mod tests;
mod trainer;

#[doc(hidden)]
pub use spsa::{Perturbation, Spsa};
pub use trainer::{Round, Trainer};
