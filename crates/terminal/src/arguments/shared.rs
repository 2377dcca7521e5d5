//! Where a command starts, and what its searches may use.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use nply_session::door::{AnyGame, AnyHistory, Resources};

use super::memory::{self, parse_size};
use crate::host;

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
    pub(crate) fn history(&self, game: &dyn AnyGame) -> Result<AnyHistory> {
        let given = self.position.as_deref().map(|text| game.start_at(text)).transpose().context("--position")?;
        let mut history = given.unwrap_or_else(|| game.start());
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
    /// Reads `--weights`, if it is given.
    pub(crate) fn resources(&self, game: &dyn AnyGame) -> Result<Resources> {
        let weights = self.weights.as_deref().map(|path| host::read_weights(game, path)).transpose()?;
        Ok(Resources { weights, ..self.without_weights() })
    }

    pub(crate) fn without_weights(&self) -> Resources {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Resources {
            threads: self.threads.map_or_else(cores, |threads| threads as usize),
            must_repeat: self.seed.is_some() && self.threads.is_none(),
            memory: self.memory_or(DEFAULT_MEMORY),
            seed: self.seed,
            weights: None,
        }
    }

    /// The ceiling in bytes, lowered to what the machine has.
    pub(crate) fn memory_or(&self, default: usize) -> usize {
        self.memory.unwrap_or(default).min(memory::spare().unwrap_or(usize::MAX))
    }
}
