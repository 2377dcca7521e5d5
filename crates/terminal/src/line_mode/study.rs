//! The analysis board.

use anyhow::{Context, Result};
use nply_session::words::counted;

use super::dialogue::Dialogue;
use crate::output;

const LISTED_GAMES: usize = 20;

impl Dialogue<'_> {
    /// What there is to say under the board.
    pub(super) fn describe_study(&self) -> Result<()> {
        let Some(study) = self.state.study() else { return Ok(()) };
        let labelled = |label: &str, text: String| (!text.is_empty()).then(|| format!("{label}: {text}"));
        let mut lines = vec![Some(study.caption())];
        if study.practice().is_none() {
            let next = study.steps()[study.here().plies()].next.join(" ");
            lines.extend([study.ending(), labelled("Comment", study.comment())]);
            lines.extend([labelled("In place of it", study.alternatives().join(" ")), labelled("Next", next)]);
            lines.push(match self.state.explore().filter(|exploration| exploration.games > 0) {
                Some(exploration) => Some(output::archive::moves(study.here(), &exploration)),
                None => labelled("Opening", study.opening().unwrap_or_default().to_owned()),
            });
        }
        lines.into_iter().flatten().try_for_each(|line| output::line(&line))
    }

    pub(super) fn explore(&mut self) -> Result<()> {
        let exploration = self.state.look_up()?;
        output::line(&output::archive::moves(self.state.shown(), &exploration))
    }

    pub(super) fn list_games(&mut self) -> Result<()> {
        let exploration = self.state.look_up()?;
        let mut listing = self.state.listing(&exploration);
        listing.truncate(LISTED_GAMES);
        let table =
            output::archive::games(self.state.shown(), &listing, &["N"], &|index, _| vec![(index + 1).to_string()]);
        let games = counted(exploration.games, "game");
        output::line(&format!("{table}\n{games} in all, the latest first. `open N` opens one."))
    }

    /// Begins at the position in `text`, or else in the lines up to an empty one.
    pub(super) fn set_up(&mut self, text: Option<String>) -> Result<()> {
        let mut lines = text.unwrap_or_default();
        if lines.is_empty() {
            output::line(&format!(
                "Type or paste a position, a drawn board or a game, then an empty line. This position is\n{}",
                self.state.shown().position_text()
            ))?;
            while let Some(Ok(line)) = self.prompt.ask("", None)?.filter(|line| *line != Ok(String::new())) {
                lines += &(line + "\n");
            }
        }
        let loaded = self.state.set_up(&lines).context("nothing is set up")?;
        self.begin(Some(loaded))
    }
}
