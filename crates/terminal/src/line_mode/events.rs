//! Giving a command, running its searches, and printing what comes of it.

use std::time::Instant;

use anyhow::Result;
use nply_session::controller::{Command, Event, Progress, Search};
use nply_session::play::narration;

use super::dialogue::Dialogue;
use super::help;
use crate::output::{self, review};

const WELCOME: &str = "This is the analysis board: `help` lists its words, and `close` returns to the game.";
const AFTER_REVIEW: &str =
    "\n`go N` shows a move, `better` then tries the better one, and `try again` lets you look for it.";

impl Dialogue<'_> {
    pub(super) fn command(&mut self, command: Command) -> Result<()> {
        let events = self.state.apply(command.clone())?;
        self.print(events, &command)
    }

    /// Tells the clocks of the time since the last call, and says whether the game was lost by it.
    pub(super) fn let_time_pass(&mut self) -> Result<bool> {
        let since = std::mem::replace(&mut self.timed_until, Instant::now());
        let is_lost = !self.state.elapse(self.timed_until - since).is_empty();
        if is_lost { self.show_status().map(|()| true) } else { Ok(false) }
    }

    fn print(&mut self, events: Vec<Event>, command: &Command) -> Result<()> {
        events.into_iter().try_for_each(|event| match event {
            Event::Played(news) if *command == Command::Roll && self.state.view().next.is_some() => output::line(&news),
            Event::Played(news) if *command == Command::Pass => output::line(&news).and_then(|()| self.show_status()),
            Event::Played(news) | Event::Jumped(news) | Event::Stepped(news) => self.announce(&news),
            Event::Resigned | Event::LostOnTime => self.show_status(),
            Event::LevelSet(_) => output::line(&format!("{}.", narration::players(self.state))),
            Event::StudyOpened if !matches!(command, Command::TryAgain(_)) => output::line(WELCOME),
            Event::StudyClosed => self.announce("Back to the game."),
            Event::Tried => self.announce(""),
            Event::PracticeBegun => self.announce(help::PRACTICE),
            Event::Graded(news) => output::line(&news),
            Event::Needs(search) => self.run(search, command),
            Event::Reviewed(assessment) if *command == Command::Review => {
                output::line(&review::report(&*self.state.record(), self.state.history(), &assessment))?;
                output::line(AFTER_REVIEW)
            }
            Event::StudyOpened | Event::GameReplaced | Event::Reviewed(_) => Ok(()),
        })
    }

    fn run(&mut self, search: Search, command: &Command) -> Result<()> {
        let spinner = output::spinner();
        let found = search.run(&self.interrupt, &mut |progress| match progress {
            Progress::Line(so_far) => spinner.set_message(narration::progress(&so_far)),
            Progress::Judged(done, all) => spinner.set_message(format!("{done} of {all} moves")),
        });
        drop(spinner);
        if *command == Command::Think && self.interrupt.is_stopped() {
            return output::line("");
        }
        self.let_time_pass()?;
        let events = self.state.finish(found?)?;
        self.print(events, command)
    }
}
