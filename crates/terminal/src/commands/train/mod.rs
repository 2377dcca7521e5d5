//! The `train` command.

mod saved;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nply::Stop;
use nply::training::{BestSearch, Model, model_of, search_of};
use nply_session::erased::{AnyGame, Plan};
use nply_session::limits::parse_time;
use nply_session::training::{MOVE_TIME, MatchScore, Race, Trial, Trials};
use nply_session::words;
use serde::Serialize;

use self::saved::SavedWeights;
use super::command::{Command, Status};
use crate::arguments::EngineArgs;
use crate::files::{self, OverwriteArg};
use crate::interrupt;
use crate::output::{self, FormatArg};

/// The longest time between two checkpoints. The first ones come sooner.
const CHECKPOINT_GAP: Duration = Duration::from_secs(60);
/// A run that goes on from a file challenges it after so many games, whenever they have doubled, and at its end.
const FIRST_CHALLENGE: u64 = 50_000;

/// Learn an evaluation by self-play, for use with --weights
#[derive(clap::Args)]
pub(crate) struct Train {
    /// Train this long
    #[arg(long, value_name = "TIME", value_parser = parse_time, required_unless_present = "games")]
    time: Option<Duration>,
    /// Train for this many games. On its own, with a seed, it always gives the same weights
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// What to learn [default: the one that plays best]
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = PossibleValuesParser::new(Model::ALL.map(Model::name)).try_map(|name| Model::named(&name).ok_or("no such model")))]
    model: Option<Model>,
    /// The weights file, saved as training goes. If it exists, training goes on from it and it keeps the strongest weights, unless --overwrite is given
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
        game.usual_model()?;
        let mut saved =
            SavedWeights::new(&**game, &self.output, self.overwrite.overwrite, self.engine.weights.is_some())?;
        let stop = interrupt::watch();
        let (mut trainer, mut trials) = self.trainer(&**game, saved.start(), &stop)?;
        let (first_games, is_stream) = (trainer.earlier_games, files::is_stream(&self.output));
        if !self.engine.tablebase.is_empty() {
            output::note("Training learns from self-play alone, so --tablebase plays no part in it.");
        }
        let (began, spinner) = (Instant::now(), output::spinner());
        let (mut next_checkpoint, mut next_challenge) = (Duration::from_secs(1), FIRST_CHALLENGE);
        let mut summary = Summary { games: first_games, ..Summary::default() };
        while let Some(round) = trainer.round()? {
            (summary.games, summary.error) = (round.games, Some(round.error));
            let progress = format!("{:.0}%, {} games", 100.0 * round.fraction, words::count(round.games));
            spinner.set_message(format!("{progress}, error on held-out games {:.2}", round.error));
            // By games and not by the clock, so that a seed repeats the outcome.
            let challenges = saved.start().is_some() && round.games - first_games >= next_challenge;
            let is_due = challenges || began.elapsed() >= next_checkpoint;
            if is_due && round.fraction < 1.0 && !is_stream {
                let (file, is_on_trial) = (trainer.file()?, trials.is_due(began.elapsed(), false));
                let file = if challenges || is_on_trial {
                    trials.judge(file, round.games, &stop)
                } else {
                    trials.marked(file)
                }?;
                spinner.suspend(|| saved.save(&file))?;
                next_challenge *= if challenges { 2 } else { 1 };
                if challenges && trials.has_room_for(&file) {
                    saved.challenge(&file, &stop)?;
                }
                next_checkpoint = began.elapsed() + began.elapsed().min(CHECKPOINT_GAP);
                if is_on_trial {
                    let trial = trials.try_out((file, round.games), began.elapsed(), false, &stop)?;
                    trial
                        .against_mcts
                        .inspect(|_| spinner.suspend(|| output::note(&format!("{progress}: {}", trial_text(&trial)))));
                }
            }
        }
        spinner.set_message("measuring the evaluation's errors and its strength");
        let has_learned = summary.error.is_some() || saved.start().is_none();
        // A run that was interrupted has left its match to be played.
        let last = if has_learned {
            Some(trials.marked(trainer.file()?)?)
        } else {
            saved.later().map(files::read).transpose()?
        };
        // The matches need its memory.
        drop(trainer);
        if let Some(file) = last {
            let trained = began.elapsed();
            let file = if has_learned { trials.judge(file, summary.games, &stop)? } else { file };
            if has_learned {
                spinner.suspend(|| saved.save(&file))?;
            }
            if saved.later().is_some() {
                summary.against_strongest = saved.challenge(&file, &stop)?;
            }
            (summary.model, summary.search) = (Some(model_of(&file)?.name()), Some(search_of(&file)?));
            if trials.is_due(trained, true) {
                summary.trial = trials.try_out((file, summary.games), trained, true, &stop)?;
            }
        }
        drop(spinner);
        (summary.seconds, summary.strongest_games) = (began.elapsed().as_secs_f64(), saved.strongest().1);
        let printed = self.format.print(&summary, || report(&summary, &saved));
        saved.finish().and(printed).map(|()| Status::Done)
    }
}

