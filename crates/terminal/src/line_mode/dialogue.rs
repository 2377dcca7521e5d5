//! The questions, and what follows from each answer.

use anyhow::{Result, ensure};
use nply::Stop;
use nply_session::board::board_text;
use nply_session::describe;
use nply_session::door::Report;
use nply_session::play::{Computer, Decision, Request, Sitting, Turn, narration};

use super::prompt::Prompt;
use crate::output::{self, OutputError, Table, review};
use crate::saves::typed_path;
use crate::state::State;
use crate::{files, interrupt};

const HELP: &str = "\
Type a legal move, or:
  hint         score every move
  undo, redo   take back your move, or bring it back
  new          start a new game
  level N      set the computer's level, from 1 to 10
  save [FILE]  save the game; `play --load FILE` goes on from it
  review       show what each move lost against the best
  show         print the board, and the game as text to paste elsewhere
  help         print this
  quit         leave";
const LEGEND: &str = "On the board, * is a legal move, [ ] the last move and ( ) what it changed.";

/// Plays until the user leaves or, between two computers, the game ends.
pub(crate) fn play(state: &mut State) -> Result<()> {
    let interrupt = interrupt::watch();
    let help = if state.seating().has_human() { " Type `help` for the commands." } else { "" };
    output::line(&format!("{}.{help}", narration::players(state)))?;
    let mut dialogue = Dialogue { state, prompt: Prompt::new(interrupt.clone()), interrupt, is_open: true };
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
    narration::result(state).map_or(Ok(()), |result| output::line(&format!("Game over. {result}")))
}

struct Dialogue<'s> {
    state: &'s mut State,
    prompt: Prompt,
    interrupt: Stop,
    is_open: bool,
}

impl Dialogue<'_> {
    fn step(&mut self) -> Result<()> {
        match self.state.turn() {
            Turn::Human => self.converse(&format!("{} to move> ", self.state.history().mover())),
            Turn::Computer(computer) => self.think(&computer),
            Turn::Pass(pass) => {
                self.state.change(|game| game.play(&pass))?;
                output::line(&narration::last_move(self.state, None))?;
                self.show_status()
            }
            Turn::Over if self.state.seating().has_human() => self.converse("review, undo, new, save or quit> "),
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
        match Request::read(&text, self.state.history()).and_then(|request| self.obey(request)) {
            Err(error) if !error.is::<OutputError>() => output::line(&narration::sentence(&error)),
            done => done,
        }
    }

    fn obey(&mut self, request: Request) -> Result<()> {
        let is_over = self.state.is_over();
        match request {
            // A script's spare moves, or a bare Enter, end a finished game.
            Request::Move(text) if is_over && (text.is_empty() || !self.prompt.is_terminal) => self.is_open = false,
            Request::Move(text) => {
                self.state.change(|game| game.play_text(&text))?;
                self.announce(&narration::last_move(self.state, None))?;
            }
            Request::Hint => self.hint()?,
            Request::Undo => self.state.change(Sitting::undo).and_then(|news| self.announce(&news))?,
            Request::Redo => self.state.change(Sitting::redo).and_then(|news| self.announce(&news))?,
            Request::New => {
                self.state.begin(None);
                self.announce("A new game.")?;
            }
            Request::Level(level) => {
                self.state.change(|game| game.set_level(level))?;
                output::line(&format!("{}.", narration::players(self.state)))?;
            }
            Request::Save(path) => self.save(path)?,
            Request::Review => self.review()?,
            Request::Show => {
                self.show()?;
                output::line(&describe::exports(self.state.history()))?;
            }
            Request::Help if self.state.history().facts().is_drawn => output::line(&format!("{HELP}\n{LEGEND}"))?,
            Request::Help => output::line(HELP)?,
            Request::Quit => self.is_open = false,
        }
        Ok(())
    }

    fn announce(&mut self, change: &str) -> Result<()> {
        output::line(change)?;
        self.show()
    }

    fn show(&mut self) -> Result<()> {
        output::line(&format!("\n{}\n", board_text(self.state.history())))?;
        self.show_status()
    }

    /// A failed save, then the result or a human's legal moves.
    fn show_status(&mut self) -> Result<()> {
        if let Some(warning) = self.state.take_warning() {
            output::note(&format!("warning: {warning}"));
        }
        let history = self.state.history();
        match (narration::result(self.state), self.state.turn()) {
            (Some(result), _) => output::line(&format!("Game over. {result}")),
            (None, Turn::Human) => output::line(&format!("Legal moves: {}", describe::moves(&history.legal_moves()))),
            (None, _) => Ok(()),
        }
    }

    fn hint(&mut self) -> Result<()> {
        let history = self.state.history();
        ensure!(!self.state.is_over(), "the game is over");
        let spinner = output::spinner();
        let report = &mut |so_far: &dyn Report| spinner.set_message(narration::progress(&so_far.best_line()));
        let analysis = self.state.seating().adviser().hint(history, &self.interrupt, Some(report))?;
        drop(spinner);
        let mut table = Table::new(["<move", "score", "<", "<line"]);
        for scored in &analysis.moves {
            let mark = if scored.score.verdict().is_some() { "proven" } else { "" };
            let line = describe::moves(&scored.line[..scored.line.len().min(10)]);
            table.row([&scored.mv.text, &scored.score.to_string(), mark, &line]);
        }
        let meaning = format!("; a score is {} of playouts", describe::playout_meaning(history.facts().has_margin));
        let meaning = if analysis.playouts > 0 { meaning.as_str() } else { "" };
        output::line(&format!("Hint for {}, from {}{meaning}:", history.mover(), narration::basis(&analysis)))?;
        table.print()
    }

    fn save(&mut self, name: Option<String>) -> Result<()> {
        let path = name.map_or_else(|| self.state.saves.suggestion(), |name| typed_path(&name));
        let name = files::name(&path);
        if self.state.saves.needs_consent(&path) && self.prompt.is_terminal {
            let answer = self.prompt.ask(&format!("{name} exists. Replace it? [y/N] "))?;
            if matches!(answer, Some(Ok(text)) if ["y", "yes"].contains(&text.to_lowercase().as_str())) {
                self.state.saves.adopt(&path, None);
            }
        }
        self.state.save(&path)?;
        output::line(&format!("Saved to {name}."))
    }

    fn review(&mut self) -> Result<()> {
        let (record, history) = (self.state.record(), self.state.history());
        ensure!(history.plies() > 0, "there is no move to review");
        let spinner = output::spinner();
        let progress = &mut |done, total| spinner.set_message(format!("{done} of {total} moves"));
        let assessment = self.state.seating().adviser().review(history, &self.interrupt, progress)?;
        drop(spinner);
        output::line(&review::report(record.players(), history, &assessment))
    }
}
