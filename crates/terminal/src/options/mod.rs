//! The options that several commands share.

mod memory;
mod units;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use nply::{Engine, Evaluator, History, Notation, Query};

use self::units::parse_size;
pub(crate) use self::units::parse_time;
use crate::App;

// Where a command starts.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct StartArgs {
    /// Start from this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) position: Option<String>,
    /// Play these moves first, from the start or from --position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) moves: Option<String>,
}

impl StartArgs {
    pub(crate) fn history<G: Notation>(&self, app: &App<G>) -> Result<History<G>> {
        let start = self.position.as_deref().map(G::parse_position).transpose().context("--position")?;
        let mut history = History::new(start.unwrap_or_else(|| app.start.clone()));
        history.play_list(self.moves.as_deref().unwrap_or_default()).context("--moves")?;
        Ok(history)
    }
}

/// The most threads that `--threads` takes.
const MAX_THREADS: u32 = 1024;
/// The ceiling when `--memory` is not given.
const DEFAULT_MEMORY: usize = 256 << 20;

// What a command's searches may use.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct EngineArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_THREADS)))]
    pub(crate) threads: Option<u32>,
    /// The most memory to use, such as 64M or 2G [default: 256M; 1G for tree]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub(crate) memory: Option<usize>,
    /// Makes random choices repeatable
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Evaluate with weights made by `train`
    #[arg(long, value_name = "FILE")]
    pub(crate) weights: Option<PathBuf>,
}

impl EngineArgs {
    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), |n| n as usize)
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory_or(DEFAULT_MEMORY)
    }

    /// The ceiling in bytes, lowered to what the machine has.
    pub(crate) fn memory_or(&self, default: usize) -> usize {
        self.memory.unwrap_or(default).min(memory::spare().unwrap_or(usize::MAX))
    }

    /// The seed given, or another one on each call.
    pub(crate) fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0))
    }

    /// The evaluator of `--weights`, or the game's own.
    pub(crate) fn evaluator<G: Notation>(&self, app: &App<G>) -> Result<Evaluator<G>> {
        self.weights.as_deref().map_or_else(|| Ok(G::evaluator()), |path| app.load_weights(path))
    }

    pub(crate) fn engine<G: Notation>(&self, app: &App<G>) -> Result<Engine<G>> {
        let engine = Engine::new().evaluator(self.evaluator(app)?).threads(self.threads()).memory(self.memory());
        Ok(match self.seed {
            Some(seed) => engine.seed(seed),
            None => engine,
        })
    }
}

/// A query with those of these limits that are given.
pub(crate) fn limits(depth: Option<u32>, nodes: Option<u64>, time: Option<Duration>) -> Query {
    let query = depth.into_iter().fold(Query::new(), Query::depth);
    let query = nodes.into_iter().fold(query, Query::nodes);
    time.into_iter().fold(query, Query::time)
}
