//! The library's traits for a [`State`]. What they take for constants makes one type for each kind of game.

use std::any::Any;
use std::sync::Arc;

use nply::{Drawing, Evaluator, Game, Notation, Outcome, Picture, Side, Spot, TextError};
use nply_session::erased::{AnyGame, AnyHistory, Plugin};
use pyo3::prelude::*;

use super::State;
use super::moves::Move;
use super::rules::{Purpose, Rules};

#[derive(Clone)]
pub(crate) struct WrittenGame {
    pub(crate) rules: Arc<Rules>,
    state_in: fn(&dyn Any) -> Option<&State>,
}

impl WrittenGame {
    /// The game that begins at `start`.
    pub(crate) fn new(start: &Bound<'_, PyAny>, purpose: Purpose) -> PyResult<(Arc<dyn AnyGame>, WrittenGame)> {
        let rules = Rules::new(start, purpose)?;
        let erase = match (rules.description.has_margin, rules.description.repeats, rules.description.has_chance) {
            // With dice, positions may always repeat.
            (false, _, true) => Typed::<false, false, true>::erase,
            (true, _, true) => Typed::<true, false, true>::erase,
            (false, true, false) => Typed::<false, true, false>::erase,
            (true, true, false) => Typed::<true, true, false>::erase,
            (false, false, false) => Typed::<false, false, false>::erase,
            (true, false, false) => Typed::<true, false, false>::erase,
        };
        Ok(rules.as_current(|| erase(Arc::clone(&rules))))
    }

    pub(crate) fn state<'h>(&self, history: &'h AnyHistory, ply: usize) -> &'h State {
        (self.state_in)(history.position_at(ply)).expect("a history stays with its own game")
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Typed<const MARGIN: bool, const REPEATS: bool, const CHANCE: bool>(State);

impl<const MARGIN: bool, const REPEATS: bool, const CHANCE: bool> Typed<MARGIN, REPEATS, CHANCE> {
    fn erase(rules: Arc<Rules>) -> (Arc<dyn AnyGame>, WrittenGame) {
        let mut plugin = Plugin::new(Self(State::start(Arc::clone(&rules))));
        (plugin.about, plugin.is_interpreted) = (rules.about, true);
        plugin.reads_positions = rules.description.reads_positions;
        let game = if rules.description.is_drawn { plugin.drawn() } else { plugin }.erase();
        (game, WrittenGame { rules, state_in: |position| Some(&position.downcast_ref::<Self>()?.0) })
    }
}

impl<const MARGIN: bool, const REPEATS: bool, const CHANCE: bool> Game for Typed<MARGIN, REPEATS, CHANCE> {
    type Move = Move;

    const HAS_MARGIN: bool = MARGIN;
    const REPEATS: bool = REPEATS;
    const HAS_CHANCE: bool = CHANCE;

    fn turn(&self) -> Side {
        self.0.basics().turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.moves().numbers.iter().copied()
    }

    fn play(&self, mv: Move) -> Self {
        Self(self.0.play(mv))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.basics().outcome
    }

    /// It picks none, but learns that the next position is not worth remembering.
    fn playout_move(&self, _: &mut impl FnMut(usize) -> usize) -> Option<Move> {
        self.0.begin_playout();
        None
    }

    fn is_pass(mv: Move) -> bool {
        mv == Move::PASS
    }

    fn is_chance(&self) -> bool {
        CHANCE && self.0.is_chance()
    }

    fn chance_weight(&self, roll: Move) -> u32 {
        self.0.chance_weight(roll)
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn evaluator() -> Evaluator<Self> {
        if !Rules::current().description.has_evaluation {
            return Evaluator::none();
        }
        Evaluator::from_fn(|position: &Self| position.0.estimate())
    }
}

impl<const MARGIN: bool, const REPEATS: bool, const CHANCE: bool> Notation for Typed<MARGIN, REPEATS, CHANCE> {
    const NAME: &'static str = "python";

    fn game_name() -> &'static str {
        Rules::current().name
    }

    fn move_text_here(&self, mv: Move) -> String {
        self.0.move_texts()[self.0.place_of(mv)].clone()
    }

    fn position_text(&self) -> String {
        self.0.text()
    }

    fn parse_position(text: &str) -> Result<Self, TextError> {
        State::start(Rules::current()).parse(text).map(Self)
    }

    fn rules_text(&self) -> String {
        self.0.rules.description.rules.clone()
    }
}

impl<const MARGIN: bool, const REPEATS: bool, const CHANCE: bool> Drawing for Typed<MARGIN, REPEATS, CHANCE> {
    fn draw(&self) -> Picture {
        self.0.draw()
    }

    fn spots(&self, mv: Move) -> Vec<Spot> {
        self.0.spots(mv)
    }
}
