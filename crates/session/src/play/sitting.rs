//! The moves, the moves taken back and the players. Every front end drives this.

use anyhow::{Result, anyhow, ensure};
use nply::Side;

use super::seating::{Computer, Seating};
use crate::describe;
use crate::door::{AnyHistory, AnyRecord, Move};

/// What the game waits for.
pub enum Turn {
    Human,
    Computer(Computer),
    /// The only move is this pass, which is announced and played for either kind of player.
    Pass(Move),
    Over,
}

pub struct Sitting {
    seating: Seating,
    history: AnyHistory,
    /// The game with the moves that redo would bring back.
    ahead: AnyHistory,
    /// Whether the side to move has resigned.
    is_resigned: bool,
}

impl Sitting {
    pub fn new(record: Box<dyn AnyRecord>, seating: Seating) -> Sitting {
        Sitting { seating, history: record.history(), ahead: record.history(), is_resigned: false }
    }

    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    pub fn history(&self) -> &AnyHistory {
        &self.history
    }

    /// The game with the moves that redo would bring back.
    pub fn ahead(&self) -> &AnyHistory {
        &self.ahead
    }

    pub fn resigned(&self) -> Option<Side> {
        self.is_resigned.then(|| self.history.turn())
    }

    pub fn is_over(&self) -> bool {
        self.is_resigned || self.history.outcome().is_some()
    }

    pub fn turn(&self) -> Turn {
        if self.is_over() {
            return Turn::Over;
        }
        match (self.history.forced_pass(), self.seating.computer(self.history.turn())) {
            (Some(pass), _) => Turn::Pass(pass),
            (None, Some(computer)) => Turn::Computer(computer.clone()),
            (None, None) => Turn::Human,
        }
    }

    pub fn play(&mut self, mv: &Move) -> Result<()> {
        let name = self.seating.name(self.history.turn());
        self.history.play(mv).map_err(|_| anyhow!("{name} chose {}, which is not legal", mv.text))?;
        self.ahead = self.history.clone();
        Ok(())
    }

    /// Plays a move as a person typed it, or says why not.
    pub fn play_text(&mut self, text: &str) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        self.history.play_text(text)?;
        self.ahead = self.history.clone();
        Ok(())
    }

    /// Ends the game as a loss for the side to move.
    pub fn resign(&mut self) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        (self.is_resigned, self.ahead) = (true, self.history.clone());
        Ok(())
    }

    /// Whether undo and redo stop at this move: one that a human chose or, with no human playing, any but a pass.
    fn is_choice(&self, ply: usize) -> bool {
        let is_ours = self.seating.is_human(self.ahead.turn_at(ply)) || !self.seating.has_human();
        is_ours && !self.ahead.is_forced_pass_at(ply)
    }

    /// Goes back to before the last choice, and says what it took back.
    pub fn undo(&mut self) -> Result<String> {
        let choice = (0..self.history.plies()).rfind(|&ply| self.is_choice(ply));
        Ok(format!("Took back {}.", self.go_to(choice.ok_or_else(|| anyhow!("there is no move to undo"))?)))
    }

    /// Brings back what the last undo took, and says so.
    pub fn redo(&mut self) -> Result<String> {
        let (now, end) = (self.history.plies(), self.ahead.plies());
        ensure!(now < end, "there is no move to redo");
        Ok(format!("Brought back {}.", self.go_to((now + 1..end).find(|&ply| self.is_choice(ply)).unwrap_or(end))))
    }

    /// Returns the moves in between.
    fn go_to(&mut self, ply: usize) -> String {
        let from = self.history.plies();
        (self.history, self.is_resigned) = (self.ahead.until(ply), false);
        describe::moves(&self.ahead.moves()[from.min(ply)..from.max(ply)])
    }

    /// Starts again with the same players.
    pub fn new_game(&mut self) {
        self.history = self.seating.game().start();
        (self.is_resigned, self.ahead) = (false, self.history.clone());
    }

    pub fn set_level(&mut self, level: u32) -> Result<()> {
        self.seating.set_level(level)
    }

    pub fn record(&self) -> Box<dyn AnyRecord> {
        self.seating.game().record(&self.history, Side::BOTH.map(|side| self.seating.name(side)))
    }
}
