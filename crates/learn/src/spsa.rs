//! Choosing a timed search's parameters by SPSA: simultaneous perturbation stochastic approximation.
//!
//! Each pair of games is between two tunings that differ in every parameter, each in a random direction. All the
//! parameters then move a little towards the winner, so one pair of games is evidence on them all.

use nply::{Parameter, Tuning};
use rand::RngExt;

use crate::random::{Random, random_for};

/// How far chance alone moves a parameter over a whole run, in steps. It sets the learning rate.
const DRIFT: f64 = 0.5;
/// A parameter that has moved less than this keeps the value that it had.
const LEAST_CHANGE: f64 = 1.5 * DRIFT;
/// A short run learns no faster than one of this many pairs.
const FEWEST_PAIRS: f64 = 100.0;

/// A search for a better [`Tuning`].
pub struct Spsa {
    start: Tuning,
    /// For each parameter, in its steps.
    place: Vec<f64>,
    pairs: u64,
    /// The sum of the squares of the pairs' leads.
    squares: f64,
    random: Random,
}

/// Two tunings to play against each other.
pub struct Perturbation {
    /// The score that counts is that of the first.
    pub tunings: [Tuning; 2],
    signs: Vec<f64>,
}

fn steps(parameter: Parameter, value: u32) -> f64 {
    if parameter.step == 0 { f64::from(value.max(1)).log2() } else { f64::from(value) / f64::from(parameter.step) }
}

fn value(parameter: Parameter, steps: f64) -> u32 {
    (if parameter.step == 0 { steps.exp2() } else { steps * f64::from(parameter.step) }).round() as u32
}

fn within(parameter: Parameter, place: f64) -> f64 {
    place.clamp(steps(parameter, parameter.least), steps(parameter, parameter.most))
}

fn place_of(tuning: Tuning) -> Vec<f64> {
    Parameter::ALL.iter().map(|&parameter| within(parameter, steps(parameter, parameter.of(tuning)))).collect()
}

impl Spsa {
    /// A search that begins at `start`.
    pub fn new(start: Tuning, seed: u64) -> Spsa {
        Spsa { start, place: place_of(start), pairs: 0, squares: 0.0, random: random_for(seed, 0) }
    }

    /// The next two tunings to try.
    pub fn perturb(&mut self) -> Perturbation {
        let signs: Vec<f64> = self.place.iter().map(|_| if self.random.random() { 1.0 } else { -1.0 }).collect();
        let moved = |way: f64| {
            let places = self.place.iter().zip(&signs).map(|(place, sign)| place + way * sign);
            Parameter::ALL.iter().zip(places).fold(self.start, |tuning, (&it, place)| it.set(tuning, value(it, place)))
        };
        Perturbation { tunings: [moved(1.0), moved(-1.0)], signs }
    }

    /// Learns from the `score` of a pair of games, from 0 to 1, when that `fraction` of the run is over.
    pub fn learn(&mut self, tried: &Perturbation, score: f64, fraction: f64) {
        let lead = score - 0.5;
        (self.pairs, self.squares) = (self.pairs + 1, self.squares + lead * lead);
        let deviation = ((self.squares + 1.0) / (self.pairs as f64 + 10.0)).sqrt();
        let all_pairs = (self.pairs as f64 / fraction.clamp(1e-6, 1.0)).max(FEWEST_PAIRS);
        let change = DRIFT * lead / (deviation * all_pairs.sqrt());
        for ((&parameter, place), sign) in Parameter::ALL.iter().zip(&mut self.place).zip(&tried.signs) {
            *place = within(parameter, *place + change * sign);
        }
    }

    /// How many pairs it has learned from.
    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    /// The start, with the changes that chance is unlikely to have made.
    pub fn tuning(&self) -> Tuning {
        let places = Parameter::ALL.iter().zip(self.place.iter().zip(place_of(self.start)));
        let changed = places.filter(|(_, (place, start))| (*place - start).abs() >= LEAST_CHANGE);
        changed.fold(self.start, |tuning, (&parameter, (&place, _))| parameter.set(tuning, value(parameter, place)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str, tuning: Tuning) -> f64 {
        Parameter::ALL.iter().find(|parameter| parameter.name == name).unwrap().of(tuning).into()
    }

    #[test]
    fn it_finds_the_parameters_that_matter_through_the_noise_of_games() {
        let strength = |tuning| {
            let (razoring, window) = (named("razoring", tuning), named("aspiration_window", tuning));
            -0.005 * ((razoring - 120.0) / 40.0).powi(2) - 0.005 * (window / 50.0).log2().powi(2)
        };
        let (start, mut random, mut needless) = (Tuning::SUDDEN_DEATH, random_for(1, 1), 0);
        for seed in 0..10 {
            let mut spsa = Spsa::new(start, seed);
            for pair in 1..=3000 {
                let tried = spsa.perturb();
                let chance = (0.5 + strength(tried.tunings[0]) - strength(tried.tunings[1])).clamp(0.0, 1.0);
                let wins = (0..2).filter(|_| random.random_bool(chance)).count();
                spsa.learn(&tried, wins as f64 / 2.0, f64::from(pair) / 3000.0);
            }
            let tuned = spsa.tuning();
            assert!(strength(tuned) > strength(start) / 4.0, "{tuned}");
            needless += Parameter::ALL.iter().filter(|it| it.of(tuned) != it.of(start)).count() - 2;
        }
        assert!(needless < 25, "{needless} changes in ten runs");
    }
}
