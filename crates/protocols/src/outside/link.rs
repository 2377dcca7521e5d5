//! Lines to and from an outside engine, which may die or hang at any moment.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use nply::{Error, Stop, printable};
use nply_session::limits::parse_time;

use super::outbox::Outbox;
use super::process::Process;
use crate::lines::{self, excerpt};

/// Replaces both limits below.
const TIMEOUT_VARIABLE: &str = "NPLY_ENGINE_TIMEOUT";
const MOVE_TIMEOUT: Duration = Duration::from_secs(60);
const REPLY_TIMEOUT: Duration = Duration::from_secs(10);

/// How long an engine has left once it is asked to move now, or to quit.
const GRACE: Duration = Duration::from_millis(500);
/// How often a wait looks up from the engine's output.
const TICK: Duration = Duration::from_millis(20);

/// The lines to and from a running outside engine, as a controller sees them.
///
/// Every error names the engine.
pub struct Link {
    name: String,
    input: Outbox,
    output: Receiver<String>,
    process: Option<Process>,
    timeout: Option<Duration>,
    /// Whether a clock limits the wait for a move, in place of the timeout.
    pub(super) is_on_clock: bool,
    request: PendingLine,
    interrupt: Stop,
    stop: Stop,
    stopped_at: Option<Instant>,
}

/// The last line sent, and the wait for its answer.
#[derive(Default)]
struct PendingLine {
    line: String,
    asks_for_move: bool,
    waited: Duration,
    hurry: Option<String>,
    last_heard: String,
}

impl Link {
    /// Starts `command`, split into words as a shell would split it.
    pub(super) fn start(command: &str, interrupt: &Stop) -> Result<Link, Error> {
        let failure =
            |reason: &dyn Display| Error::Player(format!("cannot start the engine `{}`: {reason}", printable(command)));
        let words = words(command).ok_or_else(|| failure(&"a quote is not closed"))?;
        let (program, arguments) = words.split_first().ok_or_else(|| failure(&"the command is empty"))?;
        let timeout = std::env::var(TIMEOUT_VARIABLE).ok().map(|text| parse_time(&text)).transpose();
        let timeout = timeout.map_err(|reason| failure(&format!("{TIMEOUT_VARIABLE}: {reason}")))?;
        let (process, input, output) = Process::start(program, arguments).map_err(|error| failure(&error))?;
        Ok(Link {
            process: Some(process),
            timeout,
            interrupt: interrupt.clone(),
            ..Link::over(command, output, input)?
        })
    }

    /// A link to an engine that has said `replies`, whatever it is asked. For tests and fuzzing.
    pub fn scripted(replies: Vec<u8>) -> Result<Link, Error> {
        Link::over("script", io::Cursor::new(replies), io::sink())
    }

    fn over(name: &str, output: impl Read + Send + 'static, input: impl Write + Send + 'static) -> Result<Link, Error> {
        Ok(Link {
            name: printable(name),
            input: Outbox::new(input).map_err(Error::Thread)?,
            output: lines::in_background(output).map_err(Error::Thread)?,
            process: None,
            timeout: None,
            is_on_clock: false,
            request: PendingLine::default(),
            interrupt: Stop::new(),
            stop: Stop::new(),
            stopped_at: None,
        })
    }

    /// Sends a line that needs no thought.
    pub fn send(&mut self, line: &str) {
        self.request = PendingLine { line: line.to_owned(), ..PendingLine::default() };
        self.input.send(line);
    }

    /// Sends the line that asks for a move. `hurry` follows it if the player is told to move now.
    pub fn ask_for_move(&mut self, line: &str, hurry: Option<&str>) {
        self.send(line);
        self.request.asks_for_move = true;
        self.request.hurry = hurry.map(str::to_owned);
    }

