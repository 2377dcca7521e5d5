//! Choosing a model for a game that is only drawn. Where it is not clear which is the stronger, both learn for the first
//! part of the run, and the winner of a match goes on.

use std::time::Duration;

use anyhow::Result;
use nply::Stop;
use nply::board::has_pieces;
use nply::training::Model;
use nply_learn::Round;
use rand::SeedableRng;
use web_time::Instant;

use super::contest::{Contestant, Effort, lead};
use crate::erased::{AnyGame, AnyTrainer, Plan, RandomSource, Resources};

/// By the mean number of moves: with more than the first the pattern network is the favourite, and with more than the
/// second it has no rival.
const MANY_MOVES: [usize; 2] = [12, 40];
const SAMPLED_PLIES: usize = 500;
/// A shorter run, or one with less memory, has room for the favourite alone.
const LEAST_TIME: Duration = Duration::from_secs(30);
const LEAST_GAMES: u64 = 20_000;
const LEAST_MEMORY: usize = 128 << 20;
/// The share of the run after which they meet, and the most moves of that match.
const RACE_ENDS: f32 = 0.15;
const MATCH_MOVES: u64 = 2500;

/// A run's trainers: one or, at first, two.
pub struct Race<'a> {
    game: &'a dyn AnyGame,
    /// The favourite first.
    runners: Vec<Runner>,
    effort: Effort,
    stop: Stop,
    /// How many games the weights had learned from before this run.
    pub earlier_games: u64,
}

struct Runner {
    trainer: Box<dyn AnyTrainer>,
    time: Duration,
    last: Option<Round>,
}

impl<'a> Race<'a> {
    pub fn new(game: &'a dyn AnyGame, plan: Plan, resources: &Resources) -> Result<Race<'a>> {
        let is_open = plan.model.is_none() && plan.earlier.is_none() && game.usual_model()?.reads_board();
        let models =
            if is_open { rivals(game, &plan, resources).into_iter().map(Some).collect() } else { vec![plan.model] };
        let (effort, stop, mut plan) = (plan.effort(), plan.stop.clone(), plan);
        let (resources, mut runners, mut earlier_games) = (resources.shared_by(models.len()), Vec::new(), 0);
        for model in models {
            let (trainer, games) =
                game.trainer(Plan { model, earlier: plan.earlier.take(), ..plan.clone() }, &resources)?;
            runners.push(Runner { trainer, time: Duration::ZERO, last: None });
            earlier_games = games;
        }
        Ok(Race { game, runners, effort, stop, earlier_games })
    }

    /// Plays a round, and says how far the favourite has come. Gives `None` once the run is over.
    pub fn round(&mut self) -> Result<Option<Round>> {
        loop {
            let has_run = |runner: &Runner| runner.last.is_some_and(|round| round.fraction >= RACE_ENDS);
            if self.runners.len() > 1 && self.runners.iter().all(has_run) {
                self.decide()?;
            }
            // They get the same time, or else the same games.
            let used = |it: &Runner| match self.effort {
                Effort::Timed => it.time.as_micros(),
                Effort::Counted => it.last.map_or(0, |round| round.games.into()),
            };
            let next = (0..self.runners.len()).min_by_key(|&it| (has_run(&self.runners[it]), used(&self.runners[it])));
            let (place, began) = (next.unwrap_or(0), Instant::now());
            let runner = &mut self.runners[place];
            let Some(round) = runner.trainer.round()? else { return Ok(None) };
            (runner.time, runner.last) = (runner.time + began.elapsed(), Some(round));
            if place == 0 {
                return Ok(Some(round));
            }
        }
    }

    /// The favourite's weights so far.
    pub fn file(&mut self) -> Result<Vec<u8>> {
        Ok(self.runners[0].trainer.file()?)
    }

    fn decide(&mut self) -> Result<()> {
        let mut contestant =
            |place: usize| Contestant::usual(self.game, &self.runners[place].trainer.file()?, self.effort);
        let (favourite, rival) = (contestant(0)?, contestant(1)?);
        let lead = lead(self.game, [&favourite, &rival], MATCH_MOVES, &self.stop)?;
        self.runners.remove(usize::from(lead.is_none_or(|lead| lead >= 0.0)));
        Ok(())
    }
}

impl Plan {
    /// That of the run's matches. One that only games limit must repeat exactly.
    pub fn effort(&self) -> Effort {
        if self.time.is_some() { Effort::Timed } else { Effort::Counted }
    }
}

/// The models that may be the strongest, the favourite first.
fn rivals(game: &dyn AnyGame, plan: &Plan, resources: &Resources) -> Vec<Model> {
    let (mut history, mut random, mut moves) = (game.start(), RandomSource::seed_from_u64(0), 0);
    // Numbers in pits make no patterns, and Gumbel search rolls no dice.
    if game.info().has_chance || !history.picture_at(0).is_some_and(|picture| has_pieces(&picture)) {
        return vec![Model::BoardNetwork];
    }
    for _ in 0..SAMPLED_PLIES {
        moves += history.legal_moves().len();
        if history.random_move(&mut random).is_none_or(|mv| history.play(&mv).is_err()) || history.outcome().is_some() {
            history = game.start();
        }
    }
    let [is_wide, is_very_wide] = MANY_MOVES.map(|many| moves > many * SAMPLED_PLIES);
    let mut models = vec![Model::BoardNetwork, Model::PatternNetwork];
    models.rotate_left(is_wide.into());
    let is_long =
        plan.time.is_none_or(|time| time >= LEAST_TIME) && plan.games.is_none_or(|games| games >= LEAST_GAMES);
    models.truncate(if is_long && !is_very_wide && resources.memory >= LEAST_MEMORY { 2 } else { 1 });
    models
}
