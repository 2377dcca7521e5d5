//! What a protocol needs in order to be an engine: lines in, lines out, and a search.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use nply::{Clock, Error, Query, Side, Stop, printable};
use nply_session::erased::{Algorithm, AnyAnalysis, AnyEngine, AnyGame, AnyHistory};
use nply_session::limits::limits;

use crate::lines::{self, MAX_WAITING_LINES};

/// The time for a move when neither the command line nor the protocol gives a limit.
const DEFAULT_TIME: Duration = Duration::from_millis(200);
/// How long a search goes on once the input has ended: a script gets its answer, and a dead GUI leaves nothing running.
const LAST_SEARCH: Duration = Duration::from_secs(1);
/// What a move may lose on its way through the pipes and the GUI.
const LAG: Duration = Duration::from_millis(10);
/// How long it thinks on the opponent's time, in case nobody is playing any more.
const PONDER_TIME: Duration = Duration::from_secs(300);
/// How often a search looks for new input.
const TICK: Duration = Duration::from_millis(5);

/// The ceilings that the command line puts on every search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ceilings {
    /// In plies.
    pub depth: Option<u32>,
    /// For one move.
    pub time: Option<Duration>,
}

/// Makes an engine for a variant of the game, unless the weights or the tablebase are for another.
type EngineMaker<'a> = &'a dyn Fn(&dyn AnyGame) -> Option<Box<dyn AnyEngine>>;

/// One run of the `engine` command, as a protocol sees it.
pub struct Service<'a> {
    engine: Box<dyn AnyEngine>,
    make_engine: Option<EngineMaker<'a>>,
    ceilings: Ceilings,
    ponders: bool,
    lines: Lines<'a>,
}

