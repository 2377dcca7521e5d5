//! A game in progress, of any game.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use nply::{Cell, Dice, Error, Outcome, Picture, Side, Spot, TextError};

use super::info::GameInfo;
use super::moves::Move;

pub type RandomSource = rand::rngs::Xoshiro256PlusPlus;

/// Why a game is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By its position, in the game's own words if it has any.
    Position(String),
    Repetition,
    NoProgress,
}

/// Hashes of a position, which hold within one run of the program.
#[derive(Clone, Copy)]
pub struct Keys {
    pub own: u64,
    /// The same for all its symmetric images.
    pub canonical: u64,
}

/// What a history knows of its game.
pub trait DynContext {
    fn info(&self) -> &GameInfo;
    fn sides(&self) -> [&'static str; 2];
    fn is_usual_start(&self, history: &AnyHistory) -> bool;
    /// Those of the variant of `history`. Empty unless the game has them.
    fn rules_text(&self, history: &AnyHistory) -> String;
    /// A game from the position that has these cells, in the variant of `like`.
    fn with_cells(&self, like: &AnyHistory, rows: &[Vec<Cell>], turn: Side) -> Result<AnyHistory, TextError>;
}

/// A [`History`](nply::History) without its type. A `ply` names the position after that many moves, and the move played in it.
pub trait DynHistory: Any + Send + Sync {
    fn context(&self) -> &dyn DynContext;
    /// How many moves have been played, passes included.
    fn plies(&self) -> usize;
    fn turn_at(&self, ply: usize) -> Side;
    fn position_text_at(&self, ply: usize) -> String;
    fn move_at(&self, ply: usize) -> Move;
    fn move_text_at(&self, ply: usize) -> String;
    fn is_pass_at(&self, ply: usize) -> bool;
    /// Whether the position waits for the dice.
    fn is_roll_at(&self, ply: usize) -> bool;
    /// The moves that the position allows, whatever the game's past says.
    fn legal_moves_at(&self, ply: usize) -> Vec<Move>;
    /// `None` if the game is not drawn.
    fn picture_at(&self, ply: usize) -> Option<Picture>;
    fn spots_at(&self, ply: usize, mv: &Move) -> Vec<Spot>;
    fn keys_at(&self, ply: usize) -> Keys;
    /// The position itself, for a caller that knows its type.
    fn position_at(&self, ply: usize) -> &dyn Any;

    /// How many of its first moves are those of `other`. `None` if that has another start.
    fn common_plies(&self, other: &AnyHistory) -> Option<usize>;
    fn outcome(&self) -> Option<Outcome>;
    /// Why the game is over, if it is.
    fn ending(&self) -> Option<Ending>;
    /// Empty in a game that has no variants.
    fn variant(&self) -> &str;
    /// As files and links name it: empty for [`nply::Notation::UNNAMED_VARIANT`] too.
    fn stored_variant(&self) -> &str;
    fn forced_pass(&self) -> Option<Move>;
    fn plies_left(&self) -> Option<u32>;
    fn parse_move(&self, text: &str) -> Result<Move, TextError>;
    /// A roll is as likely as the rules make it.
    fn random_move(&self, random: &mut RandomSource) -> Option<Move>;
    /// As [`Game::chance_weight`](nply::Game::chance_weight).
    fn chance_weight(&self, roll: &Move) -> Result<u32, Error>;
    /// As [`Dice::roll`].
    fn roll(&self, dice: Dice) -> Result<Option<Move>, Error>;

    fn play(&mut self, mv: &Move) -> Result<(), Error>;
    fn play_text(&mut self, text: &str) -> Result<(), TextError>;
    fn play_list(&mut self, text: &str) -> Result<(), TextError>;
    /// Takes back the last move.
    fn undo(&mut self);

    fn duplicate(&self) -> AnyHistory;
    /// The position now, as a game with no past.
    fn alone(&self) -> AnyHistory;
}

pub struct AnyHistory(pub(super) Box<dyn DynHistory>);

impl AnyHistory {
    pub fn info(&self) -> &GameInfo {
        self.context().info()
    }

