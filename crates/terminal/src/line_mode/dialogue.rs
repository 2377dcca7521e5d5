//! The questions, and what follows from each answer.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use nply::Stop;
use nply_session::controller::{Command, Mode, Next, View};
use nply_session::describe;
use nply_session::play::{LoadedGame, narration};

use super::prompt::Prompt;
use super::{board, help};
use crate::input::Input;
use crate::output::{self, OutputError};
use crate::saves::typed_path;
use crate::screen::Theme;
use crate::state::State;
use crate::{files, interrupt};

/// Plays until the user leaves or, between two computers, the game ends.
pub(crate) fn play(state: &mut State, theme: Theme) -> Result<()> {
    let interrupt = interrupt::watch();
    let help = if state.seating().has_human() { " Type `help` for the commands, or `rules`." } else { "" };
    output::line(&format!("{}.{help}", narration::players(state)))?;
    let mut dialogue = Dialogue {
        state,
        theme,
        prompt: Prompt::new(interrupt.clone()),
        interrupt,
        is_open: true,
        keeps_hint: false,
        hints: 0,
        timed_until: Instant::now(),
    };
    dialogue.show()?;
    while dialogue.is_open && !dialogue.interrupt.is_stopped() {
        dialogue.step()?;
    }
    Ok(())
}

/// Prints how the game stands, once the full screen has gone.
pub(crate) fn leave_behind(state: &State, theme: Theme) -> Result<()> {
    if state.history().plies() > 0 {
        board::print(state.history(), theme)?;
    }
    print_result(state)
}

fn print_result(state: &State) -> Result<()> {
    narration::result(state).map_or(Ok(()), |result| output::line(&format!("Game over. {result}")))?;
    describe::ending(state.history()).map_or(Ok(()), |ending| output::line(&ending))
}

/// Prints the game with the variations and comments that are about to be lost, if there are any.
pub(crate) fn rescue_notes(state: &State) -> Result<()> {
    if !state.has_unsaved_notes() {
        return Ok(());
    }
    output::text(&format!("\nThe study was not saved. `play --load` reads this text:\n\n{}", state.record()))
}

pub(super) struct Dialogue<'s> {
    pub(super) state: &'s mut State,
    theme: Theme,
    pub(super) prompt: Prompt,
    pub(super) interrupt: Stop,
    is_open: bool,
    keeps_hint: bool,
    /// How many this position has had.
    pub(super) hints: u32,
    /// The clocks have been told of the time until then.
    pub(super) timed_until: Instant,
}

