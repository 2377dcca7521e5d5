//! The `tablebase` command.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use nply::tablebase::{Builder, Progress, Summary, TablebaseError};
use nply_session::answers::Chance;
use nply_session::erased::{AnyGame, AnyHistory};
use nply_session::words;
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::{MachineArgs, StartArgs};
use crate::files::{self, OutputFile, OverwriteArg};
use crate::interrupt;
use crate::output::{self, FormatArg, scores};

/// The ceiling when `--memory` is not given.
pub(crate) const DEFAULT_MEMORY: usize = 4 << 30;

/// Solve every position that can be reached, for use with --tablebase
///
/// Each gets its result and distance, or its margin; with dice, its winning chance. Play that can go on for ever is a draw.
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
    contents: Contents,
    bytes: u64,
    seconds: f64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    Results(Summary),
    WithDice {
        positions: u64,
        /// That of the start.
        #[serde(flatten)]
        chance: Chance,
    },
}

impl Command for Tablebase {
    const NAME: &'static str = "tablebase";
    const EXAMPLES: &'static [&'static str] =
        &["--position TEXT --output ending.table", "--moves TEXT --memory 8G --output rest.table"];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        ensure!(!game.is_interpreted(), "a game that is written in Python has no tablebase files; use `solve`");
        let history = self.start.history(&**game)?;
        let check = || self.ensure_same_start(&**game, &history);
        let mut file = OutputFile::checked(&self.output, self.overwrite.overwrite, &check)?;
        let memory = self.machine.memory_or(DEFAULT_MEMORY);
        let builder = Builder::new().threads(self.machine.threads()).memory(memory).stop(interrupt::watch());
        let (started, spinner, shown) = (Instant::now(), output::spinner(), AtomicU64::new(0));
        let report = |progress: Progress| {
            let tenths = started.elapsed().as_millis() as u64 / 100;
            if shown.fetch_max(tenths, Ordering::Relaxed) < tenths {
                let (found, decided) = (words::count(progress.found), words::count(progress.decided));
                let state = if game.info().has_chance { "solved" } else { "won or lost" };
                spinner.set_message(format!("{found} positions found, {decided} {state}"));
            }
        };
        let table =
            game.build_tablebase(&history, &builder, &report).map_err(|error| with_advice(error, &self.machine))?;
        spinner.set_message("writing");
        let bytes = Cell::new(0);
        file.replace(&|out| table.write(out).map(|size| bytes.set(size)))?;
        drop(spinner);

        let (summary, bytes, time) = (table.summary(), bytes.get(), started.elapsed());
        let start = table.start_score()?.and_then(|score| Some((score, Chance::of(score)?)));
        let (contents, findings) = match start {
            Some((score, chance)) => (
                Contents::WithDice { positions: summary.positions, chance },
                format!("At its start: {score} for {} ({}).", history.mover(), scores::proof(score)),
            ),
            None => (Contents::Results(summary), results(summary)),
        };
        let printed = self.format.print(&Written { contents, bytes, seconds: time.as_secs_f64() }, || {
            format!(
                "Wrote {} to {} ({}) in {}.\n{findings}",
                words::counted(summary.positions, "position"),
                files::name(file.path()),
                words::size(bytes as f64),
                words::time(time),
            )
        });
        file.finish().and(printed).map(|()| Status::Done)
    }
}

fn results(summary: Summary) -> String {
    let [wins, draws, losses] = [summary.wins, summary.draws, summary.losses].map(words::count);
    let longest = words::counted(summary.longest, "ply");
    format!("For the side to move: {wins} won, {draws} drawn, {losses} lost.\nThe longest win or loss takes {longest}.")
}

impl Tablebase {
    /// A table holds what its start leads to, so only one from the same start is sure to hold it all again.
    fn ensure_same_start(&self, game: &dyn AnyGame, history: &AnyHistory) -> Result<()> {
        let old = game.open_tablebase(&self.output)?;
        let positions = words::counted(old.summary().positions, "position");
        ensure!(old.starts_at(history), "it is a tablebase of {positions} from another start");
        Ok(())
    }
}

pub(super) fn with_advice(error: TablebaseError, machine: &MachineArgs) -> anyhow::Error {
    match error {
        TablebaseError::TooLarge { needed, allowed, .. } => {
            let is_all = machine.memory.unwrap_or(DEFAULT_MEMORY) as u64 > allowed;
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
