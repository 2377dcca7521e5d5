//! The `train` command.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nply::training::WeightsError;
use nply_session::door::{AnyGame, AnyTrainer, Plan};
use nply_session::limits::parse_time;
use nply_session::words;
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::EngineArgs;
use crate::files::{self, OverwriteArg};
use crate::interrupt;
use crate::output::{self, FormatArg};

/// The longest time between two checkpoints. The first ones come sooner.
const CHECKPOINT_GAP: Duration = Duration::from_secs(60);

/// Learn an evaluation by self-play, for use with --weights
#[derive(clap::Args)]
pub(crate) struct Train {
    /// Train this long
    #[arg(long, value_name = "TIME", value_parser = parse_time, required_unless_present = "games")]
    time: Option<Duration>,
    /// Train for this many games. On its own, with a seed, it always gives the same weights
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The weights file, saved as training goes. If it exists, training goes on from it, unless --overwrite is given
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: OverwriteArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Train {
    const NAME: &'static str = "train";
    const EXAMPLES: &'static [&'static str] =
        &["--time 10m --output my.weights", "--games 100000 --seed 1 --output my.weights"];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        game.ensure_trainable()?;
        files::ensure_writable(&self.output)?;
        let (mut trainer, mut games) = self.trainer(&**game)?;
        if !self.engine.tablebase.is_empty() {
            output::note("Training learns from self-play alone, so --tablebase plays no part in it.");
        }
        let (began, spinner) = (Instant::now(), output::spinner());
        let (mut next_checkpoint, mut error) = (Duration::from_secs(1), None);
        while let Some(round) = trainer.round()? {
            (games, error) = (round.games, Some(round.error));
            let (percent, games) = (100.0 * round.fraction, words::count(games));
            spinner.set_message(format!("{percent:.0}%, {games} games, error on held-out games {:.2}", round.error));
            if began.elapsed() >= next_checkpoint && round.fraction < 1.0 && !files::is_stream(&self.output) {
                self.save(&mut *trainer)?;
                next_checkpoint = began.elapsed() + began.elapsed().min(CHECKPOINT_GAP);
            }
        }
        spinner.set_message("measuring the evaluation's errors, for ProbCut");
        if error.is_some() || !self.resumes() {
            self.save(&mut *trainer)?;
        }
        drop(spinner);
        self.report(games, error, began.elapsed()).map(|()| Status::Done)
    }
}

#[derive(Serialize)]
struct Summary {
    games: u64,
    error: Option<f64>,
    seconds: f64,
}

impl Train {
    /// The trainer, and how many games its weights have seen already.
    fn trainer(&self, game: &dyn AnyGame) -> Result<(Box<dyn AnyTrainer>, u64)> {
        let start = |earlier: Option<&PathBuf>| {
            let file = earlier.map(|path| files::read(path)).transpose()?;
            let plan = Plan { earlier: file, time: self.time, games: self.games, stop: interrupt::watch() };
            let started = game.trainer(plan, &self.engine.without_weights(game)?);
            let (trainer, games) =
                started.with_context(|| earlier.map(|path| files::name(path)).unwrap_or_default())?;
            if earlier.is_some() {
                output::note(&format!("Resuming after {} games.", words::count(games)));
            }
            anyhow::Ok((trainer, games))
        };
        // Weights are not replaced but gone on from, which reads the whole file and may still refuse it.
        files::ensure_replaceable(&self.output, self.overwrite.overwrite, &|head| match game.weights(head.to_vec()) {
            _ if self.engine.weights.is_some() => Err("training from --weights would lose what is in it".to_owned()),
            Err(error) if error.downcast_ref() != Some(&WeightsError::Truncated) => Err(error.to_string()),
            _ => Ok(()),
        })?;
        if self.resumes() {
            start(Some(&self.output)).context("cannot go on from --output, and left it as it is")
        } else {
            start(self.engine.weights.as_ref())
        }
    }

    fn resumes(&self) -> bool {
        files::has_content(&self.output) && !self.overwrite.overwrite
    }

    fn save(&self, trainer: &mut dyn AnyTrainer) -> Result<()> {
        let weights = trainer.file()?;
        files::replace(&self.output, &|file| file.write_all(&weights))
    }

    fn report(&self, games: u64, error: Option<f64>, time: Duration) -> Result<()> {
        self.format.print(&Summary { games, error, seconds: time.as_secs_f64() }, || {
            let (games, time, file) = (words::count(games), words::time(time), files::name(&self.output));
            let error = error.map(|error| format!("\nError on held-out games: {error:.2} (root mean square)"));
            format!("Trained for {time}; {file} has learned from {games} games.{}", error.unwrap_or_default())
        })
    }
}
