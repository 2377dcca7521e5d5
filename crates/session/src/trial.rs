//! Short matches that show how strong a training run's weights are. Their held-out error says little about that.

use std::time::Duration;

use anyhow::{Context, Result};
use nply::{Query, Side, Stop};
use serde::Serialize;
use web_time::Instant;

use crate::contest::{Referee, Tally};
use crate::door::{AnyGame, BuiltIn, Resources};

/// Both players' time for a move.
pub const MOVE_TIME: Duration = Duration::from_millis(1);
const PLAYER_MEMORY: usize = 1 << 20;
const RANDOM_PLIES: usize = 2;
/// The matches take one part in so many of the time between them.
const SHARE: u32 = 25;
/// That time doubles, from the first of these to the second.
const GAPS: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(600)];
/// A shorter run has no matches at its end.
const LEAST_RUN: Duration = Duration::from_secs(5);
/// Earlier weights are kept if the memory is so many times their file. Training leaves room for that.
const ROOM: usize = 40;

/// The result of one match, for the weights on trial.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MatchScore {
    /// From 0 to 1, a draw being half.
    pub score: f64,
    pub games: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Trial {
    pub against_mcts: Option<MatchScore>,
    pub against_earlier: Option<MatchScore>,
    /// How many games those earlier weights had learned from.
    pub earlier_games: Option<u64>,
}

/// The trials of one run.
pub struct Trials<'a> {
    game: &'a dyn AnyGame,
    memory: usize,
    /// The weights of the last trial, and their games.
    earlier: Option<(Vec<u8>, u64)>,
    /// When that was, from the start of the run.
    last: Duration,
}

impl<'a> Trials<'a> {
    /// For a run in so much `memory`, which goes on from the `earlier` file and its games, if there is one.
    pub fn new(game: &'a dyn AnyGame, memory: usize, earlier: Option<(Vec<u8>, u64)>) -> Trials<'a> {
        let mut trials = Trials { game, memory, earlier: None, last: Duration::ZERO };
        earlier.into_iter().for_each(|(file, games)| trials.keep(file, games));
        trials
    }

    fn keep(&mut self, file: Vec<u8>, games: u64) {
        self.earlier = (file.len() <= self.memory / ROOM).then_some((file, games));
    }

    /// Tries the weights in `file`, if that is due `now`. They have learned from so many `games`.
    pub fn offer(
        &mut self,
        (file, games): (Vec<u8>, u64),
        now: Duration,
        is_end: bool,
        stop: &Stop,
    ) -> Result<Option<Trial>> {
        let gap = now - self.last;
        let is_due = if is_end { now >= LEAST_RUN } else { gap >= self.last.clamp(GAPS[0], GAPS[1]) };
        if stop.is_stopped() || !is_due {
            return Ok(None);
        }
        // The last figures are the ones that count, so they get the games of a long gap.
        let time = if is_end { now } else { gap }.min(GAPS[1]) / SHARE / (1 + u32::from(self.earlier.is_some()));
        let query = Query::new().time(MOVE_TIME);
        let player = |file: Option<Vec<u8>>| {
            let weights = file.map(|file| self.game.weights(file)).transpose()?;
            let kind = if weights.is_some() { BuiltIn::Search } else { BuiltIn::Mcts }(query.clone());
            anyhow::Ok((kind, Resources { weights, ..Resources::within(PLAYER_MEMORY) }))
        };
        let ours = player(Some(file.clone()))?;
        let mut trial = Trial { against_mcts: self.play([&ours, &player(None)?], time, stop)?, ..Trial::default() };
        if let Some((earlier, games)) = &self.earlier {
            trial.against_earlier = self.play([&ours, &player(Some(earlier.clone()))?], time, stop)?;
            trial.earlier_games = trial.against_earlier.map(|_| *games);
        }
        self.last = now;
        self.keep(file, games);
        Ok(trial.against_mcts.map(|_| trial))
    }

    /// Plays pairs of games from random openings until the `time` is up.
    fn play(&self, players: [&(BuiltIn, Resources); 2], time: Duration, stop: &Stop) -> Result<Option<MatchScore>> {
        let seat =
            |(kind, resources): &(BuiltIn, Resources)| self.game.player(kind, resources).context("no such player");
        let mut referee = Referee::new([seat(players[0])?, seat(players[1])?], ["the weights", "their opponent"]);
        let (mut random, mut tally) = (seat(&(BuiltIn::Random, Resources::within(0)))?, Tally::new(0));
        let began = Instant::now();
        while began.elapsed() < time {
            let mut opening = self.game.start();
            while opening.plies() < RANDOM_PLIES && opening.outcome().is_none() {
                let mv = random.choose(&opening, stop, None)?;
                opening.play(&mv)?;
            }
            for side in Side::BOTH {
                let Some(game) = referee.play(&opening, side, stop)? else { return Ok(None) };
                tally.add(&game);
            }
        }
        Ok(tally.total().score().map(|score| MatchScore { score, games: tally.games() }))
    }
}
