//! Playing a game against oneself, and labelling its positions.

use nply::maths::expected_result;
use nply::training::{Gumbel, Improvement};
use nply::{Engine, Error, Evaluator, Game, History, Query, Stop, Value};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::budget::SEARCH_MEMORY;
use crate::game_profile::LONGEST_GAME;
use crate::model::{Policy, WIN_POINTS};
use crate::random::Random;
use crate::recipe::Recipe;

/// A position, and what it turned out to be worth to its side to move, in points.
#[derive(Clone)]
pub(crate) struct Sample<G> {
    pub(crate) position: G,
    pub(crate) label: f32,
    pub(crate) policy: Option<Box<Policy>>,
}

/// The nodes that solving the end of a game may take.
const SOLVE_NODES: u64 = 100_000;

struct Step {
    value: f32,
    regret: f32,
    /// The next position tells nothing more about this one: the move was random, or the value is proven.
    stands_alone: bool,
    policy: Option<Box<Policy>>,
}

/// What a search has found.
pub(crate) struct Choice<G: Game> {
    pub(crate) value: Value,
    is_proven: bool,
    mv: G::Move,
    /// By how much that move falls short of the best.
    regret: f32,
    /// The rest of a proven line.
    rest: Vec<G::Move>,
    policy: Option<Box<Policy>>,
}

/// Plays games, one after another.
pub(crate) struct SelfPlay<G: Game> {
    recipe: Recipe,
    engine: Engine<G>,
    evaluator: Evaluator<G>,
    /// Made for the first game, if the recipe wants it.
    gumbel: Option<Gumbel<G>>,
    random: Random,
    /// The nodes of all its searches.
    pub(crate) nodes: u64,
}

impl<G: Game> SelfPlay<G> {
    pub(crate) fn new(evaluator: &Evaluator<G>, recipe: Recipe, random: Random) -> SelfPlay<G> {
        let engine = Engine::new().evaluator(evaluator.clone()).memory(SEARCH_MEMORY);
        SelfPlay { recipe, engine, evaluator: evaluator.clone(), gumbel: None, random, nodes: 0 }
    }

    /// Plays one game from `start`, and labels its positions by TD(λ).
    pub(crate) fn play(&mut self, start: &G, stop: &Stop) -> Result<Vec<Sample<G>>, Error> {
        if const { G::HAS_CHANCE } {
            return crate::dice_play::play(start, &mut self.evaluator, self.recipe, (&mut self.random, stop));
        }
        let mut history = History::new(start.clone());
        let mut steps = Vec::new();
        let random_plies = self.random.random_range(0..=start.plies_left().map_or(8, |plies| plies / 5)) as usize;
        while history.outcome().is_none() && steps.len() < LONGEST_GAME && !stop.is_stopped() {
            let position = history.position().clone();
            let explores = steps.len() < random_plies || self.random.random_bool(self.recipe.exploration);
            let Choice { value, is_proven, mv, regret, rest, mut policy } = self.choose(&history)?;
            let random = explores.then(|| position.moves().choose(&mut self.random)).flatten();
            // Every position of a proven line has the same value, so none needs a search.
            for mv in [random.unwrap_or(mv)].into_iter().chain(rest.into_iter().filter(|_| !explores)) {
                let value = self.points(value) * sign(&position, history.position());
                steps.push(Step { value, regret, stands_alone: explores || is_proven, policy: policy.take() });
                history.play(mv)?;
            }
        }
        Ok(self.label(&history, steps))
    }

    fn choose(&mut self, history: &History<G>) -> Result<Choice<G>, Error> {
        let position = history.position();
        if self.recipe.is_gumbel {
            let new = || Gumbel::new(self.evaluator.clone(), history.start(), self.random.random());
            let Improvement { mv, value, is_proven, shares } =
                self.gumbel.get_or_insert_with(new).search(history).ok_or(Error::GameOver)?;
            let policy = Some(Box::new(Policy::new(position, shares)));
            return Ok(Choice { value, is_proven, mv, regret: 0.0, rest: Vec::new(), policy });
        }
        let analysis = if position.plies_left().is_some_and(|plies| plies <= self.recipe.solved_plies) {
            self.engine.solve(position, &Query::new().nodes(SOLVE_NODES))?
        } else if let Some(choice) = (self.recipe.depth == 1).then(|| self.greedy(position)).flatten() {
            return Ok(choice);
        } else {
            self.engine.search(position, &Query::new().depth(self.recipe.depth).quiescence(true))?
        };
        self.nodes += analysis.nodes;
        let (is_proven, mv) = (analysis.score.is_proven(), analysis.best().ok_or(Error::GameOver)?);
        let rest = if is_proven { analysis.line[1..].to_vec() } else { Vec::new() };
        Ok(Choice { value: analysis.score.value(), is_proven, mv, regret: 0.0, rest, policy: None })
    }

    /// A search of one ply, which takes less than setting up the engine does. `None` if it needs quiescence.
    pub(crate) fn greedy(&mut self, position: &G) -> Option<Choice<G>> {
        let (mut best, mut chosen, mut appeal) = (Value::MIN, None, f32::MIN);
        for mv in position.moves() {
            let child = position.play(mv);
            let value = match child.outcome() {
                Some(outcome) => outcome.value(child.turn(), 1),
                None if child.noisy_moves().next().is_some() => return None,
                None => self.evaluator.evaluate(&child),
            };
            let value = if child.turn() == position.turn() { value } else { -value };
            (best, self.nodes) = (best.max(value), self.nodes + 1);
            let (points, noise) = (value.to_f64() as f32, self.recipe.noise);
            let points = if noise > 0.0 && points + noise > appeal {
                points + noise * self.random.random::<f32>()
            } else {
                points
            };
            if points > appeal {
                (chosen, appeal) = (Some((mv, value)), points);
            }
        }
        let (mv, value) = chosen?;
        let regret = self.points(best) - self.points(value);
        Some(Choice { value: best, is_proven: best.plies().is_some(), mv, regret, rest: Vec::new(), policy: None })
    }

    fn label(&self, history: &History<G>, steps: Vec<Step>) -> Vec<Sample<G>> {
        let Recipe { lambda, discount, .. } = self.recipe;
        let mut samples: Vec<Sample<G>> = Vec::with_capacity(steps.len());
        // No search saw a draw by the game's past coming.
        let mut later = (history.outcome() != history.position().outcome()).then_some(0.0);
        for (pair, step) in history.positions().windows(2).zip(steps).rev() {
            let label = match later.filter(|_| !step.stands_alone) {
                Some(later) => {
                    (1.0 - lambda) * step.value + lambda * (discount * later * sign(&pair[0], &pair[1]) + step.regret)
                }
                None => step.value,
            };
            later = Some(label);
            samples.push(Sample { position: pair[0].clone(), label, policy: step.policy });
        }
        samples
    }

    fn points(&self, value: Value) -> f32 {
        let points = value.to_f64() as f32;
        match value.plies() {
            Some(plies) => (0..plies).fold(WIN_POINTS.copysign(points), |points, _| points * self.recipe.discount),
            None if self.recipe.is_logistic => self.recipe.discount * WIN_POINTS * expected_result(points),
            None => points,
        }
    }
}

/// 1 if the same side moves in both positions, else -1.
fn sign<G: Game>(one: &G, other: &G) -> f32 {
    if one.turn() == other.turn() { 1.0 } else { -1.0 }
}