    /// What people call the sides, by [`Side::index`].
    pub fn sides(&self) -> [&'static str; 2] {
        self.context().sides()
    }

    /// Whether it begins where the game usually does.
    pub fn has_usual_start(&self) -> bool {
        self.context().is_usual_start(self)
    }

    /// How many of its first moves are those of `other`, which has the same start.
    pub fn shared_plies(&self, other: &AnyHistory) -> usize {
        self.common_plies(other).unwrap_or(0)
    }

    /// Whether `earlier` is this game, or a part of it from the start.
    pub fn continues(&self, earlier: &AnyHistory) -> bool {
        self.common_plies(earlier) == Some(earlier.plies())
    }

    /// Takes moves back until there are at most `plies`.
    pub fn truncate(&mut self, plies: usize) {
        (plies..self.plies()).for_each(|_| self.undo());
    }

    pub fn turn(&self) -> Side {
        self.turn_at(self.plies())
    }

    pub fn side(&self, side: Side) -> &'static str {
        self.sides()[side.index()]
    }

    /// What players call the side to move.
    pub fn mover(&self) -> &'static str {
        self.side(self.turn())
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

    /// Whether the move at `ply` is played for its side, and takes none of its time: a forced pass, or a roll.
    pub fn is_automatic_at(&self, ply: usize) -> bool {
        self.is_roll_at(ply) || self.is_forced_pass_at(ply)
    }

    pub fn is_roll_due(&self) -> bool {
        self.is_roll_at(self.plies())
    }

    /// Each move's number, as a saved game has it. Players do not count passes.
    pub fn move_numbers(&self) -> Vec<Option<usize>> {
        let (mut last, in_pairs) = (0, self.info().has_standard_move_numbers);
        let begins_pair = |ply| ply == 0 || [self.turn_at(ply - 1), self.turn_at(ply)] == [Side::Second, Side::First];
        let number = |ply: usize| {
            last += usize::from(if in_pairs { begins_pair(ply) } else { !self.is_pass_at(ply) });
            (!self.is_pass_at(ply)).then_some(last)
        };
        (0..self.plies()).map(number).collect()
    }

    /// The last move number in so many `plies`.
    pub fn move_number(&self, plies: usize) -> usize {
        self.move_numbers()[..plies].iter().rev().find_map(|&number| number).unwrap_or(0)
    }

    /// Whether it has the start and the moves of `other`.
    pub fn is_same(&self, other: &AnyHistory) -> bool {
        self.plies() == other.plies() && self.continues(other)
    }

    /// The game as it was after `plies` moves.
    pub fn until(&self, plies: usize) -> AnyHistory {
        let mut earlier = self.clone();
        earlier.truncate(plies);
        earlier
    }

    /// The game with the moves that have these `texts`.
    pub fn followed_by(mut self, texts: &[String]) -> Result<AnyHistory, TextError> {
        texts.iter().try_for_each(|text| self.play_text(text)).map(|()| self)
    }

    /// The texts of the moves after so many `plies`.
    pub fn move_texts_after(&self, plies: usize) -> Vec<String> {
        (plies..self.plies()).map(|ply| self.move_text_at(ply)).collect()
    }

    /// Whether a rule about its past has drawn the game, though its position has moves.
    pub fn is_drawn_by_past(&self) -> bool {
        matches!(self.ending(), Some(Ending::Repetition | Ending::NoProgress))
    }

    /// The game or, where people have played on past such a draw, its position alone.
    pub fn searchable(&self) -> AnyHistory {
        if self.is_drawn_by_past() { self.alone() } else { self.clone() }
    }
}

impl Clone for AnyHistory {
    fn clone(&self) -> AnyHistory {
        self.duplicate()
    }
}

impl Deref for AnyHistory {
    type Target = dyn DynHistory;

    fn deref(&self) -> &dyn DynHistory {
        self.0.as_ref()
    }
}

impl DerefMut for AnyHistory {
    fn deref_mut(&mut self) -> &mut dyn DynHistory {
        self.0.as_mut()
    }
}
