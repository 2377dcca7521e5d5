//! A whole match: its openings, its games and their tally.

use anyhow::{Context, Result, ensure};
use nply::{Side, Stop};
use rand::{Rng, SeedableRng};

use super::openings::Openings;
use super::referee::Referee;
use super::sprt::Sprt;
use super::standings::Standings;
use super::tally::Tally;
use crate::erased::{AnyGame, AnyHistory, AnyPlayer, AnyRecord, RandomSource, Resources};
use crate::time_control::TimeControl;

const GAMES: u32 = 20;
/// Enough for the usual bounds nearly always.
const SPRT_GAMES: u32 = 100_000;

/// What a match is asked to be. `None` is the usual.
#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    /// The player whose results are counted, and its opponent.
    pub names: [&'a str; 2],
    pub games: Option<u32>,
    pub opening_plies: Option<u32>,
    pub clock: Option<TimeControl>,
    pub sprt: Option<Sprt>,
}

impl Terms<'_> {
    pub fn most_games(&self) -> u32 {
        self.games.unwrap_or(if self.sprt.is_some() { SPRT_GAMES } else { GAMES })
    }
}

/// Makes the player at a place among the names, from its resources and its seed.
type Seat<'s> = &'s mut dyn FnMut(usize, &Resources, u64) -> Result<Box<dyn AnyPlayer>>;
/// Takes the record of a finished game.
type Keeper<'k> = &'k mut dyn FnMut(Box<dyn AnyRecord>) -> Result<()>;

pub struct Series<'a> {
    pub terms: Terms<'a>,
    pub seed: u64,
    pub tally: Tally,
    game: &'a dyn AnyGame,
    openings: Openings,
    referee: Referee<'a>,
}

impl<'a> Series<'a> {
    /// The memory of `whole` is for the two players, and for remembering the openings and the games.
    pub fn new(
        game: &'a dyn AnyGame,
        start: AnyHistory,
        terms: Terms<'a>,
        whole: Resources,
        seat: Seat<'_>,
    ) -> Result<Series<'a>> {
        ensure!(start.outcome().is_none(), "the game is already over, so there is nothing to play");
        let remembered = whole.memory / 16;
        let resources = Resources { memory: whole.memory / 2 - remembered, ..whole };
        // The result shows the seed, and a JSON reader may round a long number.
        let seed = resources.seed.unwrap_or_else(|| resources.seed_or_random() % 1_000_000_000);
        let mut random = RandomSource::seed_from_u64(seed);
        let judging = Resources { memory: remembered, ..resources.clone() };
        let openings = match terms.opening_plies {
            Some(plies) => Openings::new(game, start, plies, random.next_u64(), &judging)?,
            None => Openings::usual(game, start, random.next_u64(), &judging)?,
        };
        let players = [seat(0, &resources, random.next_u64())?, seat(1, &resources, random.next_u64())?];
        let referee = Referee::new(players, terms.names).time_control(terms.clock).dice(random.next_u64());
        Ok(Series { terms, seed, tally: Tally::new(remembered), game, openings, referee })
    }

    /// Plays until the last game, the end of the SPRT, `stop` or a failure. Only finished games are counted and kept.
    pub fn play(&mut self, stop: &Stop, progress: &dyn Fn(&Tally), mut keeper: Option<Keeper<'_>>) -> Result<()> {
        let games = self.terms.most_games();
        for first_of_pair in (0..games).step_by(2) {
            if self.terms.sprt.is_some_and(|sprt| sprt.is_over(&self.tally)) {
                break;
            }
            let opening = self.openings.draw()?;
            for (index, side) in (first_of_pair..games).zip(Side::BOTH) {
                progress(&self.tally);
                let played = self.referee.play(&opening, side, stop).with_context(|| format!("game {}", index + 1))?;
                let Some(played) = played else { return Ok(()) };
                self.tally.add(&played);
                if let Some(keep) = &mut keeper {
                    keep(self.referee.record(self.game, &played))?;
                }
            }
        }
        Ok(())
    }

    pub fn opening_plies(&self) -> u32 {
        self.openings.plies()
    }

    pub fn standings(&self) -> Standings<'a> {
        let Terms { names, clock, sprt, .. } = self.terms;
        Standings::new(names, &self.tally, self.opening_plies(), self.seed, clock, sprt)
    }
}