struct Lines<'a> {
    input: Receiver<String>,
    /// What came in during a search.
    waiting: VecDeque<String>,
    has_ended: bool,
    stop_command: Option<&'static str>,
    output: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl<'a> Service<'a> {
    /// Begins to read `input`, on a thread of its own.
    pub fn new(
        mut engine: Box<dyn AnyEngine>,
        ceilings: Ceilings,
        input: Box<dyn Read + Send>,
        output: &'a mut dyn Write,
    ) -> Result<Service<'a>, Error> {
        // This loads the weights, before any clock runs.
        engine.has_evaluation();
        let input = lines::in_background(input).map_err(Error::Thread)?;
        let lines =
            Lines { input, waiting: VecDeque::new(), has_ended: false, stop_command: None, output, failure: None };
        Ok(Service { engine, make_engine: None, ceilings, ponders: false, lines })
    }

    /// Lets the protocol choose another variant.
    pub fn allow_variants(&mut self, make_engine: EngineMaker<'a>) {
        self.make_engine = Some(make_engine);
    }

    /// Whether to think on the opponent's time.
    pub fn set_pondering(&mut self, wanted: bool) {
        self.ponders = wanted;
    }

    /// Changes to the variant `name` of `game`, if there is one and it `suits`.
    pub(crate) fn change_variant(
        &mut self,
        game: &dyn AnyGame,
        name: &str,
        suits: impl Fn(&dyn AnyGame) -> bool,
    ) -> Option<Arc<dyn AnyGame>> {
        let variant = game.settled(name).ok().filter(|variant| suits(&**variant))?;
        self.engine = self.make_engine?(&*variant)?;
        Some(variant)
    }

    /// Whether everything that was sent could be written.
    pub fn finish(self) -> io::Result<()> {
        self.lines.failure.map_or(Ok(()), Err)
    }

    /// The next line, or `None` once the input has ended or the output has failed.
    /// It may think meanwhile, if it plays a `side` that is not to move in `history`.
    pub(crate) fn receive(&mut self, history: &AnyHistory, side: Option<Side>) -> Option<String> {
        if self.lines.failure.is_some() {
            return None;
        }
        let ponders = self.ponders && side == Some(!history.turn()) && history.outcome().is_none();
        match self.lines.waiting.pop_front() {
            None if ponders => self.receive_while_searching(history),
            line => line.or_else(|| self.lines.input.recv().ok()),
        }
    }

    fn receive_while_searching(&mut self, history: &AnyHistory) -> Option<String> {
        let (Service { engine, lines, ceilings, .. }, stop) = (self, Stop::new());
        let query = limits(ceilings.depth, None, Some(PONDER_TIME)).stop(stop.clone());
        thread::scope(|scope| {
            // Nothing depends on it, and the next search meets any fault again.
            let _ = searcher().spawn_scoped(scope, || drop(engine.search(Algorithm::Hybrid, history, &query, None)));
            let line = lines.input.recv().ok();
            stop.stop();
            line
        })
    }

    /// Writes a line and flushes it. A failure ends the service, and is reported then.
    pub(crate) fn send(&mut self, line: &str) {
        self.lines.send(line);
    }

    /// Lets a line that starts with `command` stop every search asked for before it.
    pub(crate) fn stop_on(&mut self, command: &'static str) {
        self.lines.stop_command = Some(command);
    }

    /// Whether a search would be stopped now.
    pub(crate) fn is_stopped(&mut self) -> bool {
        self.lines.is_stopped()
    }

    /// A query for the end of `history`, within these limits and those of the command line.
    pub(crate) fn query(&self, history: &AnyHistory, depth: Option<u32>, clock: Option<Clock>) -> Query {
        let (depth, time) = (depth.into_iter().chain(self.ceilings.depth).min(), self.ceilings.time);
        match clock {
            Some(clock) => clock.lag(LAG).limit(limits(depth, None, time), history.plies_left()),
            None => limits(depth, None, time.or(depth.is_none().then_some(DEFAULT_TIME))),
        }
    }

    /// Searches while it goes on reading. At each depth it sends the lines that `progress` makes.
    pub(crate) fn search(
        &mut self,
        history: &AnyHistory,
        query: Query,
        mut progress: impl FnMut(&AnyAnalysis) -> Vec<String>,
    ) -> Result<AnyAnalysis, Error> {
        let (stop, (sender, reports)) = (Stop::new(), channel());
        let query = query.stop(stop.clone());
        let Service { engine, lines, ceilings, .. } = self;
        let search = move || {
            engine.search(Algorithm::Hybrid, history, &query, Some(&mut |so_far| drop(sender.send(so_far.whole()))))
        };
        thread::scope(|scope| {
            let searcher = searcher().spawn_scoped(scope, search).map_err(Error::Thread)?;
            let (started, timeout) = (Instant::now(), LAST_SEARCH.max(ceilings.time.unwrap_or_default()));
            loop {
                match reports.recv_timeout(TICK) {
                    Ok(analysis) => progress(&analysis).iter().for_each(|line| lines.send(line)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if lines.is_stopped() || (lines.is_ending() && started.elapsed() > timeout) {
                    stop.stop();
                }
            }
            searcher.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }
}

fn searcher() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

impl Lines<'_> {
    fn send(&mut self, line: &str) {
        if self.failure.is_none() {
            let line = printable(line) + "\n";
            self.failure = self.output.write_all(line.as_bytes()).and_then(|()| self.output.flush()).err();
        }
    }

    fn is_stopped(&mut self) -> bool {
        while !self.has_ended && self.waiting.len() < MAX_WAITING_LINES {
            match self.input.try_recv() {
                Ok(line) => self.waiting.push_back(line),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.has_ended = true,
            }
        }
        self.failure.is_some() || self.stop_command.is_some_and(|command| self.is_waiting(command))
    }

    /// Whether no command to stop can be counted on any more.
    fn is_ending(&self) -> bool {
        self.has_ended || self.is_waiting("quit") || self.waiting.len() == MAX_WAITING_LINES
    }

    fn is_waiting(&self, command: &str) -> bool {
        self.waiting.iter().any(|line| line.split_whitespace().next() == Some(command))
    }
}
