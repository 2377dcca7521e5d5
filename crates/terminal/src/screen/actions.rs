//! What the user can ask of the screen.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use nply::{Cell, Spot, plain_text};
use nply_session::play::{Request, Sitting, Turn};
use nply_session::seats::{LEVELS, MIDDLE_LEVEL};

use super::display::{Mode, Screen};
use super::job::Job;
use super::pointer::Pointed;
use super::review::Review;
use crate::files;
use crate::saves::typed_path;

impl Screen<'_> {
    pub(super) fn obey(&mut self, request: Request) -> Result<()> {
        let history = self.state.history();
        match request {
            Request::Move(text) => {
                self.ensure_human_turn()?;
                self.state.change(|game| game.play_text(&text))?;
                self.news.clear();
                self.moved(None);
            }
            Request::Hint => self.toggle_hint()?,
            Request::Undo => self.state.change(Sitting::undo).map(|news| self.jumped(news))?,
            Request::Redo => self.state.change(Sitting::redo).map(|news| self.jumped(news))?,
            Request::New if history.plies() == 0 || self.state.is_over() => self.new_game(),
            Request::New => self.mode = Mode::ConfirmingNew,
            Request::Level(level) => {
                self.state.change(|game| game.set_level(level))?;
                (self.thought, self.hint) = (None, None);
                self.news = vec![format!("The computer plays at level {level} of {}.", LEVELS.end())];
                self.warn_if_unsaved();
            }
            Request::Save(None) => self.mode = Mode::Saving(String::new()),
            Request::Save(Some(name)) => self.offer_to_save(typed_path(&name))?,
            Request::Review => {
                ensure!(history.plies() > 0, "there is no move to review");
                self.mode = Mode::Reviewing(Review::start(self.state.seating().adviser(), history.clone())?);
                (self.hint, self.places.scroll) = (None, 0);
            }
            Request::Show => self.news = vec!["The game is printed as text when you quit.".to_owned()],
            Request::Help => self.mode = Mode::Help,
            Request::Quit => self.is_open = false,
        }
        Ok(())
    }

    pub(super) fn ensure_human_turn(&self) -> Result<()> {
        match self.state.turn() {
            Turn::Human => Ok(()),
            Turn::Computer(_) => bail!("it is the computer's turn; Space makes it move now"),
            Turn::Pass(_) => bail!("{} has no move, and passes", self.state.history().mover()),
            Turn::Over => bail!("the game is over"),
        }
    }

    fn toggle_hint(&mut self) -> Result<()> {
        self.places.scroll = 0;
        if self.hint.take().is_some() {
            return Ok(());
        }
        if !self.is_paused || self.board.choices.is_empty() {
            self.ensure_human_turn()?;
        }
        let (adviser, history) = (self.state.seating().adviser(), self.state.history().clone());
        self.hint = Some(Job::start(move |stop, report| {
            let hint = adviser.hint(&history, stop, Some(&mut |so_far| report(so_far.whole())))?;
            report(hint);
            Ok(())
        })?);
        Ok(())
    }

    /// Follows an undo or a redo. Two computers would play on at once, so they wait.
    pub(super) fn jumped(&mut self, news: String) {
        self.news = vec![news];
        self.is_paused = !self.state.seating().has_human();
        self.position_changed();
    }

    pub(super) fn new_game(&mut self) {
        self.state.begin(None);
        self.jumped("A new game.".to_owned());
        self.is_paused = false;
    }

    pub(super) fn step_level(&mut self, step: i32) -> Result<()> {
        let level = self.state.seating().level().map_or(MIDDLE_LEVEL, |level| level.saturating_add_signed(step));
        self.obey(Request::Level(level.clamp(*LEVELS.start(), *LEVELS.end())))
    }

    pub(super) fn offer_to_save(&mut self, path: PathBuf) -> Result<()> {
        if !self.state.saves.needs_consent(&path) {
            return self.save(path);
        }
        self.mode = Mode::ConfirmingReplace(path);
        Ok(())
    }

    /// Saves to a file that the user has agreed to replace, if it exists.
    pub(super) fn save(&mut self, path: PathBuf) -> Result<()> {
        self.state.save(&path)?;
        // A hint would hide the news.
        self.hint = None;
        self.news = vec![format!("Saved to {}.", files::name(&path))];
        Ok(())
    }

    /// Shows on the board the move that is being typed: its piece in hand, then its square.
    pub(super) fn follow_typing(&mut self) {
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

    /// Plays, picks up or puts down at the cursor.
    pub(super) fn choose(&mut self) -> Result<()> {
        self.ensure_human_turn()?;
        self.typed.clear();
        match self.pointer.choose(&self.board) {
            Pointed::Moves(moves) => match moves.as_slice() {
                [only] => self.obey(Request::Move(only.clone())),
                several => bail!("type the move that you mean: {}", several.join(" ")),
            },
            Pointed::PickedUp | Pointed::PutBack => Ok(()),
            Pointed::Refused => bail!("{}", self.refusal()),
        }
    }

    /// Why the spot under the cursor cannot be chosen; in the game's own words, if its name is a move's.
    fn refusal(&self) -> String {
        let picture = &self.board.picture;
        let name = |spot: Spot| match spot {
            Spot::Cell { column, row } => {
                Some(picture.column_labels.get(column)?.clone() + picture.row_labels.get(row)?)
            }
            _ => None,
        };
        let mut pointable = self.board.choices.iter().filter(|choice| !choice.spots.is_empty());
        let is_by_square = pointable.all(|choice| name(choice.spots[0]).as_ref() == Some(&choice.text));
        let text = self.pointer.cursor.and_then(name).filter(|_| is_by_square);
        let is_free = self.pointer.cursor.and_then(|spot| self.board.cell(spot)) == Some(&Cell::Empty);
        let mover = self.state.history().mover();
        match text.and_then(|text| self.state.history().parse_move(&text).err()) {
            Some(reason) => reason.to_string(),
            None if !self.pointer.held.is_empty() => "the piece cannot go there".to_owned(),
            None if is_free && self.board.is_played_by_carrying() => format!("first pick up one of {mover}'s pieces"),
            None => format!("{mover} has no move there"),
        }
    }
}
