//! A training run: its settings, its schedule, and its rounds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use nply::training::patterns::PatternLayout;
use nply::training::{BoardInputs, ErrorModel, FeatureInputs, Features, File, Inputs, Model, Progress, Weights};
use nply::{Drawing, Error, Notation, Picture, Stop};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::Budget;
use crate::calibration::calibrate;
use crate::game_profile::GameProfile;
use crate::learner::Learner;
use crate::linear::Linear;
use crate::model::Trainable;
use crate::network::Network;
use crate::patterns::{Patterns, pilot};
use crate::random::random_for;
use crate::recipe::Recipe;
use crate::self_play::{Sample, SelfPlay};

/// The games that one thread plays in a row. The first of them is held out: measured on, never learned from.
const BATCH: u64 = 25;
/// For each second of a run, its pilot may learn from so many random games.
const PILOT_GAMES_A_SECOND: u64 = 150;

/// Trains an evaluation of `G`, a round at a time.
///
/// A run that is limited by [games](Trainer::games) alone gives the same
/// weights for the same seed, on any number of threads.
#[must_use]
pub struct Trainer<G: Notation> {
    start: G,
    inputs: Arc<dyn Inputs<G>>,
    /// The weights to go on from, until the learner has them.
    earlier: Option<Weights<G>>,
    /// Made when first needed, once the memory is known.
    learner: Option<Learner<G>>,
    /// Those of the learner, in bytes: its weights, and their file.
    sizes: (usize, usize),
    profile: GameProfile,
    /// The mean number of samples that a game of the last round gave.
    game_length: usize,
    /// The nodes that this run's games took.
    nodes: u64,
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
    /// A position is worth the sum of its features' weights.
    pub fn new(start: G) -> Trainer<G> {
        Trainer::with_inputs(start, FeatureInputs::of(false))
    }

    /// The same, for a small network over the features. It is slower than their sum, and judges better.
    pub fn feature_network(start: G) -> Trainer<G> {
        Trainer::with_inputs(start, FeatureInputs::of(true))
    }
}

impl<G: Drawing> Trainer<G> {
    /// As [`new`](Trainer::new), for a network that needs nothing but the game's drawing.
    pub fn board_network(start: G) -> Trainer<G> {
        let inputs = BoardInputs::of(&start, Model::BoardNetwork);
        Trainer::with_inputs(start, inputs)
    }

    /// The same for a network that learns each pattern once for the whole board, and a policy with it. It is the
    /// stronger of the two where there are many moves. Its first round chooses its windows.
    pub fn pattern_network(start: G) -> Trainer<G> {
        let inputs = BoardInputs::of(&start, Model::PatternNetwork);
        Trainer::with_inputs(start, inputs)
    }
}

