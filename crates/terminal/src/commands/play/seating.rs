//! Who plays each side.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nply::book::Book;
use nply::record::decode_text;
use nply::{Analysis, History, Notation, Player, Side, Stop, Thinking, printable};

use super::adviser::Adviser;
use crate::options::EngineArgs;
use crate::seats::{self, Seat};
use crate::{App, files};

pub(super) const HUMAN: &str = "human";
pub(super) const LEVELS: RangeInclusive<u32> = 1..=10;
pub(super) const MIDDLE_LEVEL: u32 = 5;

pub(super) fn level_spec(level: u32) -> String {
    format!("level:{level}")
}

/// A computer player, which can be lent to another thread to think.
#[derive(Clone)]
pub(super) struct Computer<G: Notation> {
    name: String,
    player: Arc<Mutex<Box<dyn Player<G>>>>,
}

/// What a computer has chosen, and how long that took.
pub(super) struct Decision<G: Notation> {
    /// `None` if it resigns.
    pub(super) mv: Option<G::Move>,
    pub(super) time: Duration,
}

impl<G: Notation> Computer<G> {
    pub(super) fn choose(
        &self,
        history: &History<G>,
        stop: &Stop,
        report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Decision<G>> {
        let mut player = self.player.lock().unwrap_or_else(PoisonError::into_inner);
        let began = Instant::now();
        let mut thinking = Thinking::new(stop.clone()).on_progress(report);
        let chosen = seats::move_or_resign(player.as_mut(), history, &mut thinking);
        let mv = chosen.with_context(|| format!("{} cannot move", printable(&self.name)))?;
        Ok(Decision { mv, time: began.elapsed() })
    }
}

/// The two seats, and what it takes to fill one again.
pub(super) struct Seating<'a, G: Notation> {
    app: &'a App<G>,
    engine: EngineArgs,
    book: Option<Book<G>>,
    /// `None` is a human.
    seats: [Option<Computer<G>>; 2],
    adviser: Adviser<G>,
}

impl<'a, G: Notation> Seating<'a, G> {
    /// Two humans.
    pub(super) fn new(app: &'a App<G>, engine: &EngineArgs, book: Option<&Path>) -> Result<Seating<'a, G>> {
        // The ceiling on memory is shared by the two seats and the adviser.
        let engine = EngineArgs { memory: Some(engine.memory() / 3), ..engine.clone() };
        let adviser = Adviser::new(engine.engine(app)?);
        let book = book.map(read_book).transpose()?;
        Ok(Seating { app, engine, book, seats: [None, None], adviser })
    }

    /// Seats the players `asked` for. With none, those `recorded` in a saved game
    /// come back; any other seat is filled so that a human meets a computer.
    pub(super) fn fill(&mut self, asked: [Option<&str>; 2], recorded: &[String; 2]) -> Result<()> {
        let may_return = asked == [None, None] && recorded.iter().all(|name| touches_nothing(name));
        if may_return && Side::BOTH.into_iter().all(|side| self.seat(side, &recorded[side.index()]).is_ok()) {
            return Ok(());
        }
        self.seat(Side::First, asked[0].unwrap_or(HUMAN)).context("--first")?;
        let opponent = if self.is_human(Side::First) { level_spec(MIDDLE_LEVEL) } else { HUMAN.to_owned() };
        self.seat(Side::Second, asked[1].unwrap_or(&opponent)).context("--second")?;
        ensure!(self.book.is_none() || self.has_computer(), "--book needs a computer to play from it");
        Ok(())
    }

    fn seat(&mut self, side: Side, spec: &str) -> Result<()> {
        let seed = self.engine.seed_or_random().wrapping_add(side.index() as u64);
        self.seats[side.index()] = match seats::seat(self.app, spec, &self.engine, seed)? {
            Seat::Human => None,
            Seat::Computer(mut player) => {
                if let Some(book) = &self.book {
                    player = book.player(player, seed);
                }
                Some(Computer { name: spec.to_owned(), player: Arc::new(Mutex::new(player)) })
            }
        };
        Ok(())
    }

    pub(super) fn computer(&self, side: Side) -> Option<&Computer<G>> {
        self.seats[side.index()].as_ref()
    }

    pub(super) fn is_human(&self, side: Side) -> bool {
        self.computer(side).is_none()
    }

    pub(super) fn has_human(&self) -> bool {
        self.seats.iter().any(Option::is_none)
    }

    pub(super) fn has_computer(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }

    /// The player as the command line writes it.
    pub(super) fn name(&self, side: Side) -> &str {
        self.computer(side).map_or(HUMAN, |computer| &computer.name)
    }

    pub(super) fn adviser(&self) -> Adviser<G> {
        self.adviser.clone()
    }

    /// The computer's level, if it plays at one.
    pub(super) fn level(&self) -> Option<u32> {
        Side::BOTH.into_iter().rev().find_map(|side| self.name(side).strip_prefix("level:")?.parse().ok())
    }

    /// Makes every computer play at `level`.
    pub(super) fn set_level(&mut self, level: u32) -> Result<()> {
        ensure!(self.has_computer(), "two humans are playing, so there is no level to change");
        for side in Side::BOTH {
            if !self.is_human(side) {
                self.seat(side, &level_spec(level))?;
            }
        }
        Ok(())
    }

    /// Gives a thread that was told to stop thinking a moment to do so, so that
    /// an outside engine is shut down here and does not outlive the program.
    pub(super) fn close(self) {
        let deadline = Instant::now() + Duration::from_secs(2);
        let is_lent = |computer: &Computer<G>| Arc::strong_count(&computer.player) > 1;
        while self.seats.iter().flatten().any(is_lent) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

fn read_book<G: Notation>(path: &Path) -> Result<Book<G>> {
    decode_text(&files::read(path)?).parse().with_context(|| files::name(path))
}

/// Whether a player's name starts no program and opens no file. Loading a game must do neither.
fn touches_nothing(name: &str) -> bool {
    let is_word = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase());
    match name.split_once(':') {
        None => is_word(name),
        Some((kind, options)) => matches!(kind, "level" | "search" | "mcts") && !options.contains("weights"),
    }
}
