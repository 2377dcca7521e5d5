//! What each key does in the game and on the analysis board.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use nply::Spot;
use nply::board::piece_symbol;
use nply_session::controller::{self, Command, Next};

use super::dialogs::edit;
use super::display::{Mode, Screen};
use crate::input::Input;
use crate::job::Job;

const PLAY_LETTERS: &str = "turnwxqvpiyz";
const STUDY_LETTERS: &str = "turnwxqvpiyzjo";

impl Screen<'_> {
    pub(super) fn may_be_shortcut(&self, letter: char) -> bool {
        let letters = if self.state.study().is_some() { STUDY_LETTERS } else { PLAY_LETTERS };
        let is_shortcut = matches!(self.mode, Mode::Playing) && letters.contains(letter.to_ascii_lowercase());
        is_shortcut && self.typed.is_empty() && !self.begins_a_move(letter) && self.offered_as(letter).is_none()
    }

    /// The piece on offer that has this letter.
    fn offered_as(&self, letter: char) -> Option<Spot> {
        let mut offered = self.pointer.offered(&self.board).into_iter();
        offered.find(|&piece| piece_symbol(piece).eq_ignore_ascii_case(&letter)).map(Spot::Choice)
    }

    /// What `key` asks for on the analysis board, where that is not what it does in play.
    fn study_command(&self, key: KeyEvent) -> Option<Command> {
        let study = self.state.study().filter(|_| self.typed.is_empty() && self.pointer.held.is_empty())?;
        Some(match (study.practice().map(|practice| practice.is_answered()), key.code) {
            (Some(true), KeyCode::Enter) | (Some(_), KeyCode::Char(' ')) => Command::Forward,
            (Some(_), KeyCode::Esc) => Command::Game,
            (Some(_), _) => return None,
            // With Shift, the arrows move the cursor as they do in play.
            (_, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down) if !key.modifiers.is_empty() => {
                return None;
            }
            (_, KeyCode::Left) => Command::Back,
            (_, KeyCode::Right) => Command::Forward,
            (_, KeyCode::Up | KeyCode::Down) => Command::Other { backward: key.code == KeyCode::Up },
            (_, KeyCode::Home) => Command::Start,
            (_, KeyCode::End) => Command::End,
            (_, KeyCode::Tab | KeyCode::BackTab) => Command::Mistake { backward: key.code == KeyCode::BackTab },
            (_, KeyCode::Delete) => Command::Delete,
            (_, KeyCode::Enter) if !self.is_aiming => Command::Better,
            (_, KeyCode::Esc) if study.is_in_variation() => Command::Game,
            (_, KeyCode::Esc) => Command::Close,
            _ => return None,
        })
    }

    pub(super) fn press_in_play(&mut self, key: KeyEvent) -> Result<()> {
        if let Some(command) = self.study_command(key) {
            (self.pointer.cursor, self.is_aiming) = (None, false);
            return self.command(command);
        }
        self.is_aiming |= matches!(key.code, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down);
        let (board, places) = (&self.board, &self.places.spots);
        let is_modified = key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let is_offering = !self.pointer.offered(board).is_empty();
        let offered = key.code.as_char().and_then(|letter| self.offered_as(letter));
        match key.code {
            _ if offered.is_some() && self.typed.is_empty() && !is_modified => {
                self.pointer.cursor = offered;
                self.choose()?;
            }
            KeyCode::Left | KeyCode::Right if is_offering => {
                self.pointer.cycle(board, places, key.code == KeyCode::Left)
            }
            KeyCode::Up | KeyCode::Down if is_offering => self.pointer.cycle(board, places, key.code == KeyCode::Up),
            KeyCode::Left => self.pointer.step(board, places, (-1, 0)),
            KeyCode::Right => self.pointer.step(board, places, (1, 0)),
            KeyCode::Up => self.pointer.step(board, places, (0, -1)),
            KeyCode::Down => self.pointer.step(board, places, (0, 1)),
            KeyCode::Tab | KeyCode::BackTab => self.pointer.cycle(board, places, key.code == KeyCode::BackTab),
            KeyCode::Enter => self.enter()?,
            KeyCode::Esc if self.typed.is_empty() && self.pointer.held.is_empty() => self.hint = None,
            KeyCode::Esc => {
                self.typed.clear();
                self.pointer.put_back();
            }
            KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Char(' ') if self.typed.is_empty() && self.state.study().is_some() => {
                self.analysis.review.iter().for_each(Job::hurry);
            }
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
    pub(super) fn shortcut(&mut self, letter: char) -> Result<bool> {
        match (letter, self.state.study()) {
            ('x', Some(_)) => self.command(Command::Close)?,
            ('p', Some(_)) => self.command(Command::Promote)?,
            ('j', Some(_)) => self.command(Command::TurningPoint)?,
            ('o', Some(_)) => self.handle_input(Input::Games)?,
            (';', Some(study)) if study.practice().is_none() => self.mode = Mode::Commenting(study.comment()),
            ('v', Some(_)) => {
                let is_hinting = std::mem::take(&mut self.analysis.keeps_hint);
                (self.analysis.prefers_graph, self.hint) = (is_hinting || !self.analysis.prefers_graph, None);
            }
            _ => return self.common_shortcut(letter),
        }
        Ok(true)
    }

    fn common_shortcut(&mut self, letter: char) -> Result<bool> {
        match letter {
            't' => self.handle_input(Input::Hint)?,
            'u' => self.command(Command::Undo)?,
            'r' => self.command(Command::Redo)?,
            'n' => self.handle_input(Input::New)?,
            'w' => self.handle_input(Input::Save(None))?,
            'x' => self.command(Command::Review)?,
            'y' => self.command(Command::TryAgain(None))?,
            'z' => self.handle_input(Input::Position(None))?,
            'i' => self.handle_input(Input::Rules)?,
            '?' => self.handle_input(Input::Help)?,
            'q' => self.handle_input(Input::Quit)?,
            '+' | '=' => self.step_level(1)?,
            '-' | '_' => self.step_level(-1)?,
            // A hint takes the graph's place.
            'v' => self.shows_graph = self.hint.take().is_some() || !self.shows_graph,
            'p' if !self.state.seating().has_human() => self.is_paused = !self.is_paused,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn enter(&mut self) -> Result<()> {
        if !self.typed.is_empty() {
            let input = Input::read(&self.typed, self.state.shown());
            // A move that is typed early waits for its turn.
            if !(self.is_advancing() && matches!(input, Ok(Input::Command(Command::Move(_))))) {
                (self.typed, self.pointer) = Default::default();
            }
            return self.handle_input(input?);
        }
        let view = self.state.view();
        match (view.next, self.pointer.cursor) {
            _ if view.mode == controller::Mode::Over => return self.command(Command::Review),
            (Some(Next::Pass | Next::Roll), _) => self.is_hurried = true,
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
}
