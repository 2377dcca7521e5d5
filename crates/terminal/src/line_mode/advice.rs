//! Hints and reviews.

use std::time::Duration;

use anyhow::{Result, ensure};
use nply_session::describe;
use nply_session::door::Report;
use nply_session::play::narration;
use nply_session::review::{Assessment, annotations};

use super::dialogue::Dialogue;
use crate::output::{self, Table, review};

const HINT_TIME: Duration = Duration::from_secs(1);
/// Each hint for the same position takes twice as long as the last, so many times.
const MOST_DOUBLINGS: u32 = 6;

impl Dialogue<'_> {
    pub(super) fn hint(&mut self) -> Result<()> {
        let history = self.state.shown();
        ensure!(self.has_choice(), "the game is over");
        let time = HINT_TIME * (1 << self.hints.min(MOST_DOUBLINGS));
        self.hints += 1;
        let spinner = output::spinner();
        let report = &mut |so_far: &dyn Report| spinner.set_message(narration::progress(&so_far.best_line()));
        let analysis = self.state.seating().adviser().hint(history, time, &self.interrupt, Some(report))?;
        drop(spinner);
        let mut table = Table::new(["<move", "score", "<", "<line"]);
        for scored in &analysis.moves {
            let mark = if scored.score.verdict().is_some() { "proven" } else { "" };
            let line = describe::moves(&scored.line[..scored.line.len().min(10)]);
            table.row([&scored.mv.text, &scored.score.to_string(), mark, &line]);
        }
        let meaning = format!("; a score is {} of playouts", describe::playout_meaning(history.facts().has_margin));
        let meaning = if analysis.playouts > 0 { meaning.as_str() } else { "" };
        output::line(&format!("Hint for {}, from {}{meaning}:", history.mover(), narration::basis(&analysis)))?;
        table.print()
    }

    /// Reviews the moves that have not been, and keeps that with the game.
    pub(super) fn assess(&mut self) -> Result<Assessment> {
        let (history, known) = (self.state.history().clone(), annotations::read(&*self.state.record()));
        ensure!(history.plies() > 0, "there is no move to review");
        let spinner = output::spinner();
        let progress = &mut |done, total| spinner.set_message(format!("{done} of {total} moves"));
        let assessment = self.state.seating().adviser().review(&history, known, &self.interrupt, progress)?;
        let was_closed = self.state.study().is_none();
        self.state.in_study(|study| {
            study.annotate(&history, &assessment);
            Ok(())
        })?;
        if was_closed {
            self.state.close_study();
        }
        Ok(assessment)
    }

    pub(super) fn review(&mut self) -> Result<()> {
        let assessment = self.assess()?;
        output::line(&review::report(&*self.state.record(), self.state.history(), &assessment))?;
        output::line("\n`go N` shows a move, `better` then tries the better one, and `try again` lets you look for it.")
    }
}
