//! Pasted text: a game, a board, moves or a file's name, and never a run of shortcuts.

use anyhow::{Context, Result, ensure};
use nply_session::controller::Command;

use super::display::{Mode, Screen};
use crate::input::Input;

impl Screen<'_> {
    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        (self.held, self.alert) = (None, None);
        // A terminal sends each line break as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (text, history) = (text.trim(), self.state.shown());
        let is_line = !text.contains('\n');
        let is_command = !matches!(Input::read(text, history), Ok(Input::Command(Command::Move(_))));
        match &mut self.mode {
            Mode::Saving(name) => {
                ensure!(is_line, "a file's name is one line");
                name.push_str(text);
            }
            Mode::Commenting(comment) => comment.push_str(&text.replace('\n', " ")),
            // As if it had been typed: Enter is still to come.
            Mode::Playing if is_line && (is_command || !self.typed.is_empty() || history.parse_move(text).is_ok()) => {
                self.typed.push_str(text);
                self.follow_typing();
            }
            _ if text.is_empty() => {}
            _ => self.paste_game(text)?,
        }
        Ok(())
    }

    fn paste_game(&mut self, text: &str) -> Result<()> {
        let mut loaded = self.state.pasted_game(text).context("what was pasted is no game or board")?;
        if matches!(self.mode, Mode::SettingUp(_)) {
            loaded.studied_at = Some(loaded.record.history().plies());
        }
        self.offer_to_begin(Some(loaded), "Leave this game for the one that was pasted?")
    }
}
