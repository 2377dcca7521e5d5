//! From the mouse to actions.

use std::mem;

use anyhow::Result;
use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use nply_session::controller::Command;

use super::display::{Mode, Screen};
use super::scene::found_at;

impl Screen<'_> {
    pub(super) fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        let position = (mouse.column, mouse.row).into();
        let spot = found_at(&self.places.spots, position);
        if let (Mode::SettingUp(setup), Some(spot)) = (&mut self.mode, spot) {
            self.pointer.cursor = Some(spot);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => setup.cycle(spot, None),
                MouseEventKind::Down(_) => setup.erase(spot),
                _ => {}
            }
            return Ok(());
        }
        let spot = spot.filter(|_| matches!(self.mode, Mode::Playing));
        match spot {
            Some(spot) => self.pointer.hover(&self.board, spot),
            None if mouse.kind == MouseEventKind::Moved => self.pointer.cursor = None,
            None => {}
        }
        match mouse.kind {
            MouseEventKind::ScrollUp if matches!(self.mode, Mode::Listing(..)) => self.press(KeyCode::Up.into())?,
            MouseEventKind::ScrollDown if matches!(self.mode, Mode::Listing(..)) => self.press(KeyCode::Down.into())?,
            MouseEventKind::ScrollUp => self.places.scroll -= 1,
            MouseEventKind::ScrollDown => self.places.scroll += 1,
            MouseEventKind::Down(MouseButton::Right) => self.pointer.put_back(),
            MouseEventKind::Down(MouseButton::Left) if spot.is_some() => {
                self.alert = None;
                self.choose()?;
                // A piece on offer now lies under the mouse, and the end of this click must not choose it.
                self.is_dragging = !self.pointer.held.is_empty() && self.pointer.offered(&self.board).is_empty();
            }
            MouseEventKind::Down(MouseButton::Left) => {
                match (found_at(&self.places.keys, position), found_at(&self.places.moves, position), &self.mode) {
                    (Some(KeyCode::Char(letter)), _, Mode::Playing) if letter != ' ' => {
                        self.alert = None;
                        self.shortcut(letter)?;
                    }
                    (Some(code), ..) => self.press(code.into())?,
                    (_, Some(index), Mode::Listing(..)) => {
                        self.press_in_dialog(Mode::Listing(Vec::new(), index), KeyCode::Enter.into())?
                    }
                    (_, Some(index), Mode::Playing) => {
                        if let Some(study) = self.state.study().filter(|study| study.practice().is_none()) {
                            self.apply(Command::Visit(study.line().until(index + 1).move_texts_after(0)))?;
                        }
                    }
                    (.., Mode::Help | Mode::Rules) => self.mode = Mode::Playing,
                    _ => {}
                }
            }
            MouseEventKind::Up(MouseButton::Left) => {
                let is_elsewhere = spot.is_some() && self.pointer.held.last() != spot.as_ref();
                if mem::take(&mut self.is_dragging) && is_elsewhere {
                    self.choose()?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
