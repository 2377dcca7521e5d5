//! What the user can ask of the screen.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use nply::plain_text;
use nply_session::board::refusal;
use nply_session::controller::{Command, Next};
use nply_session::play::LoadedGame;
use nply_session::seats::{LEVELS, MIDDLE_LEVEL};

use super::display::{Mode, PendingAction, Screen};
use super::pointer::Pointed;
use crate::files;
use crate::input::Input;
use crate::saves::typed_path;

const UNSAVED: &str = "Your variations and comments are not saved.";

impl Screen<'_> {
    pub(super) fn handle_input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Command(command) => self.command(command)?,
            Input::Hint => self.toggle_hint()?,
            Input::KeepHint(is_on) => (self.analysis.keeps_hint, self.hint) = (is_on, None),
            Input::New => self.offer_to_begin(None, "Give up this game and start a new one?")?,
            Input::Save(None) => self.mode = Mode::Saving(String::new()),
            Input::Save(Some(name)) => self.offer_to_save(typed_path(&name))?,
            Input::Position(None) => self.begin_setting_up(),
            Input::Position(Some(text)) => self.offer_position(self.state.set_up(&text)?)?,
            Input::Explore => self.explore(false)?,
            Input::Games => self.explore(true)?,
            Input::Open(number) => {
                let game = self.state.listed_game(number)?;
                self.offer_to_begin(Some(game), "Leave this game for that one?")?;
            }
            Input::Rules => (self.mode, self.places.scroll) = (Mode::Rules, 0),
            Input::Show => self.news = vec!["The game is printed as text when you quit.".to_owned()],
            Input::Help => self.mode = Mode::Help,
            Input::Quit if self.state.has_unsaved_notes() => {
                self.mode = Mode::Confirming(PendingAction::Quit, format!("{UNSAVED} Quit all the same?"));
            }
            Input::Quit => self.is_open = false,
        }
        Ok(())
    }

    /// A person's command. Deleting asks first.
    pub(super) fn command(&mut self, command: Command) -> Result<()> {
        match (&command, self.state.study()) {
            (Command::Move(_), _) => {
                self.ensure_human_turn()?;
                self.news.clear();
            }
            (Command::Review, _) => return self.apply(Command::Overview),
            (Command::Delete, Some(study)) => {
                let question = format!("Delete the variation {}?", study.doomed()?);
                self.mode = Mode::Confirming(PendingAction::DeleteVariation, question);
                return Ok(());
            }
            _ => {}
        }
        self.apply(command)
    }

    fn ensure_human_turn(&self) -> Result<()> {
        let advice = if self.state.view().next == Some(Next::Think) { "; Space makes it move now" } else { "" };
        self.state.ensure_human_turn().map_err(|error| anyhow!("{error}{advice}"))
    }

    /// On the analysis board, a hint stays on.
    fn toggle_hint(&mut self) -> Result<()> {
        self.places.scroll = 0;
        let was_kept = std::mem::take(&mut self.analysis.keeps_hint);
        match self.state.study() {
            Some(study) if study.practice().is_some() => return self.apply(Command::Better),
            _ if self.hint.take().is_some() || was_kept => return Ok(()),
            Some(_) => self.analysis.keeps_hint = true,
            None if self.is_paused && !self.board.choices.is_empty() => self.start_hint()?,
            None => self.ensure_human_turn().and_then(|()| self.start_hint())?,
        }
        Ok(())
    }

    /// Follows an undo or a redo. Two computers would play on at once, so they wait.
    pub(super) fn jumped(&mut self, news: String) {
        self.news = vec![news];
        self.is_paused = !self.state.seating().has_human();
        self.position_changed();
    }

    /// Asks the `question` first, if anything could be lost: notes, or moves that were played here.
    pub(super) fn offer_to_begin(&mut self, loaded: Option<LoadedGame>, question: &str) -> Result<()> {
        let is_idle = match &loaded {
            None => self.state.is_over(),
            Some(loaded) => loaded.studied_at.is_some() && !self.state.is_under_way(),
        };
        let question = match () {
            () if self.state.has_unsaved_notes() => format!("{UNSAVED} Leave them?"),
            () if is_idle || self.state.history().plies() == 0 => return self.begin(loaded),
            () => question.to_owned(),
        };
        self.mode = Mode::Confirming(PendingAction::Begin(loaded), question);
        Ok(())
    }

    pub(super) fn offer_position(&mut self, loaded: LoadedGame) -> Result<()> {
        self.offer_to_begin(Some(loaded), "Leave this game for that position?")
    }

    pub(super) fn begin(&mut self, loaded: Option<LoadedGame>) -> Result<()> {
        let (is_new, news) = (loaded.is_none(), self.state.begin(loaded)?);
        (self.mode, self.analysis.review) = (Mode::Playing, None);
        if self.state.study().is_some() {
            self.study_opened()?;
        } else {
            self.analysis.keeps_hint = false;
        }
        self.jumped(news);
        self.is_paused &= !is_new;
        Ok(())
    }

    pub(super) fn step_level(&mut self, step: i32) -> Result<()> {
        let level = self.state.seating().level().map_or(MIDDLE_LEVEL, |level| level.saturating_add_signed(step));
        self.apply(Command::Level(level.clamp(*LEVELS.start(), *LEVELS.end())))
    }

    pub(super) fn offer_to_save(&mut self, path: PathBuf) -> Result<()> {
        if !self.state.saves.needs_consent(&path) {
            return self.save(path);
        }
        let question = format!("{} exists. Replace it?", files::name(&path));
        self.mode = Mode::Confirming(PendingAction::Replace(path), question);
        Ok(())
    }

    /// Saves to a file that the user has agreed to replace, if it exists.
    pub(super) fn save(&mut self, path: PathBuf) -> Result<()> {
        self.news = vec![self.state.save(&path)?];
        // In play, a hint would hide the news.
        self.hint.take_if(|_| !self.analysis.keeps_hint);
        Ok(())
    }

    /// Shows on the board the move that is being typed: its piece in hand, then its square.
    pub(super) fn follow_typing(&mut self) {
        let bare = |text: &str| plain_text(text).to_lowercase().trim_end_matches(['+', '#']).replace('-', "");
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
                [only] => self.command(Command::Move(only.clone())),
                several => bail!("type the move that you mean: {}", several.join(" ")),
            },
            Pointed::PickedUp | Pointed::PutBack => Ok(()),
            Pointed::Refused => {
                let spot = self.pointer.cursor.context("point at the board first")?;
                bail!("{}", refusal(self.state.shown(), &self.board, &self.pointer.held, spot))
            }
        }
    }
}
