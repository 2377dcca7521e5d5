//! The `check` command.

use std::panic;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;
use nply::Notation;
use nply::check::{Failure, Report, Rule};
use serde_json::json;

use super::{Command, Status};
use crate::options::StartArgs;
use crate::output::{self, Format, FormatArg};
use crate::{App, describe, interrupt};

/// Test the game's rules, text and speed hooks in random games
#[derive(clap::Args)]
pub(crate) struct Check {
    /// How many random games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u32,
    /// Chooses the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Check {
    const NAME: &'static str = "check";
    const EXAMPLES: &'static [&'static str] = &["", "--games 1000 --seed 7"];

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let (history, started) = (self.start.history(app)?, Instant::now());
        let mut check = nply::check::Check::new(history.position().clone()).notation().games(self.games);
        if let Some(drawer) = &app.drawer {
            check = check.drawing_by(drawer.draw, drawer.spots);
        }
        let check = check.seed(self.seed).stop(interrupt::watch());
        let spinner = output::spinner().with_message(format!("checking {}", G::NAME));
        let result = locating_panics(&|| check.run()).map_err(|mut failure| {
            // With these in front, the list can be given to `--moves` as it is.
            failure.moves.splice(..0, describe::move_texts::<G>(history.moves()));
            failure
        });
        drop(spinner);
        print(G::NAME, &result, started, self.format.format)?;
        Ok(if result.is_ok() { Status::Done } else { Status::Failed })
    }
}

/// Runs a check, which may make the game panic many times over. The failure gets the place, and nothing is printed.
fn locating_panics(check: &dyn Fn() -> Result<Report, Failure>) -> Result<Report, Failure> {
    let panics = Arc::new(Mutex::new(Vec::new()));
    let (usual_hook, noted) = (panic::take_hook(), Arc::clone(&panics));
    panic::set_hook(Box::new(move |panic| {
        let message = nply::printable(panic.payload_as_str().unwrap_or_default());
        let mut noted = noted.lock().unwrap_or_else(PoisonError::into_inner);
        noted.extend(panic.location().map(|place| (message, place.to_string())));
    }));
    let result = check();
    panic::set_hook(usual_hook);
    result.map_err(|mut failure| {
        let panics = panics.lock().unwrap_or_else(PoisonError::into_inner);
        let cause = panics.iter().rfind(|(message, _)| failure.detail.ends_with(message));
        if let (Rule::NoPanic | Rule::BadText, Some((_, place))) = (failure.rule, cause) {
            failure.detail += &format!(" (at {place})");
        }
        failure
    })
}

fn print(game: &str, result: &Result<Report, Failure>, started: Instant, format: Format) -> Result<()> {
    let (report, failure) = (result.as_ref().ok(), result.as_ref().err());
    let row = json!({
        "game": game,
        "passed": result.is_ok(),
        "games": report.map(|report| report.games),
        "positions": report.map(|report| report.positions),
        "confirmed": report.map(|report| report.confirmed),
        "undecided": report.map(|report| report.undecided),
        "rule": failure.map(|failure| failure.rule.to_string()),
        "detail": failure.map(|failure| &failure.detail),
        "moves": failure.map(|failure| &failure.moves),
        "position": failure.map(|failure| &failure.position),
        "seconds": started.elapsed().as_secs_f64(),
    });
    match (format, result) {
        (Format::Json, _) => output::json(&row),
        (Format::Csv, _) => output::Csv::new().rows([row]),
        (Format::Table, Ok(report)) => output::line(&summary(game, report, started)),
        (Format::Table, Err(failure)) => output::line(&format!("{game} fails the check\n{failure}")),
    }
}

fn summary(game: &str, report: &Report, started: Instant) -> String {
    let verdict = if interrupt::happened() { "had broken no rule when stopped" } else { "passes the check" };
    let hooks = match (report.confirmed, report.undecided) {
        (0, 0) => "no claims to test".to_owned(),
        (confirmed, 0) => format!("proved right in {} positions", output::count(confirmed)),
        (confirmed, undecided) => {
            let (confirmed, undecided) = (output::count(confirmed), output::count(undecided));
            format!("proved right in {confirmed} positions; {undecided} were too deep to decide")
        }
    };
    let (games, positions) = (output::count(report.games), output::count(report.positions));
    let time = output::time(started.elapsed());
    format!(
        "{game} {verdict}\n  games:     {games}\n  positions: {positions}\n  hooks:     {hooks}\n  time:      {time}"
    )
}
