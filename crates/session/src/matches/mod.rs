//! A match: pairs of games between two players, and what they show.

mod elo;
mod openings;
mod referee;
mod seen;
mod series;
mod sprt;
mod standings;
mod tally;
mod tuner;

pub use elo::{Elo, Results};
pub use openings::Openings;
pub use referee::{FinishedGame, Referee, longest_game};
pub use series::{Series, Terms};
pub use sprt::{Hypothesis, Sprt};
pub use standings::Standings;
pub use tally::Tally;
pub use tuner::{Tuned, Tuner};
