//! A game in progress, of any game.

use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use nply::{Error, History, Notation, Outcome, Picture, Side, Spot, TextError};
use rand::seq::IteratorRandom;

use super::facts::{Facts, Kit};
use super::moves::Move;

pub type RandomSource = rand::rngs::Xoshiro256PlusPlus;

/// A rule that draws a game by its past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PastRule {
    Repetition,
    NoProgress,
}

/// A [`History`] without its type. A `ply` names the position after that many moves, and the move played in it.
pub trait Plies: Any + Send + Sync {
    fn facts(&self) -> &Facts;
    /// How many moves have been played, passes included.
    fn plies(&self) -> usize;
    fn turn_at(&self, ply: usize) -> Side;
    fn position_text_at(&self, ply: usize) -> String;
    fn move_at(&self, ply: usize) -> Move;
    fn move_text_at(&self, ply: usize) -> String;
    fn is_pass_at(&self, ply: usize) -> bool;
    /// The moves that the position allows, whatever the game's past says.
    fn legal_moves_at(&self, ply: usize) -> Vec<Move>;
    /// `None` if the game is not drawn.
    fn picture_at(&self, ply: usize) -> Option<Picture>;
    fn spots_at(&self, ply: usize, mv: &Move) -> Vec<Spot>;

    /// Whether it begins where the game usually does.
    fn has_usual_start(&self) -> bool;
    /// Whether `earlier` is this game, or a part of it from the start.
    fn continues(&self, earlier: &AnyHistory) -> bool;
    fn outcome(&self) -> Option<Outcome>;
    /// The rule about its past by which the game is drawn, if it is.
    fn drawn_by(&self) -> Option<PastRule>;
    /// Empty in a game that has no variants.
    fn variant(&self) -> &str;
    fn forced_pass(&self) -> Option<Move>;
    fn plies_left(&self) -> Option<u32>;
    /// The text of the position, the same for all its symmetric images.
    fn canonical_text(&self) -> String;
    fn parse_move(&self, text: &str) -> Result<Move, TextError>;
    fn random_move(&self, random: &mut RandomSource) -> Option<Move>;

    fn play(&mut self, mv: &Move) -> Result<(), Error>;
    fn play_text(&mut self, text: &str) -> Result<(), TextError>;
    fn play_list(&mut self, text: &str) -> Result<(), TextError>;
    /// Takes moves back until there are at most `plies`.
    fn truncate(&mut self, plies: usize);

    /// The position now, as a game with no past.
    fn alone(&self) -> AnyHistory;
    fn duplicate(&self) -> AnyHistory;
}

pub struct AnyHistory(Box<dyn Plies>);

impl AnyHistory {
    #[inline(never)]
    pub(super) fn new<G: Notation>(kit: &Arc<Kit<G>>, history: History<G>) -> AnyHistory {
        AnyHistory(Box::new(Typed { kit: Arc::clone(kit), history }))
    }

    #[inline(never)]
    pub(super) fn typed<G: Notation>(&self) -> &History<G> {
        let any: &dyn Any = self.0.as_ref();
        &any.downcast_ref::<Typed<G>>().expect("a history stays with its own game").history
    }

    pub fn turn(&self) -> Side {
        self.turn_at(self.plies())
    }

    /// What players call the side to move.
    pub fn mover(&self) -> &'static str {
        self.facts().side(self.turn())
    }

    pub fn position_text(&self) -> String {
        self.position_text_at(self.plies())
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves_at(self.plies())
    }

    pub fn moves(&self) -> Vec<Move> {
        (0..self.plies()).map(|ply| self.move_at(ply)).collect()
    }

    /// Whether the move at `ply` is a pass that its position left no choice about.
    pub fn is_forced_pass_at(&self, ply: usize) -> bool {
        self.is_pass_at(ply) && self.legal_moves_at(ply).len() == 1
    }

    /// The number of the last move in so many `plies`. Players do not count passes.
    pub fn move_number(&self, plies: usize) -> usize {
        (0..plies).filter(|&ply| !self.is_pass_at(ply)).count()
    }

    /// The game as it was after `plies` moves.
    pub fn until(&self, plies: usize) -> AnyHistory {
        let mut earlier = self.clone();
        earlier.truncate(plies);
        earlier
    }

    /// The game or, where people have played on past a draw by a [`PastRule`], its position alone.
    pub fn searchable(&self) -> AnyHistory {
        if self.drawn_by().is_some() { self.alone() } else { self.clone() }
    }
}

