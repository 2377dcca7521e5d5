//! Short matches that show how strong a training run's weights are. Their held-out error says little about that.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};
use nply::{Query, Side, Stop};
use rand::SeedableRng;
use serde::Serialize;
use web_time::Instant;

use crate::erased::{AnyGame, BuiltIn, RandomSource, Resources};
use crate::matches::{Referee, Tally};

/// Both players' time for a move.
pub const MOVE_TIME: Duration = Duration::from_millis(1);
const PLAYER_MEMORY: usize = 1 << 20;
const RANDOM_PLIES: Range<usize> = 2..3;
/// The matches take one part in so many of the time between them.
const SHARE: u32 = 25;
/// That time doubles, from the first of these to the second.
const GAPS: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(600)];
/// A shorter run has no matches at its end.
const LEAST_RUN: Duration = Duration::from_secs(5);
/// Earlier weights are kept if the memory is so many times their file. Training leaves room for that.
const ROOM: usize = 40;
/// The nodes for a move of a deciding match. A game of many moves gets more, to see past the first ply.
const DECIDING_NODES: u64 = 300;
/// Its players repeat themselves, so it needs many openings; and short ones, for a short game.
const DECIDING_RANDOM_PLIES: Range<usize> = 2..8;
/// It ends after so many games or moves, or at a multiple of `DECIDING_STEP` games once the winner is clear.
const DECIDING_GAMES: u32 = 1000;
const DECIDING_MOVES: u64 = 50_000;
const DECIDING_STEP: u32 = 100;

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
        self.earlier = self.has_room_for(&file).then_some((file, games));
    }

    /// Whether the memory allows a second such `file` of weights while training goes on.
    pub fn has_room_for(&self, file: &[u8]) -> bool {
        file.len() <= self.memory / ROOM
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
        let play_for_time = |players: [&Player; 2]| {
            let began = Instant::now();
            play(self.game, players, (RANDOM_PLIES, players[0].1.seed_or_random()), &|_| began.elapsed() >= time, stop)
        };
        let ours = searcher(self.game, file.clone(), &query)?;
        let mcts = (BuiltIn::Mcts(query.clone()), Resources::within(PLAYER_MEMORY));
        let mut trial = Trial { against_mcts: play_for_time([&ours, &mcts])?, ..Trial::default() };
        if let Some((earlier, games)) = &self.earlier {
            trial.against_earlier = play_for_time([&ours, &searcher(self.game, earlier.clone(), &query)?])?;
            trial.earlier_games = trial.against_earlier.map(|_| *games);
        }
        self.last = now;
        self.keep(file, games);
        Ok(trial.against_mcts.map(|_| trial))
    }
}

/// The score of the first of two weights `files` against the second, or `None` after `stop`.
///
/// It counts nodes and not time, so the same files always get the same score.
pub fn deciding_match(game: &dyn AnyGame, files: [Vec<u8>; 2], stop: &Stop) -> Result<Option<MatchScore>> {
    let query = Query::new().nodes(DECIDING_NODES.max(4 * game.start().legal_moves().len() as u64));
    let [first, second] = files.map(|file| searcher(game, file, &query));
    let is_over = |tally: &Tally| {
        let is_clear = || tally.elo().is_some_and(|elo| elo.low > 0.0 || elo.high < 0.0);
        let is_long = tally.games() >= DECIDING_GAMES || tally.moves.iter().sum::<u64>() >= DECIDING_MOVES;
        is_long || (tally.games().is_multiple_of(DECIDING_STEP) && is_clear())
    };
    play(game, [&first?, &second?], (DECIDING_RANDOM_PLIES, 0), &is_over, stop)
}

type Player = (BuiltIn, Resources);

fn searcher(game: &dyn AnyGame, file: Vec<u8>, query: &Query) -> Result<Player> {
    let resources = Resources { weights: Some(game.weights(file)?), ..Resources::within(PLAYER_MEMORY) };
    Ok((BuiltIn::Search(query.clone()), resources))
}

/// Plays pairs of games from random openings, of each of the `lengths` in turn, until the match `is_over`.
fn play(
    game: &dyn AnyGame,
    players: [&Player; 2],
    (lengths, seed): (Range<usize>, u64),
    is_over: &dyn Fn(&Tally) -> bool,
    stop: &Stop,
) -> Result<Option<MatchScore>> {
    let seat = |(kind, resources): &Player| game.player(kind, resources).context("no such player");
    let mut referee = Referee::new([seat(players[0])?, seat(players[1])?], ["the weights", "their opponent"]);
    let (mut random, mut tally) = (RandomSource::seed_from_u64(seed), Tally::new(0));
    for plies in lengths.cycle() {
        if is_over(&tally) {
            break;
        }
        let mut opening = game.start();
        while let Some(mv) = opening.random_move(&mut random).filter(|_| opening.plies() < plies) {
            opening.play(&mv)?;
        }
        for side in Side::BOTH {
            let Some(game) = referee.play(&opening, side, stop)? else { return Ok(None) };
            tally.add(&game);
        }
    }
    Ok(tally.total().score().map(|score| MatchScore { score, games: tally.games() }))
}
