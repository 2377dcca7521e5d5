//! From keys and the mouse to actions.

use std::mem;
use std::time::Instant;

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use nply::plain_text;
use nply_session::play::{Request, Turn, narration};

use super::model::{Mode, Screen};
use super::scene::found_at;
use crate::saves::typed_path;

const PAGE: isize = 8;

impl Screen<'_> {
    pub(super) fn handle(&mut self, event: &Event, now: Instant) {
        self.now = now;
        let handled = match *event {
            Event::Key(key) => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            _ => Ok(()),
        };
        if let Err(error) = handled {
            self.alert = Some(narration::sentence(&error));
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result<()> {
        self.alert = None;
        let is_yes = matches!(key.code, KeyCode::Char('y' | 'Y'));
        match (mem::replace(&mut self.mode, Mode::Playing), key.code) {
            (mode, KeyCode::PageUp | KeyCode::PageDown) => {
                self.places.scroll += if key.code == KeyCode::PageUp { -PAGE } else { PAGE };
                self.mode = mode;
            }
            (Mode::Playing, _) => self.press_in_play(key)?,
            (Mode::ConfirmingNew, _) if is_yes => self.new_game(),
            (Mode::ConfirmingReplace(path), _) if is_yes => {
                self.state.saves.adopt(&path);
                self.save(path)?;
            }
            (Mode::ConfirmingReplace(path), _) => self.mode = Mode::Saving(path.display().to_string()),
            (Mode::Saving(name), KeyCode::Enter) => {
                let path = if name.trim().is_empty() { self.state.saves.suggestion() } else { typed_path(name.trim()) };
                self.offer_to_save(path)?;
            }
            (Mode::Saving(mut name), code) if code != KeyCode::Esc => {
                edit(&mut name, key);
                self.mode = Mode::Saving(name);
            }
            (Mode::Reviewing(_), KeyCode::Char('q')) => self.is_open = false,
            (Mode::Reviewing(_), KeyCode::Char('n')) => self.obey(Request::New)?,
            (Mode::Reviewing(mut review), code) if !matches!(code, KeyCode::Esc | KeyCode::Char('x')) => {
                review.press(code);
                (self.mode, self.places.scroll) = (Mode::Reviewing(review), 0);
            }
            _ => {}
        }
        Ok(())
    }

    fn press_in_play(&mut self, key: KeyEvent) -> Result<()> {
        let (board, places) = (&self.board, &self.places.spots);
        let is_modified = key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        match key.code {
            KeyCode::Left => self.pointer.step(board, places, (-1, 0)),
            KeyCode::Right => self.pointer.step(board, places, (1, 0)),
            KeyCode::Up => self.pointer.step(board, places, (0, -1)),
            KeyCode::Down => self.pointer.step(board, places, (0, 1)),
            KeyCode::Tab | KeyCode::BackTab => self.pointer.cycle(board, places, key.code == KeyCode::BackTab),
            KeyCode::Enter => self.enter()?,
            KeyCode::Esc if self.typed.is_empty() && self.pointer.held.is_empty() => self.hint = None,
            KeyCode::Esc => (self.typed, self.pointer.held) = Default::default(),
            KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Char(' ') if self.typed.is_empty() || self.is_advancing() => {
                (self.is_hurried, self.is_paused) = (self.is_advancing(), false);
            }
            KeyCode::Char(letter) if self.typed.is_empty() && (is_modified || !self.begins_a_move(letter)) => {
                if !self.shortcut(letter.to_ascii_lowercase())? && !is_modified {
                    self.typed.push(letter);
                }
            }
            _ => {
                edit(&mut self.typed, key);
                self.follow_typing();
            }
        }
        Ok(())
    }

    /// Where a game's moves begin with the letter of a shortcut, the shortcut needs Ctrl or Alt.
    fn begins_a_move(&self, letter: char) -> bool {
        let begins = |text: &String| text.chars().next().is_some_and(|first| first.eq_ignore_ascii_case(&letter));
        let mut moves = self.board.choices.iter().filter(|choice| !choice.spots.is_empty());
        moves.any(|choice| begins(&choice.text)) || self.board.picture.column_labels.iter().any(begins)
    }

    /// False if `letter` is no shortcut.
    fn shortcut(&mut self, letter: char) -> Result<bool> {
        match letter {
            't' => self.obey(Request::Hint)?,
            'u' => self.obey(Request::Undo)?,
            'r' => self.obey(Request::Redo)?,
            'n' => self.obey(Request::New)?,
            'w' => self.obey(Request::Save(None))?,
            'x' => self.obey(Request::Review)?,
            '?' => self.obey(Request::Help)?,
            'q' => self.obey(Request::Quit)?,
            '+' | '=' => self.step_level(1)?,
            '-' | '_' => self.step_level(-1)?,
            // A hint takes the graph's place.
            'v' => self.shows_graph = self.hint.take().is_some() || !self.shows_graph,
            'p' if !self.state.seating().has_human() => self.is_paused = !self.is_paused,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Shows on the board the move that is being typed: its piece in hand, then its square.
    fn follow_typing(&mut self) {
        let bare = |text: &str| plain_text(text).to_lowercase().replace('-', "");
        let typed = bare(&self.typed);
        let matching: Vec<_> = self.board.choices.iter().filter(|it| bare(&it.text).starts_with(&typed)).collect();
        self.pointer = Default::default();
        match matching.iter().find(|it| bare(&it.text) == typed).and_then(|it| it.spots.split_last()) {
            Some((&last, earlier)) => (self.pointer.cursor, self.pointer.held) = (Some(last), earlier.to_vec()),
            None if !typed.is_empty() => {
                let first = matching.first().and_then(|it| it.spots.first());
                let is_agreed = matching.iter().all(|it| it.spots.len() > 1 && it.spots.first() == first);
                self.pointer.held.extend(first.filter(|_| is_agreed));
            }
            None => {}
        }
    }

    fn enter(&mut self) -> Result<()> {
        if !self.typed.is_empty() {
            let request = Request::read(&self.typed, self.state.history());
            // A move that is typed early waits for its turn.
            if !(self.is_advancing() && matches!(request, Ok(Request::Move(_)))) {
                (self.typed, self.pointer) = Default::default();
            }
            return self.obey(request?);
        }
        match (self.state.turn(), self.pointer.cursor) {
            (Turn::Over, _) => return self.obey(Request::Review),
            (Turn::Pass(_), _) => self.is_hurried = true,
            (_, None) => self.pointer.aim(&self.board, &self.places.spots),
            (_, Some(cursor)) => {
                self.choose()?;
                // A piece from the reserve starts over the board, not beside it.
                if self.pointer.held.last() == Some(&cursor) && self.board.cell(cursor).is_none() {
                    self.pointer.aim(&self.board, &self.places.spots);
                }
            }
        }
        Ok(())
    }

    fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        let position = (mouse.column, mouse.row).into();
        let spot = found_at(&self.places.spots, position).filter(|_| matches!(self.mode, Mode::Playing));
        match spot {
            Some(spot) => self.pointer.hover(&self.board, spot),
            None if mouse.kind == MouseEventKind::Moved => self.pointer.cursor = None,
            None => {}
        }
        match mouse.kind {
            MouseEventKind::ScrollUp => self.places.scroll -= 1,
            MouseEventKind::ScrollDown => self.places.scroll += 1,
            MouseEventKind::Down(MouseButton::Right) => self.pointer.held.clear(),
            MouseEventKind::Down(MouseButton::Left) if spot.is_some() => {
                self.alert = None;
                self.choose()?;
                self.is_dragging = !self.pointer.held.is_empty();
            }
            MouseEventKind::Down(MouseButton::Left) => {
                match (found_at(&self.places.keys, position), found_at(&self.places.moves, position), &mut self.mode) {
                    (Some(KeyCode::Char(letter)), _, Mode::Playing) if letter != ' ' => {
                        self.alert = None;
                        self.shortcut(letter)?;
                    }
                    (Some(code), ..) => self.press(code.into())?,
                    (_, Some(index), Mode::Reviewing(review)) => {
                        review.go_to(index);
                        self.places.scroll = 0;
                    }
                    (.., Mode::Help) => self.mode = Mode::Playing,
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

fn edit(text: &mut String, key: KeyEvent) {
    match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(text.pop()),
        (KeyCode::Char('u'), true) => text.clear(),
        (KeyCode::Char(character), false) if text.len() < 1024 => text.push(character),
        _ => {}
    }
}