impl Clone for AnyHistory {
    fn clone(&self) -> AnyHistory {
        self.duplicate()
    }
}

impl Deref for AnyHistory {
    type Target = dyn Plies;

    fn deref(&self) -> &dyn Plies {
        self.0.as_ref()
    }
}

impl DerefMut for AnyHistory {
    fn deref_mut(&mut self) -> &mut dyn Plies {
        self.0.as_mut()
    }
}

struct Typed<G: Notation> {
    kit: Arc<Kit<G>>,
    history: History<G>,
}

impl<G: Notation> Typed<G> {
    fn at(&self, ply: usize) -> &G {
        &self.history.positions()[ply]
    }
}

impl<G: Notation> Plies for Typed<G> {
    fn facts(&self) -> &Facts {
        &self.kit.facts
    }

    fn plies(&self) -> usize {
        self.history.moves().len()
    }

    fn turn_at(&self, ply: usize) -> Side {
        self.at(ply).turn()
    }

    fn position_text_at(&self, ply: usize) -> String {
        self.at(ply).position_text()
    }

    fn move_at(&self, ply: usize) -> Move {
        Move::new(self.at(ply), self.history.moves()[ply])
    }

    fn move_text_at(&self, ply: usize) -> String {
        self.at(ply).move_text_here(self.history.moves()[ply])
    }

    fn is_pass_at(&self, ply: usize) -> bool {
        G::is_pass(self.history.moves()[ply])
    }

    fn legal_moves_at(&self, ply: usize) -> Vec<Move> {
        Move::legal(self.at(ply))
    }

    fn picture_at(&self, ply: usize) -> Option<Picture> {
        Some((self.kit.drawer.as_ref()?.draw)(self.at(ply)))
    }

    fn spots_at(&self, ply: usize, mv: &Move) -> Vec<Spot> {
        match (&self.kit.drawer, mv.typed(self.at(ply))) {
            (Some(drawer), Ok(mv)) => (drawer.spots)(self.at(ply), mv),
            _ => Vec::new(),
        }
    }

    fn has_usual_start(&self) -> bool {
        *self.history.start() == self.kit.start
    }

    fn continues(&self, earlier: &AnyHistory) -> bool {
        self.history.positions().starts_with(earlier.typed().positions())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.history.outcome()
    }

    fn drawn_by(&self) -> Option<PastRule> {
        let rule = if self.history.is_threefold() { PastRule::Repetition } else { PastRule::NoProgress };
        (self.history.position().outcome().is_none() && self.history.outcome().is_some()).then_some(rule)
    }

    fn variant(&self) -> &str {
        self.history.start().variant_name()
    }

    fn forced_pass(&self) -> Option<Move> {
        Some(Move::new(self.history.position(), self.history.forced_pass()?))
    }

    fn plies_left(&self) -> Option<u32> {
        self.history.position().plies_left()
    }

    fn canonical_text(&self) -> String {
        self.history.position().canonical().position_text()
    }

    fn parse_move(&self, text: &str) -> Result<Move, TextError> {
        Ok(Move::new(self.history.position(), self.history.position().parse_move(text)?))
    }

    fn random_move(&self, random: &mut RandomSource) -> Option<Move> {
        Some(Move::new(self.history.position(), self.history.position().moves().choose(random)?))
    }

    fn play(&mut self, mv: &Move) -> Result<(), Error> {
        self.history.play(mv.typed(self.history.position())?)
    }

    fn play_text(&mut self, text: &str) -> Result<(), TextError> {
        self.history.play_text(text).map(drop)
    }

    fn play_list(&mut self, text: &str) -> Result<(), TextError> {
        self.history.play_list(text)
    }

    fn truncate(&mut self, plies: usize) {
        while self.plies() > plies {
            self.history.undo();
        }
    }

    fn alone(&self) -> AnyHistory {
        AnyHistory::new(&self.kit, History::new(self.history.position().clone()))
    }

    fn duplicate(&self) -> AnyHistory {
        AnyHistory::new(&self.kit, self.history.clone())
    }
}
