//! Sorting out events: to the mouse, a paste, a dialog, or the keys of the board.

use std::mem;
use std::time::Instant;

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use nply_session::play::narration;

use super::dialogs::PAGE;
use super::display::{Mode, Screen};
use super::letters::Held;

impl Screen<'_> {
    pub(super) fn handle(&mut self, event: &Event, now: Instant) {
        self.release_if_due(now);
        let handled = match event {
            Event::Key(key) => self.sort_out(*key),
            Event::Mouse(mouse) => self.point(*mouse),
            Event::Paste(text) => self.paste(text),
            _ => Ok(()),
        };
        self.alert_if(handled);
    }

    /// Lets the time pass until `now`.
    pub(super) fn tick(&mut self, now: Instant) -> Result<()> {
        self.release_if_due(now);
        self.let_time_pass(now)
    }

    pub(super) fn alert_if(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.alert = Some(narration::sentence(&error));
        }
    }

    fn release_if_due(&mut self, now: Instant) {
        self.run_clocks(now);
        if self.held.is_some_and(|held| held.is_due(now)) {
            self.release();
        }
    }

    /// The pause before a computer's move is shown is on nobody's clock.
    fn run_clocks(&mut self, now: Instant) {
        let time = now.saturating_duration_since(mem::replace(&mut self.now, now));
        let view = self.state.view();
        if view.clocks.is_some() && (view.next.is_none() || (self.is_advancing() && self.is_slow())) {
            let events = self.state.elapse(time);
            let reacted = self.react(events);
            self.alert_if(reacted);
        }
    }

    /// Fires the shortcut that waits, if one does.
    fn release(&mut self) {
        if let Some(Held { letter, is_waiting: true, .. }) = self.held.take() {
            let pressed = self.press(KeyCode::Char(letter).into());
            self.held = pressed.is_err().then(|| Held::spent(letter, self.now));
            self.alert_if(pressed);
        }
    }

    /// Holds a shortcut's letter back for a moment, so that a word that begins with it fires nothing.
    fn sort_out(&mut self, key: KeyEvent) -> Result<()> {
        let is_plain = !key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let letter = key.code.as_char().filter(|_| is_plain);
        if let Some((held, next)) = self.held.zip(letter).filter(|(held, next)| held.begins_word_with(*next)) {
            match self.mode {
                Mode::Playing => (self.typed, self.held, self.alert) = (format!("{}{next}", held.letter), None, None),
                _ => self.held = Some(Held::spent(next, self.now)),
            }
            return Ok(());
        }
        self.release();
        self.held = None;
        match letter.filter(|&letter| self.may_be_shortcut(letter)) {
            Some(letter) => self.held = Some(Held::waiting(letter, self.now)),
            None => self.press(key)?,
        }
        Ok(())
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Result<()> {
        self.alert = None;
        match (mem::replace(&mut self.mode, Mode::Playing), key.code) {
            (mode @ Mode::Listing(..), _) => self.press_in_dialog(mode, key)?,
            (mode, KeyCode::PageUp | KeyCode::PageDown) => {
                self.places.scroll += if key.code == KeyCode::PageUp { -PAGE } else { PAGE };
                self.mode = mode;
            }
            (Mode::Playing, _) => self.press_in_play(key)?,
            (mode, _) => self.press_in_dialog(mode, key)?,
        }
        Ok(())
    }
}
