//! A training run: its settings, its schedule, and its rounds.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use nply::training::{ErrorModel, Features, Progress, Weights};
use nply::{Engine, Error, Stop};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::{Budget, SEARCH_MEMORY};
use crate::calibration::calibrate;
use crate::model::Model;
use crate::random::random_for;
use crate::replay::Replay;
use crate::self_play::{self, Sample};

/// The games that one thread plays in a row. The first of them is held out: measured on, never learned from.
const BATCH: u64 = 25;
/// How often each sample is learned from, on average.
const REUSE: usize = 3;

/// Trains an evaluation of `G`, a round at a time.
///
/// A run that is limited by [games](Trainer::games) alone gives the same
/// weights for the same seed, on any number of threads.
#[must_use]
pub struct Trainer<G: Features> {
    start: G,
    model: Model<G>,
    /// Made by the first round, once the memory is known.
    replay: Option<Replay<G>>,
    /// The mean number of samples that a game of the last round gave.
    game_length: usize,
    held_out: VecDeque<Sample<G>>,
    progress: Progress,
    /// The progress that this run began with.
    resumed_at: Progress,
    /// The error model that this run began with.
    earlier_errors: Option<ErrorModel>,
    began: Instant,
    time: Option<Duration>,
    games: Option<u64>,
    memory: usize,
    threads: usize,
    pool: Option<ThreadPool>,
    seed: u64,
    stop: Stop,
}

/// Where training stands after a round.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Round {
    /// The games played so far, those before a resumption included.
    pub games: u64,
    /// How much of the run is done, from 0 to 1.
    pub fraction: f32,
    /// The root mean square error on positions of held-out games, in points.
    pub error: f64,
}

impl<G: Features> Trainer<G> {
    /// A run from zero weights, on one thread and in 256 MB, with no limit yet. Its games begin at `start`.
    pub fn new(start: G) -> Trainer<G> {
        Trainer {
            start,
            model: Model::new(),
            replay: None,
            game_length: 0,
            held_out: VecDeque::new(),
            progress: Progress::default(),
            resumed_at: Progress::default(),
            earlier_errors: None,
            began: Instant::now(),
            time: None,
            games: None,
            memory: 256 << 20,
            threads: 1,
            pool: None,
            seed: 0,
            stop: Stop::new(),
        }
    }

    /// Goes on from `weights`, where their schedule left off. A finished run goes through its second half again.
    pub fn resume(mut self, weights: &Weights<G>) -> Trainer<G> {
        self.model.load(weights);
        self.progress = weights.progress();
        if self.progress.fraction >= 1.0 {
            self.progress.fraction = 0.5;
        }
        (self.resumed_at, self.earlier_errors) = (self.progress, weights.error_model());
        self
    }

    /// Ends the run after `time`.
    pub fn time(mut self, time: Duration) -> Trainer<G> {
        self.time = Some(time);
        self
    }

    /// Ends the run after `games` more games.
    pub fn games(mut self, games: u64) -> Trainer<G> {
        self.games = Some(games);
        self
    }

    /// Plays on this many threads, or on as many as the [memory](Trainer::memory) has room for.
    pub fn threads(mut self, threads: usize) -> Trainer<G> {
        (self.threads, self.pool) = (threads.clamp(1, 64), None);
        self
    }

    /// Uses at most `bytes`, mostly to remember recent positions. A round fails if the weights alone need more.
    /// What a position keeps on the heap is not seen.
    pub fn memory(mut self, bytes: usize) -> Trainer<G> {
        (self.memory, self.replay, self.pool) = (bytes, None, None);
        self
    }

    /// Chooses the random moves.
    pub fn seed(mut self, seed: u64) -> Trainer<G> {
        self.seed = seed;
        self
    }

    /// Ends the run as soon as `stop` is stopped.
    pub fn stop(mut self, stop: Stop) -> Trainer<G> {
        self.stop = stop;
        self
    }

