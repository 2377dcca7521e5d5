//! Where a command starts, and what its searches may use.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use nply_session::erased::{AnyGame, AnyHistory, Proofs, Resources};

use super::memory::{self, parse_size};
use crate::{files, host};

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
pub const MAX_THREADS: u32 = 1024;
/// The ceiling when `--memory` is not given.
const DEFAULT_MEMORY: usize = 256 << 20;

// What a command may take of the machine.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct MachineArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_THREADS)))]
    pub(crate) threads: Option<u32>,
    /// The most memory to use, such as 64M or 2G [default: 256M; 1G for tree; 4G for tablebase, and for solve with dice]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub(crate) memory: Option<usize>,
}

impl MachineArgs {
    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, |threads| threads as usize)
    }

    /// The ceiling in bytes, lowered to what the machine has.
    pub(crate) fn memory_or(&self, default: usize) -> usize {
        self.memory.unwrap_or(default).min(memory::spare().unwrap_or(usize::MAX))
    }
}

// What a command's searches may use.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct EngineArgs {
    #[command(flatten)]
    pub(crate) machine: MachineArgs,
    /// Makes random choices repeatable
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Evaluate with weights made by `train`
    #[arg(long, value_name = "FILE")]
    pub(crate) weights: Option<PathBuf>,
    /// Take values from a file made by `tablebase`. May be given more than once
    #[arg(long, value_name = "FILE")]
    pub(crate) tablebase: Vec<PathBuf>,
    /// Work everything out afresh, without the book of proofs that a game may come with
    #[arg(long)]
    pub(crate) no_book: bool,
}

impl EngineArgs {
    /// Opens `--weights` and `--tablebase`, if they are given.
    pub(crate) fn resources(&self, game: &dyn AnyGame) -> Result<Resources> {
        let weights = self.weights.as_deref().map(|path| host::read_weights(game, path)).transpose()?;
        Ok(Resources { weights, ..self.without_weights(game)? })
    }

    pub(crate) fn without_weights(&self, game: &dyn AnyGame) -> Result<Resources> {
        let open = |path: &PathBuf| game.open_tablebase(path).with_context(|| files::name(path));
        Ok(Resources {
            threads: if game.is_interpreted() { 1 } else { self.machine.threads() },
            must_repeat: self.seed.is_some() && self.machine.threads.is_none(),
            memory: self.machine.memory_or(DEFAULT_MEMORY),
            seed: self.seed,
            weights: None,
            tuning: None,
            tablebases: self.tablebase.iter().map(open).collect::<Result<_>>()?,
            book: if self.no_book { Proofs::None } else { Proofs::Own },
        })
    }

    /// The [resources](EngineArgs::resources), with the proofs of the `book` in that file.
    pub(crate) fn with_book(&self, game: &dyn AnyGame, book: Option<&Path>) -> Result<Resources> {
        let (resources, book) = (self.resources(game)?, book.map(|path| host::read_book(game, path)).transpose()?);
        Ok(Resources { book: book.map_or(resources.book, |book| Proofs::Given(book.into())), ..resources })
    }
}