    /// The engine's next line. It fails if the engine has died, or the last line sent has waited too long.
    pub fn receive(&mut self) -> Result<String, Error> {
        loop {
            self.check_timeout()?;
            let started = Instant::now();
            // What comes before the request has been written is no answer to it.
            let received = self.input.flush(TICK).and_then(|()| self.output.recv_timeout(TICK));
            // A far longer tick means that this program was suspended, which is not the engine's fault.
            self.request.waited += started.elapsed().min(50 * TICK);
            match received {
                Ok(line) => {
                    if !line.trim().is_empty() {
                        self.request.last_heard.clone_from(&line);
                    }
                    return Ok(line);
                }
                Err(RecvTimeoutError::Timeout) if !self.has_crashed() => {}
                Err(_) => return Err(self.death()),
            }
        }
    }

    /// An error that reads "the engine `NAME`", then `what`.
    pub fn fault(&self, what: &str) -> Error {
        Error::Player(format!("the engine `{}` {}", self.name, printable(what)))
    }

    /// From now on `stop` cuts every wait short.
    pub(super) fn watch_stop(&mut self, stop: &Stop) {
        (self.stop, self.stopped_at) = (stop.clone(), None);
    }

    /// Gives the engine a moment to end by itself. Dropping the link kills it at once.
    pub(super) fn quit(mut self) {
        self.input.send("quit");
        drop(self.input);
        if let Some(process) = &mut self.process {
            process.exit_status(GRACE);
        }
    }

    fn check_timeout(&mut self) -> Result<(), Error> {
        if self.stop.is_stopped() || self.interrupt.is_stopped() {
            if let Some(hurry) = self.request.hurry.take() {
                self.input.send(&hurry);
            }
            if self.stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                return Err(self.fault("was interrupted"));
            }
        }
        let PendingLine { line, asks_for_move, waited, last_heard, .. } = &self.request;
        let timeout = self.timeout.unwrap_or(if *asks_for_move { MOVE_TIMEOUT } else { REPLY_TIMEOUT });
        if *waited <= timeout || (*asks_for_move && self.is_on_clock) {
            return Ok(());
        }
        let (line, timeout, said) = (excerpt(line), humantime::format_duration(timeout), last_words(last_heard));
        let what = if self.input.is_blocked() { "read" } else { "answer" };
        Err(self.fault(&format!("did not {what} `{line}` within {timeout}{said}; {TIMEOUT_VARIABLE} sets the limit")))
    }

    /// Its output does not close if a process that it started holds that open.
    fn has_crashed(&mut self) -> bool {
        let status = self.process.as_mut().and_then(|process| process.exit_status(Duration::ZERO));
        status.is_some_and(|status| !status.success())
    }

    fn death(&mut self) -> Error {
        let status = self.process.as_mut().and_then(|process| process.exit_status(GRACE));
        let end = status.map_or("closed its output".to_owned(), |status| format!("ended ({status})"));
        let complaint = self.process.as_ref().map(Process::last_complaint).filter(|line| !line.is_empty());
        let said = last_words(complaint.as_ref().unwrap_or(&self.request.last_heard));
        self.fault(&format!("{end} before it answered `{}`{said}", excerpt(&self.request.line)))
    }
}

fn last_words(line: &str) -> String {
    if line.is_empty() { String::new() } else { format!("; it last said `{}`", excerpt(line)) }
}

fn words(command: &str) -> Option<Vec<String>> {
    // On Windows a backslash belongs to a path.
    if cfg!(windows) { shlex::split(&command.replace('\\', "/")) } else { shlex::split(command) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_now_hurries_the_engine_once_and_then_gives_up() {
        let ((heard, input), (output, _silent)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (mut link, stop) = (Link::over("slow", output, input).unwrap(), Stop::new());
        link.watch_stop(&stop);
        link.ask_for_move("go", Some("now"));
        stop.stop();
        assert_eq!(link.receive().unwrap_err().to_string(), "the engine `slow` was interrupted");
        link.quit();
        assert_eq!(io::read_to_string(heard).unwrap(), "go\nnow\nquit\n");
    }
}
