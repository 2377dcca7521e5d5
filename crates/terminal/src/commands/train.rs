//! The `train` command.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nply::Stop;
use nply::training::{Model, WeightsError};
use nply_session::door::{AnyGame, AnyTrainer, Plan};
use nply_session::limits::parse_time;
use nply_session::trial::{MOVE_TIME, MatchScore, Trial, Trials};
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
    /// What to learn [default: linear if the game lists features, or else board-network]
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = PossibleValuesParser::new(Model::ALL.map(Model::name)).try_map(|name| Model::named(&name).ok_or("no such model")))]
    model: Option<Model>,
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
        let stop = interrupt::watch();
        let (mut trainer, mut games, mut trials) = self.trainer(&**game, &stop)?;
        if !self.engine.tablebase.is_empty() {
            output::note("Training learns from self-play alone, so --tablebase plays no part in it.");
        }
        let (began, spinner) = (Instant::now(), output::spinner());
        let (mut next_checkpoint, mut error, mut trial) = (Duration::from_secs(1), None, None);
        while let Some(round) = trainer.round()? {
            (games, error) = (round.games, Some(round.error));
            let progress = format!("{:.0}%, {} games", 100.0 * round.fraction, words::count(games));
            spinner.set_message(format!("{progress}, error on held-out games {:.2}", round.error));
            if began.elapsed() >= next_checkpoint && round.fraction < 1.0 && !files::is_stream(&self.output) {
                let file = self.save(&mut *trainer)?;
                next_checkpoint = began.elapsed() + began.elapsed().min(CHECKPOINT_GAP);
                if let Some(trial) = trials.offer((file, games), began.elapsed(), false, &stop)? {
                    spinner.suspend(|| output::note(&format!("{progress}: {}", trial_text(&trial))));
                }
            }
        }
        spinner.set_message("measuring the evaluation's errors and its strength");
        if error.is_some() || !self.resumes() {
            trial = trials.offer((self.save(&mut *trainer)?, games), began.elapsed(), true, &stop)?;
        }
        drop(spinner);
        let summary =
            Summary { games, error, seconds: began.elapsed().as_secs_f64(), trial: trial.unwrap_or_default() };
        self.format.print(&summary, || self.report(&summary)).map(|()| Status::Done)
    }
}

#[derive(Serialize)]
struct Summary {
    games: u64,
    error: Option<f64>,
    seconds: f64,
    #[serde(flatten)]
    trial: Trial,
}

/// `85% of 40 games against mcts, 60% of 38 against itself at 1,000`.
fn trial_text(trial: &Trial) -> String {
    let share = |it: MatchScore| format!("{:.0}% of {}", 100.0 * it.score, it.games);
    let mcts = trial.against_mcts.map(|score| format!("{} games against mcts", share(score)));
    let earlier = trial.against_earlier.zip(trial.earlier_games);
    let earlier = earlier.map(|(score, games)| format!("{} against itself at {}", share(score), words::count(games)));
    mcts.into_iter().chain(earlier).collect::<Vec<_>>().join(", ")
}

impl Train {
    /// The trainer, how many games its weights have seen already, and the matches that will show its progress.
    fn trainer<'a>(&self, game: &'a dyn AnyGame, stop: &Stop) -> Result<(Box<dyn AnyTrainer>, u64, Trials<'a>)> {
        let start = |earlier: Option<&PathBuf>| {
            let (file, resources) =
                (earlier.map(|path| files::read(path)).transpose()?, self.engine.without_weights(game)?);
            let (model, time, games) = (self.model, self.time, self.games);
            let started =
                game.trainer(Plan { model, earlier: file.clone(), time, games, stop: stop.clone() }, &resources);
            let (trainer, games) = match earlier {
                Some(path) => started.with_context(|| files::name(path))?,
                None => started?,
            };
            if earlier.is_some() {
                output::note(&format!("Resuming after {} games.", words::count(games)));
            }
            anyhow::Ok((trainer, games, Trials::new(game, resources.memory, file.map(|file| (file, games)))))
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

    /// Saves the weights so far, and returns the file.
    fn save(&self, trainer: &mut dyn AnyTrainer) -> Result<Vec<u8>> {
        let weights = trainer.file()?;
        files::replace(&self.output, &|file| file.write_all(&weights)).map(|()| weights)
    }

    fn report(&self, Summary { games, error, seconds, trial }: &Summary) -> String {
        let (games, time) = (words::count(*games), words::time(Duration::from_secs_f64(*seconds)));
        let mut lines =
            vec![format!("Trained for {time}; {} has learned from {games} games.", files::name(&self.output))];
        lines.extend(error.map(|error| format!("Error on held-out games: {error:.2} (root mean square)")));
        lines.extend(
            trial.against_mcts.map(|_| format!("At {} ms a move: {}", MOVE_TIME.as_millis(), trial_text(trial))),
        );
        lines.join("\n")
    }
}
