//! Type erasure: a [`Plugin`] goes in, and an [`AnyGame`] comes out.
//!
//! Each file has a trait without a type parameter, and its one generic implementation. Those are compiled
//! again for every game, so they only convert and forward. Mixing the values of two games panics.

mod analysis;
mod book;
mod engine;
mod game;
mod ggf;
mod history;
mod info;
mod moves;
mod player;
mod plugin;
mod record;
mod resources;
mod tablebase;
mod training;
mod tree;
mod typed_history;

pub use analysis::{AnyAnalysis, AnyScoredMove, Listener, Report};
pub use book::{AnyBook, BookFile, BookLoss, BookPlan};
pub use engine::{Algorithm, AnyEngine};
pub use game::{AnyGame, OwnPlayer};
pub use ggf::Ggf;
pub use history::{AnyHistory, Ending, Keys, RandomSource};
pub use info::GameInfo;
pub use moves::Move;
pub use player::{AnyPlayer, BuiltIn};
pub use plugin::Plugin;
pub use record::{AnyRecord, AnyRecords, Problem};
pub use resources::{AnyEvaluator, Proofs, Resources};
pub use tablebase::AnyTablebase;
pub use training::{AnyTrainer, Plan};
pub use tree::{AnyTree, ExportFormat, ExportStyle, Surveyor, Writer};
