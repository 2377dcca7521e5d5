//! The `tablebase` command.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Result, anyhow};
use nply::tablebase::{Builder, Progress, Summary, TablebaseError};
use nply_session::door::AnyGame;
use nply_session::words;
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::{MachineArgs, StartArgs};
use crate::files::{self, OverwriteArg};
use crate::interrupt;
use crate::output::{self, FormatArg};

/// The ceiling when `--memory` is not given.
const DEFAULT_MEMORY: usize = 4 << 30;

/// Solve every position that can be reached, for use with --tablebase
///
/// Each gets its result and distance, or its margin. Play that can go on for ever is a draw.
#[derive(clap::Args)]
pub(crate) struct Tablebase {
    /// Where to write the tablebase
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: OverwriteArg,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    format: FormatArg,
}

#[derive(Serialize)]
struct Written {
    #[serde(flatten)]
    summary: Summary,
    bytes: u64,
    seconds: f64,
}

impl Command for Tablebase {
    const NAME: &'static str = "tablebase";
    const EXAMPLES: &'static [&'static str] =
        &["--position TEXT --output ending.table", "--moves TEXT --memory 8G --output rest.table"];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let history = self.start.history(&**game)?;
        files::ensure_writable(&self.output)?;
        files::ensure_replaceable(&self.output, self.overwrite.overwrite, &|head| is_table_for(&**game, head))?;
        let memory = self.machine.memory_or(DEFAULT_MEMORY);
        let builder = Builder::new().threads(self.machine.threads()).memory(memory).stop(interrupt::watch());
        let (started, spinner, shown) = (Instant::now(), output::spinner(), AtomicU64::new(0));
        let report = |progress: Progress| {
            let tenths = started.elapsed().as_millis() as u64 / 100;
            if shown.fetch_max(tenths, Ordering::Relaxed) < tenths {
                let (found, decided) = (words::count(progress.found), words::count(progress.decided));
                spinner.set_message(format!("{found} positions found, {decided} won or lost"));
            }
        };
        let table = game.build_tablebase(&history, &builder, &report).map_err(|error| self.with_advice(error))?;
        spinner.set_message("writing");
        let bytes = Cell::new(0);
        files::replace(&self.output, &|file| table.write(file).map(|size| bytes.set(size)))?;
        drop(spinner);

        let (summary, bytes, time) = (table.summary(), bytes.get(), started.elapsed());
        self.format.print(&Written { summary, bytes, seconds: time.as_secs_f64() }, || {
            let [wins, draws, losses] = [summary.wins, summary.draws, summary.losses].map(words::count);
            format!(
                "Wrote {} to {} ({}) in {}.\nFor the side to move: {wins} won, {draws} drawn, {losses} lost.\n\
                 The longest win or loss takes {}.",
                words::counted(summary.positions, "position"),
                files::name(&self.output),
                words::size(bytes as f64),
                words::time(time),
                words::counted(summary.longest, "ply"),
            )
        })?;
        Ok(Status::Done)
    }
}

impl Tablebase {
    fn with_advice(&self, error: TablebaseError) -> anyhow::Error {
        match error {
            TablebaseError::TooLarge { needed, allowed, .. } => {
                let is_all = self.machine.memory.unwrap_or(DEFAULT_MEMORY) as u64 > allowed;
                anyhow!(
                    "the tablebase would need at least {} of memory, perhaps far more, and {} {}; \
                     start later in the game, with --position or --moves",
                    words::size(needed as f64),
                    if is_all { "this machine can spare" } else { "--memory allows" },
                    words::size(allowed as f64),
                )
            }
            TablebaseError::Stopped => anyhow!("interrupted, so nothing was written"),
            other => other.into(),
        }
    }
}

/// A tablebase may take the place of one for the same game and variant, even a damaged one.
fn is_table_for(game: &dyn AnyGame, head: &[u8]) -> Result<(), String> {
    let start = game.start();
    let names = format!(r#"{{"game":{:?},"variant":{:?},"#, game.facts().name, start.variant());
    match head.strip_prefix(b"nply tablebase 1\n") {
        Some(header) if header.starts_with(names.as_bytes()) => Ok(()),
        Some(_) => Err("it is a tablebase for another game or variant".to_owned()),
        None => Err("it is not a tablebase that this nply knows".to_owned()),
    }
}
