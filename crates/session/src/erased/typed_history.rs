//! The one implementation of [`DynHistory`].

use std::any::Any;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use nply::chance::{is_roll_due, roll_for};
use nply::{Cell, Dice, Error, History, Notation, Outcome, Picture, Side, Spot, TextError};
use rand::Rng;
use rand::seq::IteratorRandom;

use super::history::{AnyHistory, DynContext, DynHistory, Ending, Keys, RandomSource};
use super::info::{GameContext, GameInfo};
use super::moves::Move;

impl AnyHistory {
    #[inline(never)]
    pub(super) fn new<G: Notation>(context: &Arc<GameContext<G>>, history: History<G>) -> AnyHistory {
        AnyHistory(Box::new(Typed { context: Arc::clone(context), history }))
    }

    #[inline(never)]
    pub(super) fn typed<G: Notation>(&self) -> &History<G> {
        let any: &dyn Any = self.0.as_ref();
        &any.downcast_ref::<Typed<G>>().expect("a history stays with its own game").history
    }
}

struct Typed<G: Notation> {
    context: Arc<GameContext<G>>,
    history: History<G>,
}

impl<G: Notation> Typed<G> {
    fn at(&self, ply: usize) -> &G {
        &self.history.positions()[ply]
    }
}

impl<G: Notation> GameContext<G> {
    /// `error`, with the sides called as they are seen, if the game leaves them their default names.
    fn as_seen(&self, error: TextError) -> TextError {
        let (names, seen) = (self.info.stored_sides, self.sides());
        if names != ["First", "Second"] {
            return error;
        }
        TextError::new(error.to_string().replace(names[0], seen[0]).replace(names[1], seen[1]))
    }
}

impl<G: Notation> DynContext for Arc<GameContext<G>> {
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn sides(&self) -> [&'static str; 2] {
        GameContext::sides(self)
    }

    fn is_usual_start(&self, history: &AnyHistory) -> bool {
        *history.typed::<G>().start() == self.start && history.typed::<G>().counter_at(0) == 0
    }

    fn rules_text(&self, history: &AnyHistory) -> String {
        history.typed::<G>().start().rules_text()
    }

    fn with_cells(&self, like: &AnyHistory, rows: &[Vec<Cell>], turn: Side) -> Result<AnyHistory, TextError> {
        let drawer = self.drawer.as_ref().ok_or_else(|| TextError::new("the game has no board"))?;
        let position = (drawer.from_cells)(like.typed().position(), rows, turn).map_err(|error| self.as_seen(error))?;
        self.admit(&position).map(|()| AnyHistory::new(self, History::new(position)))
    }
}

impl<G: Notation> DynHistory for Typed<G> {
    fn context(&self) -> &dyn DynContext {
        &self.context
    }

    fn plies(&self) -> usize {
        self.history.moves().len()
    }

    fn turn_at(&self, ply: usize) -> Side {
        self.at(ply).turn()
    }

    fn position_text_at(&self, ply: usize) -> String {
        self.history.position_text_at(ply)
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

    fn is_roll_at(&self, ply: usize) -> bool {
        is_roll_due(self.at(ply))
    }

    fn legal_moves_at(&self, ply: usize) -> Vec<Move> {
        Move::legal(self.at(ply))
    }

    fn picture_at(&self, ply: usize) -> Option<Picture> {
        Some((self.context.drawer.as_ref()?.draw)(self.at(ply)))
    }

    fn spots_at(&self, ply: usize, mv: &Move) -> Vec<Spot> {
        match (&self.context.drawer, mv.typed(self.at(ply))) {
            (Some(drawer), Ok(mv)) if !self.is_roll_at(ply) => (drawer.spots)(self.at(ply), mv),
            _ => Vec::new(),
        }
    }

    fn keys_at(&self, ply: usize) -> Keys {
        let hash = |position: &G| FixedState::default().hash_one(position);
        Keys { own: hash(self.at(ply)), canonical: hash(&self.at(ply).canonical()) }
    }

    fn position_at(&self, ply: usize) -> &dyn Any {
        self.at(ply)
    }

    fn common_plies(&self, other: &AnyHistory) -> Option<usize> {
        let (ours, theirs) = (&self.history, other.typed::<G>());
        (ours.start() == theirs.start() && ours.counter_at(0) == theirs.counter_at(0))
            .then(|| ours.shared_plies(theirs))
    }

    fn ending(&self) -> Option<Ending> {
        let position = self.history.position();
        self.history.outcome().map(|_| match position.outcome() {
            Some(_) => Ending::Position(position.ending_text()),
            None if self.history.is_threefold() => Ending::Repetition,
            None => Ending::NoProgress,
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        self.history.outcome()
    }

    fn variant(&self) -> &str {
        self.history.start().variant_name()
    }

    fn stored_variant(&self) -> &str {
        nply::stored_variant::<G>(self.variant())
    }

    fn forced_pass(&self) -> Option<Move> {
        Some(Move::new(self.history.position(), self.history.forced_pass()?))
    }

    fn plies_left(&self) -> Option<u32> {
        self.history.position().plies_left()
    }

    fn parse_move(&self, text: &str) -> Result<Move, TextError> {
        Ok(Move::new(self.history.position(), self.history.position().parse_move(text)?))
    }

    fn random_move(&self, random: &mut RandomSource) -> Option<Move> {
        let position = self.history.position();
        if const { G::HAS_CHANCE } && is_roll_due(position) {
            return Some(Move::new(position, roll_for(position, random.next_u64()).ok()?));
        }
        Some(Move::new(position, position.moves().choose(random)?))
    }

    fn chance_weight(&self, roll: &Move) -> Result<u32, Error> {
        Ok(self.history.position().chance_weight(roll.typed(self.history.position())?))
    }

    fn roll(&self, dice: Dice) -> Result<Option<Move>, Error> {
        let roll = if const { G::HAS_CHANCE } { dice.roll(&self.history)? } else { None };
        Ok(roll.map(|roll| Move::new(self.history.position(), roll)))
    }

    fn play(&mut self, mv: &Move) -> Result<(), Error> {
        self.history.play(mv.typed(self.history.position())?)
    }

    fn play_text(&mut self, text: &str) -> Result<(), TextError> {
        self.history.play_text(text).map(drop).map_err(|error| self.context.as_seen(error))
    }

    fn play_list(&mut self, text: &str) -> Result<(), TextError> {
        self.history.play_list(text)
    }

    fn undo(&mut self) {
        self.history.undo();
    }

    fn alone(&self) -> AnyHistory {
        AnyHistory::new(&self.context, History::new(self.history.position().clone()))
    }

    fn duplicate(&self) -> AnyHistory {
        AnyHistory::new(&self.context, self.history.clone())
    }
}
