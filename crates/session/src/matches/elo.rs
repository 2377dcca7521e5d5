//! From the scores of pairs of games to a difference in Elo, with its 95% interval: the pentanomial model.

use std::fmt;

/// The normal distribution has 95% of its weight within this many deviations.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// How much stronger a player is. What the results leave unbounded is infinite.
#[derive(Clone, Copy, Debug)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Elo { estimate, low, high } = self;
        match (low.is_finite(), high.is_finite()) {
            (true, true) => write!(f, "Elo {estimate:+.0}, 95% interval {low:+.0} to {high:+.0}"),
            (true, false) => write!(f, "Elo unbounded, 95% interval {low:+.0} and above"),
            (false, _) => write!(f, "Elo unbounded, 95% interval {high:+.0} and below"),
        }
    }
}

impl Results {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, a draw being half of one.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games()))
    }
}

/// How many pairs scored 0, ½, 1, 1½ and 2 points. The two games of a pair share an opening, so they are one sample.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pentanomial(pub(super) [u32; 5]);

impl Pentanomial {
    /// The Elo of `score`, which rests on as much evidence as so many independent `pairs` give.
    ///
    /// The interval is Wilson's, with the variance lowered for pairs that were split. Unlike
    /// the usual "mean ± 2 deviations" it keeps a width when all pairs end alike.
    pub(super) fn elo(self, score: f64, pairs: f64) -> Elo {
        let [_, quarter, half, three_quarters, _] = self.0.map(f64::from);
        let played = f64::from(self.0.iter().sum::<u32>().max(1));
        // The mean of 4x(1 - x) over the pairs' scores x, believed only as far as the evidence goes.
        let split = (half + 0.75 * (quarter + three_quarters)) / played * pairs / (pairs + Z * Z);
        let (k, variance) = (Z * Z / pairs, (score * (1.0 - score) - split / 4.0).max(0.0));
        let middle = (score + k / 2.0) / (1.0 + k);
        let reach = (k * variance + k * k * (1.0 - split) / 4.0).sqrt() / (1.0 + k);
        // At the ends rounding would turn an infinite bound into a huge one.
        let low = if score == 0.0 { 0.0 } else { (middle - reach).min(score) };
        let high = if score == 1.0 { 1.0 } else { (middle + reach).max(score) };
        Elo { estimate: elo_of(score), low: elo_of(low), high: elo_of(high) }
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn elo(pairs: [u32; 5]) -> Elo {
        let count = f64::from(pairs.iter().sum::<u32>());
        let points: u32 = pairs.iter().zip(0..).map(|(pairs, half_points)| pairs * half_points).sum();
        Pentanomial(pairs).elo(f64::from(points) / 4.0 / count, count)
    }

    fn rounded(pairs: [u32; 5]) -> [f64; 3] {
        let elo = elo(pairs);
        [elo.low, elo.estimate, elo.high].map(f64::round)
    }

    #[test]
    fn without_split_pairs_the_interval_is_wilsons() {
        // For 75 of 100 that runs from 65.70% to 82.45%, and for 20 of 20 from 83.89%.
        assert_eq!(rounded([25, 0, 0, 0, 75]), [113.0, 191.0, 269.0]);
        assert_eq!(rounded([0, 0, 0, 0, 20]), [287.0, f64::INFINITY, f64::INFINITY]);
        assert_eq!(rounded([20, 0, 0, 0, 0]), [f64::NEG_INFINITY, f64::NEG_INFINITY, -287.0]);
    }

    #[test]
    fn pairs_that_are_all_split_leave_some_doubt() {
        assert_eq!(rounded([0, 0, 100, 0, 0]), [-13.0, 0.0, 13.0]);
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        // In percent: independent games, openings that decide, games that go together, and a lopsided match.
        for odds in [[25, 0, 50, 0, 25], [5, 2, 80, 3, 10], [35, 3, 10, 2, 50], [1, 2, 15, 7, 75]] {
            let outcomes: Vec<usize> = (0..5).flat_map(|outcome| vec![outcome; odds[outcome] as usize]).collect();
            let truth = elo(odds).estimate;
            let mut holds = || {
                let mut pairs = [0; 5];
                (0..100).for_each(|_| pairs[outcomes[random.random_range(0..100)]] += 1);
                (elo(pairs).low..=elo(pairs).high).contains(&truth)
            };
            let hits = (0..2000).filter(|_| holds()).count();
            assert!((1860..=1960).contains(&hits), "{hits} of 2000 at {odds:?}");
        }
    }
}
