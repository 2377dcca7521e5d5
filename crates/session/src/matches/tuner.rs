//! Tuning a game's timed search by matches: SPSA for most of the time, and then a match that tests its choice.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nply::{Query, Side, Stop, Tuning};
use nply_learn::Spsa;
use rand::{Rng, SeedableRng};
use web_time::Instant;

use super::openings::Openings;
use super::referee::{FinishedGame, Referee};
use super::tally::Tally;
use crate::erased::{AnyGame, AnyHistory, BuiltIn, RandomSource, Resources};

/// The share of the time that goes to SPSA.
const CHOOSING: f64 = 0.75;
/// The most memory for each player, and for remembering openings and games.
const MEMORY: usize = 16 << 20;

/// A run. Any number of threads may [`play_pair`](Tuner::play_pair) at once.
pub struct Tuner<'a> {
    game: &'a dyn AnyGame,
    resources: Resources,
    move_time: Duration,
    began: Instant,
    time: Duration,
    state: Mutex<State>,
}

struct State {
    spsa: Spsa,
    openings: Openings,
    random: RandomSource,
    /// What SPSA has chosen, once it is over.
    chosen: Option<Tuning>,
    test: Tally,
}

/// What a run has found.
pub struct Tuned {
    /// The choice if it has won its test, and otherwise the game's own.
    pub tuning: Tuning,
    /// The games that SPSA has learned from.
    pub games: u64,
    /// Its choice against the game's own tuning. There are no games if they are the same.
    pub test: Tally,
}

impl<'a> Tuner<'a> {
    /// A run of `time` in all, with `move_time` for each move.
    pub fn new(game: &'a dyn AnyGame, resources: &Resources, time: Duration, move_time: Duration) -> Result<Tuner<'a>> {
        game.info().ensure_no_dice("`tune`")?;
        let (name, seed) = (game.info().name, resources.seed_or_random());
        ensure!(
            game.engine(resources).has_evaluation(),
            "{name} has no evaluation, so its search has nothing to tune; `train` makes one for --weights"
        );
        let memory = (resources.memory / (2 * resources.threads + 2)).min(MEMORY);
        let state = State {
            spsa: Spsa::new(game.info().tuning, seed),
            openings: Openings::usual(game, game.start(), seed, &Resources::within(memory))?,
            random: RandomSource::seed_from_u64(seed),
            chosen: None,
            test: Tally::new(memory),
        };
        let resources = Resources { threads: 1, memory, ..resources.clone() };
        Ok(Tuner { game, resources, move_time, began: Instant::now(), time, state: Mutex::new(state) })
    }

    /// How much of the run is over, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        (self.began.elapsed().as_secs_f64() / self.time.as_secs_f64()).min(1.0)
    }

    /// Plays one more pair of games, and says whether to go on.
    pub fn play_pair(&self, stop: &Stop) -> Result<bool> {
        let (own, mut state) = (self.game.info().tuning, self.state());
        if self.fraction() >= CHOOSING && state.chosen.is_none() {
            state.chosen = Some(state.spsa.tuning());
        }
        if self.fraction() >= 1.0 || state.chosen == Some(own) {
            return Ok(false);
        }
        let (tried, chosen) = (state.spsa.perturb(), state.chosen);
        let (opening, seed) = (state.openings.draw()?, state.random.next_u64());
        drop(state);
        let tunings = chosen.map_or(tried.tunings, |chosen| [chosen, own]);
        let Some(games) = self.play(tunings, &opening, seed, stop)? else { return Ok(false) };
        let mut state = self.state();
        match chosen {
            Some(_) => games.iter().for_each(|game| state.test.add(game)),
            None => state.spsa.learn(&tried, games.iter().map(points).sum::<f64>() / 2.0, self.fraction() / CHOOSING),
        }
        Ok(true)
    }

    pub fn finish(self) -> Tuned {
        let State { spsa, chosen, test, .. } = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let tuning = chosen.filter(|_| test.total().score() > Some(0.5)).unwrap_or(self.game.info().tuning);
        Tuned { tuning, games: 2 * spsa.pairs(), test }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Both games from `opening`, unless it is stopped. Each has new players, which know nothing of the other game.
    fn play(
        &self,
        tunings: [Tuning; 2],
        opening: &AnyHistory,
        seed: u64,
        stop: &Stop,
    ) -> Result<Option<Vec<FinishedGame>>> {
        let player = |tuning| {
            let resources = Resources { tuning: Some(tuning), seed: Some(seed), ..self.resources.clone() };
            self.game.player(&BuiltIn::Search(Query::new().time(self.move_time)), &resources).context("no player")
        };
        let game =
            |side| Referee::new([player(tunings[0])?, player(tunings[1])?], ["search"; 2]).play(opening, side, stop);
        Side::BOTH.into_iter().map(game).collect()
    }
}

fn points(game: &FinishedGame) -> f64 {
    game.outcome.and_then(|outcome| outcome.winner()).map_or(0.5, |winner| f64::from(winner == game.side))
}
