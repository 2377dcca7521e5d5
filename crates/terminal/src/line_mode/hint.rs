//! Hints.

use std::time::Duration;

use anyhow::{Result, ensure};
use nply_session::describe;
use nply_session::erased::Report;
use nply_session::play::narration;

use super::dialogue::Dialogue;
use crate::output::{self, TextTable};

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
        let mut table = TextTable::new(["<move", "score", "<", "<line"]);
        for scored in &analysis.moves {
            let mark = if scored.score.is_estimate() { "" } else { "proven" };
            let line = describe::moves(&scored.line[..scored.line.len().min(10)]);
            table.row([&scored.mv.text, &scored.score.to_string(), mark, &line]);
        }
        let meaning = format!("; a score is {} of playouts", describe::playout_meaning(history.info()));
        let meaning = if analysis.playouts > 0 { meaning.as_str() } else { "" };
        output::line(&format!("Hint for {}, from {}{meaning}:", history.mover(), narration::basis(&analysis)))?;
        table.print()
    }
}