impl<G: Notation> Trainer<G> {
    fn with_inputs(start: G, inputs: Arc<dyn Inputs<G>>) -> Trainer<G> {
        Trainer {
            profile: GameProfile::of(&start, &*inputs),
            start,
            inputs,
            earlier: None,
            learner: None,
            sizes: (0, 0),
            game_length: 0,
            nodes: 0,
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

    /// Goes on from `weights`, with their kind of model and where their schedule left off.
    /// A finished run goes through its second half again.
    pub fn resume(mut self, weights: &Weights<G>) -> Trainer<G> {
        (self.inputs, self.earlier, self.learner) = (Arc::clone(weights.parts().1), Some(weights.clone()), None);
        self.profile = GameProfile::of(&self.start, &*self.inputs);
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
        if let Some(learner) = self.learner.take() {
            self.earlier = Some(self.pack(&learner, None));
        }
        (self.memory, self.pool) = (bytes, None);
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
        self.with_learner(Trainer::play_round).map(Some)
    }

    /// The weights so far, with a model of their errors. Fitting it takes a fiftieth as long as a whole run did.
    pub fn weights(&mut self) -> Result<Weights<G>, Error> {
        self.with_learner(|trainer, learner| {
            trainer.catch_up(learner);
            let played = trainer.played();
            let is_over = trainer.progress.fraction >= 1.0;
            if trainer.recipe().is_gumbel {
                // A policy prunes better than ProbCut does.
                return Ok(trainer.pack(learner, None));
            }
            if trainer.earlier_errors.is_some() && (!is_over || played <= trainer.resumed_at.games / 10) {
                // The earlier run had more to fit its model on.
                return Ok(trainer.pack(learner, trainer.earlier_errors));
            }
            let (evaluator, stages) = (trainer.pack(learner, None).evaluator(), trainer.inputs.stages());
            let stride = learner.held_out.len() / if is_over { 800 } else { 200 } + 1;
            let positions = learner.held_out.iter().step_by(stride).map(|sample| sample.position.clone()).collect();
            let nodes = (trainer.nodes / 50 / 800).clamp(300, if is_over { 400_000 } else { 5000 });
            let is_logistic = trainer.recipe().is_logistic;
            let errors =
                trainer.pool()?.install(move || calibrate(&evaluator, stages, positions, nodes, is_logistic))?;
            Ok(trainer.pack(learner, errors))
        })
    }

    fn with_learner<R>(
        &mut self,
        job: impl FnOnce(&mut Self, &mut Learner<G>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let mut learner = self.learner.take().map_or_else(|| self.new_learner(), Ok)?;
        let result = job(self, &mut learner);
        self.learner = Some(learner);
        result
    }

    /// It fails before it takes any memory that there is not.
    fn new_learner(&mut self) -> Result<Learner<G>, Error> {
        let (inputs, earlier) = (Arc::clone(&self.inputs), self.earlier.clone());
        let (layout, file, target) = (inputs.layout(), earlier.as_ref().map(|it| it.parts().0), self.profile.target());
        let trainable: Box<dyn Trainable> = match (layout.model, inputs.picture()) {
            (Model::Linear, _) => {
                self.reserve(Linear::size(layout))?;
                Box::new(Linear::new(layout, file))
            }
            (Model::PatternNetwork, _) if const { G::HAS_CHANCE } => {
                return Err(Error::NotForDice("a pattern network"));
            }
            (Model::PatternNetwork, Some(picture)) => {
                let stored = file.and_then(File::patterns);
                let windows = stored.as_ref().map_or_else(|| self.choose_windows(picture), |it| it.layout.clone());
                self.reserve(Patterns::size(&windows))?;
                Box::new(Patterns::new(windows, stored.as_ref(), picture, target))
            }
            _ => {
                self.reserve(Network::size(layout, &self.profile))?;
                Box::new(Network::new(layout, &self.profile, file))
            }
        };
        self.earlier = None;
        Ok(Learner::new(trainable, &self.budget()?, self.recipe()))
    }

    fn reserve(&mut self, sizes: (usize, usize)) -> Result<(), Error> {
        self.sizes = sizes;
        self.budget().map(drop)
    }

    fn choose_windows(&self, picture: &Picture) -> PatternLayout {
        let by_time = self.time.map(|time| time.as_secs().saturating_mul(PILOT_GAMES_A_SECOND));
        let games = by_time.into_iter().chain(self.games).min().unwrap_or(u64::MAX);
        let mut layouts = pilot::layouts(&self.start, (&*self.inputs, picture), games, &self.stop);
        let fits = |it: &PatternLayout| Budget::new::<G>(self.memory, self.inputs.layout(), Patterns::size(it)).is_ok();
        layouts.swap_remove(layouts.iter().position(fits).unwrap_or(layouts.len() - 1))
    }

    fn pack(&self, learner: &Learner<G>, errors: Option<ErrorModel>) -> Weights<G> {
        Weights::from_body(
            Arc::clone(&self.inputs),
            self.start.variant_name(),
            &learner.trainable.body(),
            errors,
            self.progress,
        )
    }

    fn recipe(&self) -> Recipe {
        Recipe::new(self.inputs.layout().model, &self.profile, self.progress)
    }

    fn played(&self) -> u64 {
        self.progress.games - self.resumed_at.games
    }

    /// Learns from the last games, once no round is left to do that.
    fn catch_up(&self, learner: &mut Learner<G>) {
        if self.share_done() >= 1.0 || self.stop.is_stopped() {
            let random = random_for(!self.seed, self.progress.games);
            learner.study(&*self.inputs, self.recipe(), 1.0 - self.progress.fraction, random);
        }
    }

    /// How much of its time or games this run has used.
    fn share_done(&self) -> f32 {
        let share = |used: f64, limit: f64| if used >= limit { 1.0 } else { (used / limit).min(0.9999) as f32 };
        let by_time = self.time.map(|time| share(self.began.elapsed().as_secs_f64(), time.as_secs_f64()));
        let by_games = self.games.map(|games| share(self.played() as f64, games as f64));
        by_time.unwrap_or(0.0).max(by_games.unwrap_or(0.0))
    }

    /// Plays new games while the learner learns from the last ones. Rounds grow as the weights change more slowly.
    fn play_round(&mut self, learner: &mut Learner<G>) -> Result<Round, Error> {
        let (first, recipe) = (self.progress.games, self.recipe());
        let fitting = (self.budget()?.round / self.game_length.max(1)) as u64;
        let games = (self.played() / 20).min(fitting).clamp(4 * BATCH, recipe.round);
        let games = games.min(self.games.map_or(u64::MAX, |all| all - self.played()));
        let (evaluator, inputs) = (self.pack(learner, None).evaluator(), Arc::clone(&self.inputs));
        let (start, seed, stop) = (self.start.clone(), self.seed, self.stop.clone());
        let play_batch = |batch: u64| {
            let mut player = SelfPlay::new(&evaluator, recipe, random_for(seed, first.wrapping_add(batch * BATCH)));
            let numbers = (batch * BATCH..games).take(BATCH as usize).take_while(|_| !stop.is_stopped());
            let games: Result<Vec<Vec<Sample<G>>>, Error> = numbers.map(|_| player.play(&start, &stop)).collect();
            Ok((games?, player.nodes))
        };
        // Large steps learn quickly at first, and small ones average out the labels' noise at last.
        let left = 1.0 - self.progress.fraction;
        let ((), batches): ((), Result<Vec<_>, Error>) = self.pool()?.join(
            || learner.study(&*inputs, recipe, left, random_for(!seed, first)),
            || (0..games.div_ceil(BATCH)).into_par_iter().map(play_batch).collect(),
        );

        let (mut games, mut samples) = (0, 0);
        for (batch, nodes) in batches? {
            self.nodes += nodes;
            for (index, game) in batch.into_iter().enumerate() {
                (games, samples) = (games + 1, samples + game.len());
                if index == 0 { learner.hold_out(game) } else { learner.take_in(game) }
            }
        }
        self.progress.games = first.saturating_add(games as u64);
        self.game_length = samples.div_ceil(games.max(1));
        self.progress.fraction = 1.0 - (1.0 - self.resumed_at.fraction) * (1.0 - self.share_done().min(1.0));
        self.catch_up(learner);
        // Measuring must cost little beside the round, but the last figure is kept.
        let error = learner.error(&*inputs, if self.progress.fraction < 1.0 { samples / 8 } else { usize::MAX });
        Ok(Round { games: self.progress.games, fraction: self.progress.fraction, error })
    }

    fn budget(&self) -> Result<Budget, Error> {
        Budget::new::<G>(self.memory, self.inputs.layout(), self.sizes)
    }

    fn pool(&mut self) -> Result<&ThreadPool, Error> {
        let threads = self.threads.min(self.budget()?.threads);
        let pool = self.pool.take().map_or_else(|| ThreadPoolBuilder::new().num_threads(threads).build(), Ok);
        Ok(self.pool.insert(pool.map_err(|error| Error::Thread(std::io::Error::other(error)))?))
    }
}
