//! The questions, and what follows from each answer.

use anyhow::{Result, bail};
use nply::Stop;
use nply_session::board::board_text;
use nply_session::describe;
use nply_session::door::Report;
use nply_session::play::{Computer, Decision, Request, Sitting, Turn, narration};
use nply_session::study::Order;

use super::help;
use super::prompt::Prompt;
use crate::output::{self, OutputError};
use crate::saves::typed_path;
use crate::state::{Arrival, State};
use crate::{files, interrupt};

/// Plays until the user leaves or, between two computers, the game ends.
pub(crate) fn play(state: &mut State) -> Result<()> {
    let interrupt = interrupt::watch();
    let help = if state.seating().has_human() { " Type `help` for the commands, or `rules`." } else { "" };
    output::line(&format!("{}.{help}", narration::players(state)))?;
    let mut dialogue = Dialogue {
        state,
        prompt: Prompt::new(interrupt.clone()),
        interrupt,
        is_open: true,
        keeps_hint: false,
        hints: 0,
    };
    dialogue.show()?;
    while dialogue.is_open && !dialogue.interrupt.is_stopped() {
        dialogue.step()?;
    }
    Ok(())
}

/// Prints how the game stands, once the full screen has gone.
pub(crate) fn leave_behind(state: &State) -> Result<()> {
    if state.history().plies() > 0 {
        output::line(&format!("{}\n", board_text(state.history())))?;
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
    pub(super) prompt: Prompt,
    pub(super) interrupt: Stop,
    is_open: bool,
    keeps_hint: bool,
    /// How many this position has had.
    pub(super) hints: u32,
}

impl Dialogue<'_> {
    fn step(&mut self) -> Result<()> {
        if let Some(study) = self.state.study() {
            let place = if study.practice().is_some() { "try again" } else { "analysis" };
            let turn = if self.has_choice() { format!(", {} to move", study.here().mover()) } else { String::new() };
            return self.converse(&format!("{place}{turn}> "));
        }
        match self.state.turn() {
            Turn::Human => self.converse(&format!("{} to move> ", self.state.history().mover())),
            Turn::Computer(computer) => self.think(&computer),
            Turn::Pass(pass) => {
                self.state.change(|game| game.play(&pass))?;
                output::line(&narration::last_move(self.state, None))?;
                self.show_status()
            }
            Turn::Over if self.state.seating().has_human() => self.converse("review, study, undo, new, save or quit> "),
            Turn::Over => {
                self.is_open = false;
                Ok(())
            }
        }
    }

    fn think(&mut self, computer: &Computer) -> Result<()> {
        let spinner = output::spinner();
        let report = &mut |so_far: &dyn Report| spinner.set_message(narration::progress(&so_far.best_line()));
        let chosen = computer.choose(self.state.history(), &self.interrupt, Some(report));
        drop(spinner);
        if self.interrupt.is_stopped() {
            return output::line("");
        }
        let Decision { mv, time } = chosen?;
        let Some(mv) = mv else {
            self.state.change(Sitting::resign)?;
            return self.show_status();
        };
        self.state.change(|game| game.play(&mv))?;
        self.announce(&narration::last_move(self.state, Some(time)))
    }

    /// Asks once. Whatever is wrong with the answer is said, and ends nothing.
    fn converse(&mut self, question: &str) -> Result<()> {
        let text = match self.prompt.ask(question)? {
            Some(Ok(text)) => text,
            Some(Err(reason)) => return output::line(reason),
            None => return self.obey(Request::Quit),
        };
        match Request::read(&text, self.state.shown()).and_then(|request| self.obey(request)) {
            Err(error) if !error.is::<OutputError>() => output::line(&narration::sentence(&error)),
            done => done,
        }
    }

    fn obey(&mut self, request: Request) -> Result<()> {
        let (is_over, is_studying) = (self.state.is_over(), self.state.study().is_some());
        match request {
            Request::Move(text) if is_studying => self.try_move(&text)?,
            Request::Undo if is_studying => self.order(Order::Back)?,
            Request::Redo if is_studying => self.order(Order::Forward)?,
            Request::Study => self.open_study()?,
            Request::Order(order) => self.order(order)?,
            Request::Close => {
                self.state.close_study();
                self.announce("Back to the game.")?;
            }
            Request::Position(text) => self.set_up(text)?,
            Request::Explore => self.explore()?,
            Request::Games => self.list_games()?,
            Request::Open(number) => self.state.listed_game(number).and_then(|game| self.begin(Some(game)))?,
            // A script's spare moves, or a bare Enter, end a finished game.
            Request::Move(text) if is_over && (text.is_empty() || !self.prompt.is_terminal) => self.is_open = false,
            Request::Move(text) => {
                self.state.change(|game| game.play_text(&text))?;
                self.announce(&narration::last_move(self.state, None))?;
            }
            Request::Hint => self.hint()?,
            Request::Undo => self.state.change(Sitting::undo).and_then(|news| self.announce(&news))?,
            Request::Redo => self.state.change(Sitting::redo).and_then(|news| self.announce(&news))?,
            Request::KeepHint(is_on) => {
                self.keeps_hint = is_on;
                self.show_status()?;
            }
            Request::New => self.begin(None)?,
            Request::Rules => output::paragraphs(&describe::rules(self.state.history()))?,
            Request::Level(level) => {
                self.state.change(|game| game.set_level(level))?;
                output::line(&format!("{}.", narration::players(self.state)))?;
            }
            Request::Save(path) => self.save(path)?,
            Request::Review => self.review()?,
            Request::Show => {
                self.show()?;
                output::line(&describe::exports(self.state.shown()))?;
            }
            Request::Help => {
                output::line(if self.state.study().is_some() { help::STUDY } else { help::PLAY })?;
                if self.state.history().facts().is_drawn {
                    output::line(help::LEGEND)?;
                }
            }
            Request::Quit => self.is_open = false,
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
        output::line(&format!("\n{}\n", board_text(self.state.shown())))?;
        self.show_status()
    }

    /// A failed save, then the result or a human's legal moves.
    fn show_status(&mut self) -> Result<()> {
        if let Some(warning) = self.state.take_warning() {
            output::note(&format!("warning: {warning}"));
        }
        match (self.state.study(), self.state.turn()) {
            (Some(_), _) => self.describe_study()?,
            (None, Turn::Human) => {}
            (None, _) => return print_result(self.state),
        }
        let practice = self.state.study().and_then(|study| study.practice());
        if !self.has_choice() || practice.is_some_and(|practice| practice.is_answered()) {
            return Ok(());
        }
        output::line(&format!("Legal moves: {}", describe::moves(&self.state.shown().legal_moves())))?;
        if self.keeps_hint && practice.is_none() { self.hint() } else { Ok(()) }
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
        let answer = if self.prompt.is_terminal { self.prompt.ask(&format!("{question} [y/N] "))? } else { None };
        Ok(matches!(answer, Some(Ok(text)) if ["y", "yes"].contains(&text.to_lowercase().as_str())))
    }

    /// Leaves this game for another, or with `None` for a new one.
    pub(super) fn begin(&mut self, arrival: Option<Arrival>) -> Result<()> {
        if !self.prompt.is_terminal {
            rescue_notes(self.state)?;
        } else if self.state.has_unsaved_notes()
            && !self.agrees("Your variations and comments are not saved. Leave them?")?
        {
            bail!("the game stays; `save` saves it");
        }
        let news = self.state.begin(arrival)?;
        self.announce(&news)
    }
}
