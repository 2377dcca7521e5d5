//! The `train` command.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use nply::Notation;
use nply::training::{Features, Weights};
use nply_learn::{Round, Trainer};
use serde_json::json;

use super::{Command, Status};
use crate::options::{EngineArgs, parse_time};
use crate::output::{self, Csv, Format, FormatArg};
use crate::{App, files, interrupt};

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
    /// The weights file, saved as training goes. If it exists, training goes on from it
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Train {
    const NAME: &'static str = "train";
    const EXAMPLES: &'static [&'static str] =
        &["--time 10m --output my.weights", "--games 100000 --seed 1 --output my.weights"];

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        (app.training()?.train)(&self, app).map(|()| Status::Done)
    }
}

pub(crate) fn read_weights<G: Features>(path: &Path) -> Result<Weights<G>> {
    Weights::from_bytes(files::read(path)?).with_context(|| files::name(path))
}

pub(crate) fn train<G: Features>(options: &Train, app: &App<G>) -> Result<()> {
    files::ensure_writable(&options.output)?;
    let (mut trainer, games_before) = options.trainer(app)?;
    let save = |trainer: &mut Trainer<G>| {
        let weights = trainer.weights()?;
        files::replace(&options.output, |file| file.write_all(weights.as_bytes()))
    };
    let (began, spinner) = (Instant::now(), output::spinner());
    let mut next_checkpoint = Duration::from_secs(1);
    let mut last: Option<Round> = None;
    while let Some(round) = trainer.round()? {
        let (percent, games) = (100.0 * round.fraction, output::count(round.games));
        spinner.set_message(format!("{percent:.0}%, {games} games, error on held-out games {:.2}", round.error));
        if began.elapsed() >= next_checkpoint && round.fraction < 1.0 {
            save(&mut trainer)?;
            next_checkpoint = began.elapsed() + began.elapsed().min(CHECKPOINT_GAP);
        }
        last = Some(round);
    }
    spinner.set_message("measuring the evaluation's errors, for ProbCut");
    if last.is_some() || !options.output.exists() {
        save(&mut trainer)?;
    }
    drop(spinner);
    options.report(last.map_or(games_before, |round| round.games), last.map(|round| round.error), began.elapsed())
}

impl Train {
    /// The trainer, and how many games its weights have seen already.
    fn trainer<G: Features>(&self, app: &App<G>) -> Result<(Trainer<G>, u64)> {
        let earlier = match (files::has_content(&self.output), &self.engine.weights) {
            (true, Some(_)) => bail!("{} exists; name a new file to train from --weights", files::name(&self.output)),
            (true, None) => {
                Some(read_weights(&self.output).context("cannot go on from --output, and left it as it is")?)
            }
            (false, weights) => weights.as_deref().map(read_weights).transpose()?,
        };
        let games = earlier.as_ref().map_or(0, |weights| weights.progress().games);
        if earlier.is_some() {
            output::note(&format!("Resuming after {} games.", output::count(games)));
        }
        let trainer = Trainer::new(app.start.clone()).threads(self.engine.threads()).memory(self.engine.memory());
        let trainer = trainer.seed(self.engine.seed_or_random()).stop(interrupt::watch());
        let trainer = earlier.iter().fold(trainer, Trainer::resume);
        let trainer = self.time.into_iter().fold(trainer, Trainer::time);
        Ok((self.games.into_iter().fold(trainer, Trainer::games), games))
    }

    fn report(&self, games: u64, error: Option<f64>, time: Duration) -> Result<()> {
        let object = json!({ "games": games, "error": error, "seconds": time.as_secs_f64() });
        match self.format.format {
            Format::Json => output::json(&object),
            Format::Csv => Csv::new().rows([object]),
            Format::Table => {
                let (games, time, file) = (output::count(games), output::time(time), files::name(&self.output));
                output::line(&format!("Trained for {time}; {file} has learned from {games} games."))?;
                error.map_or(Ok(()), |error| {
                    output::line(&format!("Error on held-out games: {error:.2} (root mean square)"))
                })
            }
        }
    }
}
