//! The `tune` command.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use nply::Tuning;
use nply_session::erased::AnyGame;
use nply_session::limits::parse_time;
use nply_session::matches::{Tuned, Tuner};
use nply_session::words;
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::EngineArgs;
use crate::interrupt;
use crate::output::{self, FormatArg};

/// Choose the parameters of the game's timed search by matches, and print them as Rust
#[derive(clap::Args)]
pub(crate) struct Tune {
    /// Play this long in all
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Duration,
    /// The time for each move. Less gives more games, and more is closer to real play
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "2ms")]
    move_time: Duration,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

#[derive(Serialize)]
struct Summary {
    tuning: String,
    is_changed: bool,
    games: u64,
    test_games: u32,
    test_score: Option<f64>,
}

impl Command for Tune {
    const NAME: &'static str = "tune";
    const EXAMPLES: &'static [&'static str] = &["--time 10m", "--time 1h --move-time 10ms"];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let resources = self.engine.resources(&**game)?;
        let tuner = Tuner::new(&**game, &resources, self.time, self.move_time)?;
        let (stop, spinner) = (interrupt::watch(), output::spinner());
        let play = || {
            while tuner.play_pair(&stop).inspect_err(|_| stop.stop())? {
                spinner.set_message(format!("{:.0}%", 100.0 * tuner.fraction()));
            }
            anyhow::Ok(())
        };
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, play);
            // Threads that the system refuses only make for fewer games.
            let helpers: Vec<_> = (1..resources.threads).flat_map(spawn).collect();
            let join = |helper: std::thread::ScopedJoinHandle<'_, _>| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            play().and(helpers.into_iter().try_for_each(join))
        })?;
        drop(spinner);
        let (tuned, own) = (tuner.finish(), game.info().tuning);
        let summary = Summary {
            tuning: tuned.tuning.to_string(),
            is_changed: tuned.tuning != own,
            games: tuned.games,
            test_games: tuned.test.games(),
            test_score: tuned.test.total().score(),
        };
        self.format.print(&summary, || report(&tuned, own)).map(|()| Status::Done)
    }
}

fn report(Tuned { tuning, games, test }: &Tuned, own: Tuning) -> String {
    let mut lines = vec![format!("Learned from {} games.", words::count(*games))];
    if let Some((score, elo)) = test.total().score().zip(test.elo()) {
        let (score, games) = (100.0 * score, words::count(test.games()));
        lines.push(format!("The choice scores {score:.1}% of {games} games against the game's own tuning: {elo}."));
    }
    let advice =
        if *tuning == own { "Nothing better was found, so the game keeps" } else { "For the game's `impl Game`" };
    format!("{}\n{advice}:\n\nconst TUNING: Tuning = {tuning};", lines.join("\n"))
}
