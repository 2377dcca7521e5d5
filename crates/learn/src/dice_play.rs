//! Playing a game with dice against oneself, and labelling its positions by TD(λ) with the luck taken out.
//!
//! A search evaluates the positions right after a decision, so those are what is learned. Each is labelled with the
//! average over all its rolls, and not with the one that came up. What later positions then gain on their own
//! evaluation is passed back, which has the mean of plain TD(λ) and little of its noise.

use nply::chance::{estimated_mean, final_mean, is_roll_due, log_odds_of_mean, mean_seen_from, roll_for, rolls};
use nply::{Error, Evaluator, Game, Stop};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::game_profile::LONGEST_GAME;
use crate::model::WIN_POINTS;
use crate::random::Random;
use crate::recipe::Recipe;
use crate::self_play::Sample;

/// A label looks through so many rolls in a row.
const MOST_ROLLS: u32 = 3;
/// With so little noise, the end of a long game can reach back to its start.
const LAMBDA: f64 = 0.97;

/// A position of the game, with means for its side to move.
struct Step<G> {
    position: G,
    evaluation: f64,
    /// By a search of one decision.
    searched: f64,
}

/// Plays one game from `start`.
pub(crate) fn play<G: Game>(
    start: &G,
    evaluator: &mut Evaluator<G>,
    recipe: Recipe,
    (random, stop): (&mut Random, &Stop),
) -> Result<Vec<Sample<G>>, Error> {
    let (mut position, mut steps) = (start.clone(), Vec::new());
    while position.outcome().is_none() && steps.len() < LONGEST_GAME && !stop.is_stopped() {
        let (evaluation, searched) = (estimated_mean(evaluator, &position), search(&position, evaluator, MOST_ROLLS)?);
        let explores = random.random_bool(recipe.exploration);
        steps.push(Step { position: position.clone(), evaluation, searched });
        for _ in 0..MOST_ROLLS {
            if is_roll_due(&position) {
                position = position.play(roll_for(&position, random.next_u64())?);
            }
        }
        if !position.is_chance() {
            let mv = if explores { position.moves().choose(random) } else { best(&position, evaluator).map(|it| it.0) };
            position = mv.map_or(position.clone(), |mv| position.play(mv));
        }
    }
    Ok(label::<G>(steps, recipe))
}

fn label<G: Game>(steps: Vec<Step<G>>, recipe: Recipe) -> Vec<Sample<G>> {
    let (mut samples, mut gain) = (Vec::<Sample<G>>::with_capacity(steps.len()), 0.0);
    for Step { position, evaluation, searched } in steps.into_iter().rev() {
        let later = samples.last().map(|next| mean_seen_from(&position, &next.position, gain));
        let mean = searched + LAMBDA * later.unwrap_or(0.0);
        gain = mean - evaluation;
        let label = match () {
            () if G::HAS_MARGIN => mean,
            () if recipe.is_logistic => f64::from(WIN_POINTS) * mean,
            () => log_odds_of_mean(mean).clamp(-5.0, 5.0),
        };
        samples.push(Sample { position, label: label as f32, policy: None });
    }
    samples
}

/// The mean after the rolls that are due, and one decision.
fn search<G: Game>(position: &G, evaluator: &mut Evaluator<G>, most_rolls: u32) -> Result<f64, Error> {
    if !is_roll_due(position) {
        return Ok(best(position, evaluator).map_or_else(|| leaf(position, evaluator), |(_, mean)| mean));
    }
    if most_rolls == 0 {
        return Ok(leaf(position, evaluator));
    }
    let weighed = |(roll, probability): (G::Move, f64)| {
        let child = position.play(roll);
        Ok(probability * mean_seen_from(position, &child, search(&child, evaluator, most_rolls - 1)?))
    };
    rolls(position)?.map(weighed).sum()
}

/// The move that the evaluation likes best, and its mean.
fn best<G: Game>(position: &G, evaluator: &mut Evaluator<G>) -> Option<(G::Move, f64)> {
    let scored = |mv| {
        let child = position.play(mv);
        (mv, mean_seen_from(position, &child, leaf(&child, evaluator)))
    };
    position.moves().map(scored).max_by(|a, b| a.1.total_cmp(&b.1))
}

fn leaf<G: Game>(position: &G, evaluator: &mut Evaluator<G>) -> f64 {
    position.outcome().map_or_else(|| estimated_mean(evaluator, position), |end| final_mean(end, position.turn()))
}
