//! A game in play, apart from any screen.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use nply::record::Record;
use nply::{History, Notation, Side};

use super::saves::Saves;
use super::seating::{Computer, Seating};
use crate::describe::is_forced_pass;
use crate::{App, records};

/// What the game waits for.
pub(super) enum Turn<G: Notation> {
    Human,
    Computer(Computer<G>),
    /// The only move is this pass, which is announced and played for either kind of player.
    Pass(G::Move),
    Over,
}

/// The moves, the moves taken back, the players and the saved file. Both modes drive this.
pub(super) struct State<'a, G: Notation> {
    pub(super) app: &'a App<G>,
    pub(super) seating: Seating<'a, G>,
    pub(super) saves: Saves,
    history: History<G>,
    /// The next to come back is last.
    undone: Vec<G::Move>,
    /// Whether the side to move has resigned.
    is_resigned: bool,
    /// Why the last automatic save failed, unless the game was saved since.
    save_failure: Option<String>,
    warning: Option<String>,
}

impl<'a, G: Notation> State<'a, G> {
    pub(super) fn new(app: &'a App<G>, history: History<G>, seating: Seating<'a, G>, saves: Saves) -> State<'a, G> {
        let mut state = State {
            app,
            seating,
            saves,
            history,
            undone: Vec::new(),
            is_resigned: false,
            save_failure: None,
            warning: None,
        };
        state.save_automatically();
        state
    }

    pub(super) fn history(&self) -> &History<G> {
        &self.history
    }

    /// The moves that redo would bring back, in the order of play.
    pub(super) fn undone(&self) -> impl Iterator<Item = G::Move> {
        self.undone.iter().rev().copied()
    }

    pub(super) fn side_to_move(&self) -> Side {
        self.history.position().turn()
    }

    pub(super) fn resigned(&self) -> Option<Side> {
        self.is_resigned.then(|| self.side_to_move())
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_resigned || self.history.outcome().is_some()
    }

    pub(super) fn turn(&self) -> Turn<G> {
        if self.is_over() {
            return Turn::Over;
        }
        match (self.history.forced_pass(), self.seating.computer(self.side_to_move())) {
            (Some(pass), _) => Turn::Pass(pass),
            (None, Some(computer)) => Turn::Computer(computer.clone()),
            (None, None) => Turn::Human,
        }
    }

    pub(super) fn play(&mut self, mv: G::Move) -> Result<()> {
        let name = self.seating.name(self.side_to_move());
        self.history.play(mv).map_err(|_| anyhow!("{name} chose {}, which is not legal", G::move_text(mv)))?;
        self.moved();
        Ok(())
    }

    /// Plays a move as a person typed it, or says why not.
    pub(super) fn play_text(&mut self, text: &str) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        self.history.play_text(text)?;
        self.moved();
        Ok(())
    }

    /// Ends the game as a loss for the side to move.
    pub(super) fn resign(&mut self) {
        self.is_resigned = true;
        self.moved();
    }

    fn moved(&mut self) {
        self.undone.clear();
        self.save_automatically();
    }

    /// Whether undo and redo stop at this move: one that a human chose or, with no human playing, any but a pass.
    fn is_choice(&self, position: &G, mv: G::Move) -> bool {
        !is_forced_pass(position, mv) && (self.seating.is_human(position.turn()) || !self.seating.has_human())
    }

    /// Goes back to before the last choice. Returns the moves taken back, in the order of play.
    pub(super) fn undo(&mut self) -> Result<Vec<G::Move>> {
        let mut plies = self.history.positions().iter().zip(self.history.moves());
        let choice = plies.rposition(|(position, &mv)| self.is_choice(position, mv));
        let taken = self.history.moves()[choice.ok_or_else(|| anyhow!("there is no move to undo"))?..].to_vec();
        self.is_resigned = false;
        self.undone.extend(taken.iter().filter_map(|_| self.history.undo()));
        self.save_automatically();
        Ok(taken)
    }

    /// Brings back what the last undo took, and returns those moves.
    pub(super) fn redo(&mut self) -> Result<Vec<G::Move>> {
        ensure!(!self.undone.is_empty(), "there is no move to redo");
        let mut restored = Vec::new();
        while let Some(&mv) = self.undone.last()
            && (restored.is_empty() || !self.is_choice(self.history.position(), mv))
        {
            self.history.play(mv)?;
            restored.extend(self.undone.pop());
        }
        self.save_automatically();
        Ok(restored)
    }

    /// Starts again with the same players. The saved file keeps the old game until the first move.
    pub(super) fn new_game(&mut self) {
        self.history = History::new(self.app.start.clone());
        self.undone.clear();
        self.is_resigned = false;
        self.saves.start_afresh();
    }

    pub(super) fn set_level(&mut self, level: u32) -> Result<()> {
        self.seating.set_level(level)?;
        if !self.history.moves().is_empty() {
            self.save_automatically();
        }
        Ok(())
    }

    pub(super) fn record(&self) -> Record<G> {
        Record::new(self.history.clone(), Side::BOTH.map(|side| self.seating.name(side).to_owned()))
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        self.saves.write(path, &records::text(&self.record(), self.resigned()))?;
        self.save_failure = None;
        Ok(())
    }

    fn save_automatically(&mut self) {
        let Some(path) = self.saves.automatic().map(Path::to_owned) else { return };
        if let Err(error) = self.save(&path) {
            self.save_failure = Some(format!("{error:#}"));
            self.warning = Some(format!("the game is not saved: {error:#}"));
        }
    }

    /// What went wrong with an automatic save since the last call.
    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Lets the players go. Fails if the game was to be saved and is not.
    pub(super) fn close(self) -> Result<()> {
        self.seating.close();
        self.save_failure.map_or(Ok(()), |cause| Err(anyhow!("the game is not saved: {cause}")))
    }
}