#[derive(Default, Serialize)]
struct Summary {
    games: u64,
    error: Option<f64>,
    seconds: f64,
    /// Those of the latest weights.
    model: Option<&'static str>,
    search: Option<BestSearch>,
    #[serde(flatten)]
    trial: Trial,
    against_strongest: Option<MatchScore>,
    /// Those of the weights that the file holds now.
    strongest_games: u64,
}

/// `85% of 40`.
fn share(score: MatchScore) -> String {
    format!("{:.0}% of {}", 100.0 * score.score, words::count(score.games))
}

/// `85% of 40 games against mcts, 60% of 38 against itself at 1,000`.
fn trial_text(trial: &Trial) -> String {
    let mcts = trial.against_mcts.map(|score| format!("{} games against mcts", share(score)));
    let earlier = trial.against_earlier.zip(trial.earlier_games);
    let earlier = earlier.map(|(score, games)| format!("{} against itself at {}", share(score), words::count(games)));
    mcts.into_iter().chain(earlier).collect::<Vec<_>>().join(", ")
}

impl Train {
    /// The trainer, and the matches that will show its progress.
    fn trainer<'a>(
        &self,
        game: &'a dyn AnyGame,
        resumed: Option<&Path>,
        stop: &Stop,
    ) -> Result<(Race<'a>, Trials<'a>)> {
        let earlier = resumed.or(self.engine.weights.as_deref());
        let (file, resources) = (earlier.map(files::read).transpose()?, self.engine.without_weights(game)?);
        let (model, time, games) = (self.model, self.time, self.games);
        let plan = Plan { model, earlier: file.clone(), time, games, stop: stop.clone() };
        let (effort, started) = (plan.effort(), Race::new(game, plan, &resources));
        let trainer = match earlier {
            Some(path) => {
                started.with_context(|| format!("cannot go on from {}, and left it as it is", files::name(path)))?
            }
            None => started?,
        };
        let games = trainer.earlier_games;
        if earlier.is_some() {
            output::note(&format!("Resuming after {} games.", words::count(games)));
        }
        Ok((trainer, Trials::new(game, resources.memory, effort, file.map(|file| (file, games)))))
    }
}

fn report(summary: &Summary, saved: &SavedWeights<'_>) -> String {
    let Summary { games, error, seconds, trial, against_strongest, .. } = summary;
    let (games, time) = (words::count(*games), words::time(Duration::from_secs_f64(*seconds)));
    let (strongest, strongest_games) = saved.strongest();
    let latest = files::name(saved.later().unwrap_or(strongest));
    let mut lines = vec![format!("Trained for {time}; {latest} has learned from {games} games.")];
    lines.extend(summary.model.zip(summary.search).map(|(model, search)| match search {
        BestSearch::AlphaBeta => format!("Its model is `{model}`, which plays best with alpha-beta."),
        BestSearch::Puct => format!("Its model is `{model}`, which plays best with PUCT."),
        BestSearch::Playouts => format!(
            "Its model is `{model}`, and has not beaten `mcts` yet. Levels, hints and `best` do without it until more \
             training changes that."
        ),
    }));
    lines.extend(error.map(|error| format!("Error on held-out games: {error:.2} (root mean square)")));
    lines.extend(trial.against_mcts.map(|_| format!("At {} ms a move: {}", MOVE_TIME.as_millis(), trial_text(trial))));
    lines
        .extend(against_strongest.map(|score| format!("Against the strongest weights so far: {} games", share(score))));
    if saved.later().is_some() {
        let (strongest, games) = (files::name(strongest), words::count(strongest_games));
        let kept = if against_strongest.is_some() { "which are stronger" } else { "until a match finds better ones" };
        lines
            .push(format!("{strongest} keeps those of {games} games, {kept}. The same command goes on from {latest}."));
    }
    lines.join("\n")
}
