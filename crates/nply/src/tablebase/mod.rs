//! Tablebases: the value of every position that can be reached, by retrograde analysis.
//!
//! A [`Builder`] needs only the four methods of a [`Game`](crate::Game). Play that can go on for ever is a draw. Under
//! a no-progress rule it also finds the distance to the next progress. An [`Engine`](crate::Engine::tablebase) sees into the table.
//! With [dice](crate::Game::HAS_CHANCE) it finds each position's winning chance or expected margin, by value iteration.
//!
//! ```
//! # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
//! # use {nim::Nim, nply::Side};
//! use nply::tablebase::{Builder, Tablebase};
//!
//! let table = Builder::new().build(&Nim { stones: 100, turn: Side::First })?;
//! assert_eq!(table.summary().longest, 50);
//!
//! let mut file = Vec::new();
//! table.write(&mut file)?;
//! let score = Tablebase::from_bytes(file)?.probe(&Nim { stones: 10, turn: Side::Second })?;
//! assert_eq!(score.map(|score| score.to_string()).as_deref(), Some("win in 5"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// There are two ways to build one. For any game, `explorer` lists the positions as a `graph`, and `retrograde`
// works back through that. For a game that numbers its positions, `sweeps` needs no graph.
// A game with dice goes to `chance` instead.

mod blocks;
mod body;
mod builder;
mod chance;
mod error;
mod estimate;
mod explorer;
mod file;
mod graph;
mod identity;
mod label;
mod legend;
mod numbering;
mod progress;
mod retrograde;
mod sweeps;
mod table;
mod task;

pub use builder::Builder;
pub(crate) use chance::value_iteration;
pub use error::TablebaseError;
pub(crate) use explorer::Explorer;
pub(crate) use identity::has_number;
pub(crate) use label::Label;
pub use legend::Summary;
pub(crate) use legend::{Entry, Plan};
pub use table::Tablebase;
pub use task::Progress;
pub(crate) use task::Task;

/// How many look-ups ahead memory is asked for.
const AHEAD: usize = 16;
