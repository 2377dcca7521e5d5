//! The `check` command.

use std::panic;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;
use nply::check::{Failure, Report, Rule};
use nply_session::erased::AnyGame;
use nply_session::{describe, words};
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::StartArgs;
use crate::interrupt;
use crate::output::{self, FormatArg};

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

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let (history, started) = (self.start.history(&**game)?, Instant::now());
        let (name, stop) = (game.info().name, interrupt::watch());
        let spinner = output::spinner().with_message(format!("checking {name}"));
        let result =
            locating_panics(&|| game.check(&history, self.games, self.seed, stop.clone())).map_err(|mut failure| {
                // With these in front, the list can be given to `--moves` as it is.
                failure.moves.splice(..0, describe::move_texts(&history.moves()));
                failure
            });
        drop(spinner);
        print(name, history.variant(), &result, started, self.format)?;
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

#[derive(Serialize)]
struct Row<'a> {
    game: &'a str,
    passed: bool,
    games: Option<u32>,
    positions: Option<u64>,
    confirmed: Option<u64>,
    undecided: Option<u64>,
    rule: Option<String>,
    detail: Option<&'a str>,
    moves: Option<&'a [String]>,
    position: Option<&'a str>,
    seconds: f64,
    idle: Option<String>,
}

fn print(
    game: &str,
    variant: &str,
    result: &Result<Report, Failure>,
    started: Instant,
    format: FormatArg,
) -> Result<()> {
    let (report, failure) = (result.as_ref().ok(), result.as_ref().err());
    let row = Row {
        game,
        passed: result.is_ok(),
        games: report.map(|report| report.games),
        positions: report.map(|report| report.positions),
        confirmed: report.map(|report| report.confirmed),
        undecided: report.map(|report| report.undecided),
        idle: report.map(|report| report.idle.join("; ")),
        rule: failure.map(|failure| failure.rule.to_string()),
        detail: failure.map(|failure| failure.detail.as_str()),
        moves: failure.map(|failure| failure.moves.as_slice()),
        position: failure.and_then(|failure| failure.position.as_deref()),
        seconds: started.elapsed().as_secs_f64(),
    };
    let game = &format!("{game} {}", nply::printable(variant));
    let game = game.trim_end();
    format.print(&row, || match result {
        Ok(report) => summary(game, report, started),
        Err(failure) => format!("{game} fails the check\n{failure}"),
    })
}

fn summary(game: &str, report: &Report, started: Instant) -> String {
    let verdict = if interrupt::happened() { "had broken no rule when stopped" } else { "passes the check" };
    let hooks = match (report.confirmed, report.undecided) {
        (0, 0) => "no claims to test".to_owned(),
        (confirmed, 0) => format!("proved right in {} positions", words::count(confirmed)),
        (confirmed, undecided) => {
            let (confirmed, undecided) = (words::count(confirmed), words::count(undecided));
            format!("proved right in {confirmed} positions; {undecided} were too deep to decide")
        }
    };
    let (games, positions) = (words::count(report.games), words::count(report.positions));
    let time = words::time(started.elapsed());
    let idle: String = report.idle.iter().map(|sentence| format!("\n  note:      {sentence}")).collect();
    format!(
        "{game} {verdict}\n  games:     {games}\n  positions: {positions}\n  hooks:     {hooks}{idle}\n  time:      {time}"
    )
}
