//! Running a program and timing it from start to answer.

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
    Ok((output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?, seconds))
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

/// The program's output, and what GNU time says that it took.
pub(crate) fn measured(program: &Command) -> Result<(String, Cost)> {
    let mut time = Command::new("time");
    time.args(["--format=%U %S %M", "--output=/dev/stdout"]).arg(program.get_program()).args(program.get_args());
    let (output, seconds) = timed(&mut time, "")?;
    let (output, figures) = output.trim_end().rsplit_once('\n').context("no output")?;
    let figures: Vec<f64> = figures.split(' ').map(str::parse).collect::<Result<_, _>>()?;
    Ok((output.to_owned(), Cost { seconds, cpu_seconds: figures[0] + figures[1], megabytes: figures[2] / 1024.0 }))
}
