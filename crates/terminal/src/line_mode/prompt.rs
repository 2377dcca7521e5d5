//! Reading lines in a way that Ctrl-C can end.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use nply::Stop;

use crate::output::{self, OutputError};

/// Longer than any move or file name. The rest of a longer line is skipped.
const LONGEST_LINE: usize = 4096;

/// A line of text, or why it is none.
pub(super) type Answer = Result<String, &'static str>;

pub(super) struct Prompt {
    lines: Option<Receiver<io::Result<Answer>>>,
    interrupt: Stop,
    pub(super) is_terminal: bool,
}

impl Prompt {
    pub(super) fn new(interrupt: Stop) -> Prompt {
        Prompt { lines: None, interrupt, is_terminal: io::stdin().is_terminal() }
    }

    /// The answer to `question`, or `None` at the end of input or after Ctrl-C.
    /// With a `time`, it gives up then too.
    pub(super) fn ask(&mut self, question: &str, time: Option<Duration>) -> Result<Option<Answer>> {
        let mut stdout = io::stdout();
        write!(stdout, "{}", nply::printable(question)).and_then(|()| stdout.flush()).map_err(OutputError)?;
        let answer = self
            .next_line(&self.interrupt.or_after(time.unwrap_or(Duration::MAX)))
            .context("cannot read standard input")?;
        // A terminal has echoed the line. Elsewhere the output should read as if it had.
        match &answer {
            Some(_) if self.is_terminal && stdout.is_terminal() => {}
            Some(Ok(text)) => output::line(text)?,
            _ => output::line("")?,
        }
        Ok(answer)
    }

    fn next_line(&mut self, stop: &Stop) -> io::Result<Option<Answer>> {
        // A read cannot be interrupted, so it waits on a thread of its own.
        if self.lines.is_none() {
            let (sender, lines) = mpsc::sync_channel(0);
            thread::Builder::new().spawn(move || send_lines(&sender))?;
            self.lines = Some(lines);
        }
        while let Some(lines) = self.lines.as_ref().filter(|_| !stop.is_stopped()) {
            match lines.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => return line.map(Some),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(None)
    }
}

fn send_lines(sender: &SyncSender<io::Result<Answer>>) {
    let mut stdin = io::stdin().lock();
    while let Some(line) = read_line(&mut stdin).transpose() {
        if sender.send(line).is_err() {
            break;
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Answer>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)?;
    if length == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("That line is too long to be a move.")));
    }
    let text = String::from_utf8(bytes).map(|text| text.trim().to_owned());
    Ok((length > 0).then_some(text.map_err(|_| "That line is not UTF-8 text.")))
}