    /// Plays some games and learns from them. Gives `None` once the run is over.
    pub fn round(&mut self) -> Result<Option<Round>, Error> {
        if self.share_done() >= 1.0 || self.stop.is_stopped() {
            return Ok(None);
        }
        let budget = self.budget()?;
        let batches = self.play_round(&budget)?;
        let replay = self.replay.get_or_insert_with(|| Replay::new(budget.replay));
        let (mut games, mut samples, mut lessons) = (0, 0, 0);
        for (index, game) in batches.into_iter().flat_map(|batch| batch.into_iter().enumerate()) {
            (games, samples) = (games + 1, samples + game.len());
            if index == 0 {
                self.held_out.extend(game);
                self.held_out.drain(..self.held_out.len().saturating_sub(budget.held_out));
            } else {
                lessons += REUSE * game.len();
                game.into_iter().for_each(|sample| replay.add(sample));
            }
        }
        self.progress.games = self.progress.games.saturating_add(games as u64);
        self.game_length = samples.div_ceil(games.max(1));

        // Large steps learn quickly at first, and small ones average out the labels' noise at last.
        let rate = 0.01 + 0.3 * (1.0 - self.progress.fraction);
        let mut random = random_for(!self.seed, self.progress.games);
        for _ in 0..lessons.div_ceil(1000) {
            self.model.learn(&replay.draw(1000, &mut random), rate);
        }
        let resumed = self.resumed_at.fraction;
        self.progress.fraction = 1.0 - (1.0 - resumed) * (1.0 - self.share_done().min(1.0));
        let error = self.model.typical_error(self.held_out.iter());
        Ok(Some(Round { games: self.progress.games, fraction: self.progress.fraction, error }))
    }

    /// The weights so far, with a model of their errors. Fitting it takes up to some seconds after a whole run.
    pub fn weights(&mut self) -> Result<Weights<G>, Error> {
        let played = self.progress.games - self.resumed_at.games;
        if self.earlier_errors.is_some() && (self.progress.fraction < 1.0 || played <= self.resumed_at.games / 10) {
            // The earlier run had more to fit its model on.
            return Ok(self.model.to_weights(self.start.variant_name(), self.earlier_errors, self.progress));
        }
        let evaluator = self.model.to_weights(self.start.variant_name(), None, self.progress).evaluator();
        let stride = self.held_out.len() / 800 + 1;
        let positions = self.held_out.iter().step_by(stride).map(|sample| sample.position.clone()).collect();
        let most_nodes = if self.progress.fraction >= 1.0 { 400_000 } else { 5000 };
        let nodes = (played / 4).clamp(300, most_nodes);
        let errors = self.pool()?.install(move || calibrate(&evaluator, positions, nodes, SEARCH_MEMORY))?;
        Ok(self.model.to_weights(self.start.variant_name(), errors, self.progress))
    }

    /// How much of its time or games this run has used.
    fn share_done(&self) -> f32 {
        let share = |used: f64, limit: f64| if used >= limit { 1.0 } else { (used / limit).min(0.9999) as f32 };
        let by_time = self.time.map(|time| share(self.began.elapsed().as_secs_f64(), time.as_secs_f64()));
        let by_games =
            self.games.map(|games| share((self.progress.games - self.resumed_at.games) as f64, games as f64));
        by_time.unwrap_or(0.0).max(by_games.unwrap_or(0.0))
    }

    /// The samples of each game of each batch. Rounds grow as the weights change more slowly.
    fn play_round(&mut self, budget: &Budget) -> Result<Vec<Vec<Vec<Sample<G>>>>, Error> {
        let (first, played) = (self.progress.games, self.progress.games - self.resumed_at.games);
        let fitting = (budget.round / self.game_length.max(1)) as u64;
        let games = (played / 20).min(fitting).clamp(4 * BATCH, 200 * BATCH);
        let games = games.min(self.games.map_or(u64::MAX, |all| all - played));
        // Many quick games teach more at first, and fewer good ones later.
        let depth = if self.progress.fraction < 0.3 { 2 } else { 3 };
        let evaluator = self.model.to_weights(self.start.variant_name(), None, self.progress).evaluator();
        let (start, seed, stop) = (self.start.clone(), self.seed, self.stop.clone());
        let play_batch = |batch: u64| {
            let mut random = random_for(seed, first.wrapping_add(batch * BATCH));
            let mut engine = Engine::new().evaluator(evaluator.clone()).memory(SEARCH_MEMORY);
            let numbers = (batch * BATCH..games).take(BATCH as usize).take_while(|_| !stop.is_stopped());
            numbers.map(|_| self_play::play(&start, &mut engine, depth, &mut random, &stop)).collect()
        };
        self.pool()?.install(|| (0..games.div_ceil(BATCH)).into_par_iter().map(play_batch).collect())
    }

    fn budget(&self) -> Result<Budget, Error> {
        Budget::new::<G>(self.memory, self.model.slots())
    }

    fn pool(&mut self) -> Result<&ThreadPool, Error> {
        let threads = self.threads.min(self.budget()?.threads);
        let pool = self.pool.take().map_or_else(|| ThreadPoolBuilder::new().num_threads(threads).build(), Ok);
        Ok(self.pool.insert(pool.map_err(|error| Error::Thread(std::io::Error::other(error)))?))
    }
}
