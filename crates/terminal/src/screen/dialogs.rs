//! Keys while a question, a line of text or a page is open.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use nply_session::controller::Command;

use super::display::{Mode, PendingAction, Screen};
use crate::input::Input;
use crate::saves::typed_path;

/// How many lines a page key scrolls.
pub(super) const PAGE: isize = 8;

impl Screen<'_> {
    /// The dialog `mode` has been closed, and is opened again if `key` does not end it.
    pub(super) fn press_in_dialog(&mut self, mode: Mode, key: KeyEvent) -> Result<()> {
        self.mode = Mode::Playing;
        match (mode, key.code) {
            (Mode::Confirming(action, _), KeyCode::Char('y' | 'Y')) => self.carry_out(action)?,
            (Mode::Confirming(PendingAction::Replace(path), _), _) => {
                self.mode = Mode::Saving(path.display().to_string())
            }
            (_, KeyCode::Esc) => self.pointer.settle(&self.board),
            (Mode::Saving(name), KeyCode::Enter) => {
                let path = if name.trim().is_empty() { self.state.saves.suggestion() } else { typed_path(name.trim()) };
                self.offer_to_save(path)?;
            }
            (Mode::Commenting(text), KeyCode::Enter) => self.apply(Command::SetComment(text))?,
            (Mode::Listing(_, chosen), KeyCode::Enter) => self.handle_input(Input::Open(chosen + 1))?,
            (Mode::Listing(..), KeyCode::Char('q')) => {}
            (Mode::Listing(lines, chosen), code) => {
                let step = match code {
                    KeyCode::Up => -1,
                    KeyCode::Down => 1,
                    KeyCode::PageUp => -2 * PAGE,
                    KeyCode::PageDown => 2 * PAGE,
                    KeyCode::Home => isize::MIN,
                    KeyCode::End => isize::MAX,
                    _ => 0,
                };
                let chosen = chosen.saturating_add_signed(step).min(lines.len().saturating_sub(2));
                self.mode = Mode::Listing(lines, chosen);
            }
            (Mode::SettingUp(setup), _) => self.press_in_setup(setup, key.code)?,
            (Mode::Saving(mut name), _) => {
                edit(&mut name, key);
                self.mode = Mode::Saving(name);
            }
            (Mode::Commenting(mut text), _) => {
                edit(&mut text, key);
                self.mode = Mode::Commenting(text);
            }
            _ => {}
        }
        Ok(())
    }

    fn carry_out(&mut self, action: PendingAction) -> Result<()> {
        match action {
            PendingAction::Begin(loaded) => self.begin(loaded)?,
            PendingAction::Replace(path) => {
                self.state.saves.give_up(&path);
                self.save(path)?;
            }
            PendingAction::DeleteVariation => self.apply(Command::Delete)?,
            PendingAction::Quit => {
                self.state.give_up_notes();
                self.is_open = false;
            }
        }
        Ok(())
    }
}

pub(super) fn edit(text: &mut String, key: KeyEvent) {
    match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(text.pop()),
        (KeyCode::Char('u'), true) => text.clear(),
        (KeyCode::Char(character), false) if text.len() < 4096 => text.push(character),
        _ => {}
    }
}
