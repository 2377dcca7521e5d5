//! Running a program and timing it from start to answer.

use std::fmt;
use std::io::{BufRead, BufReader, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;

/// A command line, split as a shell would split it.
pub(crate) fn command(line: &str) -> Result<Command> {
    let words = shlex::split(line).filter(|words| !words.is_empty()).context("cannot split the command")?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    Ok(command)
}

pub(crate) fn nply(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nply"));
    command.args(arguments.split(' ')).args(["--format", "json"]);
    command
}

pub(crate) fn example(name: &str) -> Result<Command> {
    Ok(escargot::CargoBuild::new().example(name).release().run()?.command())
}

/// The program's output, given `input`, and the seconds until it exits.
pub(crate) fn timed(command: &mut Command, input: &str) -> Result<(String, f64)> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let began = Instant::now();
    let output = command.stdin(file).output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok((String::from_utf8_lossy(&output.stdout).into_owned(), seconds))
}

/// As [`timed`], for a program that prints a JSON object a line.
pub(crate) fn timed_json(command: &mut Command, input: &str) -> Result<(Vec<Json>, f64)> {
    let (output, seconds) = timed(command, input)?;
    Ok((json_lines(&output)?, seconds))
}

pub(crate) fn json_lines(text: &str) -> Result<Vec<Json>> {
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

/// The result of a `match`.
pub(crate) struct Played {
    /// Wins, draws and losses.
    results: [f64; 3],
    /// The 95% interval of the Elo.
    interval: [f64; 2],
    /// Each player's time in all.
    pub(crate) seconds: [f64; 2],
}

pub(crate) fn played(command: &mut Command) -> Result<Played> {
    let json = timed_json(command, "")?.0.pop().context("no output")?;
    let number = |pointer: &str| json.pointer(pointer).and_then(Json::as_f64).unwrap_or(f64::NAN);
    Ok(Played {
        results: ["/wins", "/draws", "/losses"].map(number),
        // A bound that is infinite is null, and NaN loses every comparison.
        interval: [number("/elo_low").max(f64::NEG_INFINITY), number("/elo_high").min(f64::INFINITY)],
        seconds: ["/seconds/0", "/seconds/1"].map(number),
    })
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Played { results: [wins, draws, losses], interval: [low, high], seconds: [ours, theirs] } = self;
        let score = 100.0 * (wins + draws / 2.0) / (wins + draws + losses);
        write!(
            f,
            "{wins}-{draws}-{losses}, {score:.1}%, {low:+.0} to {high:+.0} Elo; {ours:.0} s against {theirs:.0} s"
        )
    }
}

/// The seconds until a program with a prompt prints `answer`, given `input`.
pub(crate) fn timed_until(command: &mut Command, input: &str, answer: &str) -> Result<f64> {
    let began = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.as_mut().context("no input")?.write_all(input.as_bytes())?;
    let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
    let found = lines.any(|line| line.is_ok_and(|line| line.contains(answer)));
    let seconds = began.elapsed().as_secs_f64();
    child.kill()?;
    child.wait()?;
    ensure!(found, "{command:?} never printed {answer}");
    Ok(seconds)
}

pub(crate) struct Cost {
    pub(crate) seconds: f64,
    pub(crate) cpu_seconds: f64,
    /// At the peak.
    pub(crate) megabytes: f64,
}

/// The program's output, given `input`, and what GNU time says that it took.
pub(crate) fn measured(program: &Command, input: &str) -> Result<(String, Cost)> {
    let mut time = Command::new("time");
    time.args(["--format=%U %S %M", "--output=/dev/stdout"]).arg(program.get_program()).args(program.get_args());
    let (output, seconds) = timed(&mut time, input)?;
    let (output, figures) = output.trim_end().rsplit_once('\n').context("no output")?;
    let figures: Vec<f64> = figures.split(' ').map(str::parse).collect::<Result<_, _>>()?;
    Ok((output.to_owned(), Cost { seconds, cpu_seconds: figures[0] + figures[1], megabytes: figures[2] / 1024.0 }))
}
