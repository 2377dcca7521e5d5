//! Who plays each side.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nply::{Clock, Side, Stop, printable};
use web_time::Instant;

use super::adviser::Adviser;
use crate::erased::{AnyBook, AnyGame, AnyHistory, AnyPlayer, Listener, Move, Resources};
use crate::seats::{HUMAN, MIDDLE_LEVEL, Roster, Spec, level_spec};

/// A computer player, which can be lent to another thread to think.
#[derive(Clone)]
pub struct Computer {
    spec: Spec,
    player: Arc<Mutex<Box<dyn AnyPlayer>>>,
}

/// What a computer has chosen, and how long that took.
pub struct Decision {
    /// `None` if it resigns.
    pub mv: Option<Move>,
    pub time: Duration,
    /// Whether it took more than its clock had, and loses by that.
    pub is_forfeit: bool,
}

impl Computer {
    pub fn choose(
        &self,
        history: &AnyHistory,
        stop: &Stop,
        clock: Option<Clock>,
        listener: Listener<'_>,
    ) -> Result<Decision> {
        let mut player = self.player.lock().unwrap_or_else(PoisonError::into_inner);
        let prepared = clock.map_or(Ok(()), |_| player.prepare());
        let began = Instant::now();
        let chosen = prepared.and_then(|()| player.move_or_resign(history, stop, clock, listener));
        let mv = chosen.with_context(|| format!("{} cannot move", printable(self.spec.text())))?;
        let time = began.elapsed();
        Ok(Decision { mv, time, is_forfeit: player.can_lose_on_time() && clock.is_some_and(|it| time > it.left()) })
    }

    /// Thinks on the opponent's time, until `stop`. Its next move waits for that.
    pub fn ponder(&self, history: &AnyHistory, stop: &Stop) -> Result<()> {
        Ok(self.player.lock().unwrap_or_else(PoisonError::into_inner).ponder(history, stop)?)
    }
}

/// The two seats, and what it takes to fill one again.
pub struct Seating {
    roster: Roster,
    resources: Resources,
    book: Option<Box<dyn AnyBook>>,
    /// `None` is a human.
    seats: [Option<Computer>; 2],
    adviser: Adviser,
}

impl Seating {
    /// Two humans.
    pub fn new(roster: Roster, resources: &Resources, book: Option<Box<dyn AnyBook>>) -> Seating {
        // The two seats and the adviser.
        let resources = resources.shared_by(3);
        let adviser = Adviser::new(&*roster.game, &resources);
        Seating { roster, resources, book, seats: [None, None], adviser }
    }

    /// Seats the players `asked` for. With none, those `recorded` in a saved game
    /// come back; any other seat is filled so that a human meets a computer.
    pub fn fill(&mut self, asked: [Option<&str>; 2], recorded: [&str; 2]) -> Result<()> {
        // A saved game may come from anyone, so it opens no file and starts no command.
        let returning = recorded.map(|text| self.roster.parse(text).ok().filter(Spec::is_self_contained));
        if let ([None, None], [Some(first), Some(second)]) = (asked, returning)
            && self.seat(Side::First, first).and_then(|()| self.seat(Side::Second, second)).is_ok()
        {
            return Ok(());
        }
        self.seat_text(Side::First, asked[0].unwrap_or(HUMAN)).context("--first")?;
        let opponent = if self.is_human(Side::First) { level_spec(MIDDLE_LEVEL) } else { HUMAN.to_owned() };
        self.seat_text(Side::Second, asked[1].unwrap_or(&opponent)).context("--second")?;
        ensure!(self.book.is_none() || self.has_computer(), "--book needs a computer to play from it");
        Ok(())
    }

    fn seat_text(&mut self, side: Side, text: &str) -> Result<()> {
        self.seat(side, self.roster.parse(text)?)
    }

    fn seat(&mut self, side: Side, spec: Spec) -> Result<()> {
        let seed = self.resources.seed_or_random().wrapping_add(side.index() as u64);
        self.seats[side.index()] = self.roster.seat(&spec, &self.resources, seed)?.map(|player| {
            let player = if let Some(book) = &self.book { book.player(player, seed) } else { player };
            Computer { spec, player: Arc::new(Mutex::new(player)) }
        });
        Ok(())
    }

    /// The seed of the dice, in the game of this `number` that is played here.
    pub(super) fn dice_seed(&self, number: u64) -> u64 {
        self.resources.seed_or_random() ^ number.reverse_bits()
    }

    pub fn game(&self) -> &dyn AnyGame {
        self.roster.game.as_ref()
    }

    pub(crate) fn computer(&self, side: Side) -> Option<&Computer> {
        self.seats[side.index()].as_ref()
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.computer(side).is_none()
    }

    pub fn has_human(&self) -> bool {
        self.seats.iter().any(Option::is_none)
    }

    fn has_computer(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }

    /// The player as the command line writes it.
    pub fn name(&self, side: Side) -> &str {
        self.computer(side).map_or(HUMAN, |computer| computer.spec.text())
    }

    pub fn adviser(&self) -> Adviser {
        self.adviser.clone()
    }

    /// The computer's level, if it plays at one.
    pub fn level(&self) -> Option<u32> {
        self.seats.iter().flatten().rev().find_map(|computer| computer.spec.level())
    }

    /// Makes every computer play at `level`, with the weights that it has.
    pub(super) fn set_level(&mut self, level: u32) -> Result<()> {
        ensure!(self.has_computer(), "two humans are playing, so there is no level to change");
        for side in Side::BOTH {
            if let Some(text) = self.computer(side).map(|computer| computer.spec.at_level(level)) {
                self.seat_text(side, &text)?;
            }
        }
        Ok(())
    }

    /// Whether another thread still holds a computer.
    pub fn is_lent(&self) -> bool {
        self.seats.iter().flatten().any(|computer| Arc::strong_count(&computer.player) > 1)
    }
}