impl Dialogue<'_> {
    fn step(&mut self) -> Result<()> {
        self.let_time_pass()?;
        let View { mode, next, .. } = self.state.view();
        let turn = if self.has_choice() { format!(", {} to move", self.state.shown().mover()) } else { String::new() };
        match (mode, next) {
            (Mode::Study, _) => self.converse(&format!("analysis{turn}> ")),
            (Mode::Practice, _) => self.converse(&format!("try again{turn}> ")),
            (_, Some(next @ (Next::Think | Next::Pass | Next::Roll))) => self.command(next.into()),
            (Mode::Play, _) => self.converse(&format!("{} to move> ", self.state.history().mover())),
            (Mode::Over, _) if self.state.seating().has_human() => {
                self.converse("review, study, undo, new, save or quit> ")
            }
            (Mode::Over, _) => self.handle_input(Input::Quit),
        }
    }

    /// Asks once. Whatever is wrong with the answer is said, and ends nothing.
    fn converse(&mut self, question: &str) -> Result<()> {
        let left = self.state.view().clocks.and_then(|it| Some(Duration::from_secs_f64(it.left[it.running?])));
        // A moment more, so that no rounding leaves any time on the clock.
        let answer = self.prompt.ask(question, left.map(|left| left + Duration::from_millis(1)))?;
        if self.let_time_pass()? {
            return Ok(());
        }
        let text = match answer {
            Some(Ok(text)) => text,
            Some(Err(reason)) => return output::line(reason),
            None => return self.handle_input(Input::Quit),
        };
        match Input::read(&text, self.state.shown()).and_then(|input| self.handle_input(input)) {
            Err(error) if !error.is::<OutputError>() => output::line(&narration::sentence(&error)),
            done => done,
        }
    }

    fn handle_input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Command(Command::Move(text)) => match self.state.view().mode {
                Mode::Study | Mode::Practice if text.is_empty() => self.command(Command::Forward)?,
                // A script's spare moves, or a bare Enter, end a finished game.
                Mode::Over if text.is_empty() || !self.prompt.is_terminal => self.is_open = false,
                _ => self.command(Command::Move(text))?,
            },
            Input::Command(command) => self.command(command)?,
            Input::Position(text) => self.set_up(text)?,
            Input::Explore => self.explore()?,
            Input::Games => self.list_games()?,
            Input::Open(number) => self.state.listed_game(number).and_then(|game| self.begin(Some(game)))?,
            Input::Hint => self.hint()?,
            Input::KeepHint(is_on) => {
                self.keeps_hint = is_on;
                self.show_status()?;
            }
            Input::New => self.begin(None)?,
            Input::Rules => output::paragraphs(&describe::rules(self.state.history()))?,
            Input::Save(path) => self.save(path)?,
            Input::Show => {
                self.show()?;
                output::line(&describe::exports(self.state.shown()))?;
            }
            Input::Help => {
                output::line(if self.state.study().is_some() { help::STUDY } else { help::PLAY })?;
                if self.state.history().info().is_drawn {
                    output::line(help::LEGEND)?;
                }
            }
            Input::Quit => self.is_open = false,
        }
        Ok(())
    }

    /// Whether the position on the board has moves to play.
    pub(super) fn has_choice(&self) -> bool {
        self.state.study().map_or(!self.state.is_over(), |study| !study.here().legal_moves().is_empty())
    }

    pub(super) fn announce(&mut self, change: &str) -> Result<()> {
        self.hints = 0;
        if !change.is_empty() {
            output::line(change)?;
        }
        self.show()
    }

    fn show(&mut self) -> Result<()> {
        // A person sees the board once, with the roll that is about to come.
        if self.state.view().next == Some(Next::Roll) && self.state.seating().is_human(self.state.history().turn()) {
            return self.show_status();
        }
        output::line("")?;
        board::print(self.state.shown(), self.theme)?;
        self.show_status()
    }

    /// A failed save, then the result or a human's legal moves.
    pub(super) fn show_status(&mut self) -> Result<()> {
        if let Some(warning) = self.state.take_warning() {
            output::note(&format!("warning: {warning}"));
        }
        let View { mode, invites_move, .. } = self.state.view();
        match mode {
            Mode::Study | Mode::Practice => self.describe_study()?,
            Mode::Over => print_result(self.state)?,
            Mode::Play => narration::clocks(self.state).map_or(Ok(()), |it| output::line(&format!("Clocks: {it}")))?,
        }
        if !invites_move {
            return Ok(());
        }
        let label = if self.state.shown().is_roll_due() { "Rolls to try" } else { "Legal moves" };
        output::line(&format!("{label}: {}", describe::moves(&self.state.shown().legal_moves())))?;
        if self.keeps_hint && mode != Mode::Practice { self.hint() } else { Ok(()) }
    }

    fn save(&mut self, name: Option<String>) -> Result<()> {
        let path = name.map_or_else(|| self.state.saves.suggestion(), |name| typed_path(&name));
        let name = files::name(&path);
        if self.state.saves.needs_consent(&path) && self.agrees(&format!("{name} exists. Replace it?"))? {
            self.state.saves.give_up(&path);
        }
        output::line(&self.state.save(&path)?)
    }

    /// Whether a person says yes. A pipe is not asked.
    fn agrees(&mut self, question: &str) -> Result<bool> {
        let answer = if self.prompt.is_terminal { self.prompt.ask(&format!("{question} [y/N] "), None)? } else { None };
        Ok(matches!(answer, Some(Ok(text)) if ["y", "yes"].contains(&text.to_lowercase().as_str())))
    }

    /// Leaves this game for another, or with `None` for a new one.
    pub(super) fn begin(&mut self, loaded: Option<LoadedGame>) -> Result<()> {
        if !self.prompt.is_terminal {
            rescue_notes(self.state)?;
        } else if self.state.has_unsaved_notes()
            && !self.agrees("Your variations and comments are not saved. Leave them?")?
        {
            bail!("the game stays; `save` saves it");
        }
        let news = self.state.begin(loaded)?;
        self.timed_until = Instant::now();
        self.announce(&news)
    }
}
