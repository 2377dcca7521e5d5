//! The sequential probability ratio test (SPRT), generalised to the scores of pairs: the pentanomial model.

use std::str::FromStr;

use super::tally::Tally;

/// How often it may accept H1 when H0 is true, and the reverse.
const ERROR_RATE: f64 = 0.05;
const MOST_ELO: f64 = 1000.0;
/// After so many repeated games in a row, no more evidence is to be expected.
const MOST_REPEATS: u32 = 200;

/// A test of whether the player named first is stronger by the lower of two Elo bounds, or by the upper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt([f64; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lower bound.
    H0,
    H1,
}

impl Hypothesis {
    pub fn name(self) -> &'static str {
        match self {
            Hypothesis::H0 => "H0",
            Hypothesis::H1 => "H1",
        }
    }
}

impl Sprt {
    /// In Elo.
    pub fn bounds(self) -> [f64; 2] {
        self.0
    }

    /// Wald's thresholds, at which H0 and H1 are accepted.
    pub fn llr_bounds() -> [f64; 2] {
        let upper = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        [-upper, upper]
    }

    /// The log-likelihood ratio of H1 to H0. A repeated game adds no evidence.
    pub fn llr(self, tally: &Tally) -> f64 {
        self.llr_of(tally.pairs()) * f64::from(tally.distinct_games()) / f64::from(tally.games().max(1))
    }

    pub fn accepted(self, tally: &Tally) -> Option<Hypothesis> {
        accepted_at(self.llr(tally))
    }

    /// Whether a match should end: the evidence is in, or its games only repeat.
    pub fn is_over(self, tally: &Tally) -> bool {
        self.accepted(tally).is_some() || tally.repeats >= MOST_REPEATS
    }

    fn llr_of(self, pairs: [u32; 5]) -> f64 {
        let [lower, upper] = self.0.map(|elo| misfit(pairs, 1.0 / (1.0 + 10f64.powf(-elo / 400.0))));
        lower - upper
    }
}

fn accepted_at(llr: f64) -> Option<Hypothesis> {
    let [lower, upper] = Sprt::llr_bounds();
    (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
}

/// How much log-likelihood the `pairs` lose under the likeliest odds that have this mean `score`.
///
/// Those odds are the observed ones, each divided by 1 + λ(x - score), for the λ that makes the loss greatest.
/// Unlike the normal approximation, this holds for a few pairs, and for pairs that all end alike.
fn misfit(pairs: [u32; 5], score: f64) -> f64 {
    let gaps = [0.0, 0.25, 0.5, 0.75, 1.0].map(|x| x - score);
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        pairs.iter().zip(gaps).filter(|&(&count, _)| count > 0).map(|(&count, gap)| f64::from(count) * term(gap)).sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        if sum(&|gap| gap / (1.0 + middle * gap)) > 0.0 { low = middle } else { high = middle }
    }
    sum(&|gap| (f64::midpoint(low, high) * gap).ln_1p())
}

/// Reads the bounds: `0,10`.
impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Sprt, String> {
        let elo = |part: &str| part.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= MOST_ELO);
        match text.split_once(',').and_then(|(lower, upper)| elo(lower).zip(elo(upper))) {
            Some((lower, upper)) if lower < upper => Ok(Sprt([lower, upper])),
            Some(_) => Err("the first bound must be below the second".to_owned()),
            None => Err(format!("write two differences in Elo from -{MOST_ELO} to {MOST_ELO}, like 0,10")),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn without_split_pairs_it_is_walds_test_of_a_coin() {
        // 400 log10(3) Elo is a score of three quarters.
        let llr = Sprt([0.0, 400.0 * 3f64.log10()]).llr_of([10, 0, 0, 0, 30]);
        assert!((llr - (30.0 * 1.5f64.ln() + 10.0 * 0.5f64.ln())).abs() < 1e-6, "{llr}");
    }

    #[test]
    fn pairs_that_all_end_alike_take_their_time() {
        let needed = |outcome: usize| {
            let pairs = |count| std::array::from_fn(|place| if place == outcome { count } else { 0 });
            (0..1000).find_map(|count| Some((count, accepted_at(Sprt([0.0, 10.0]).llr_of(pairs(count)))?)))
        };
        assert_eq!(
            [0, 2, 4].map(needed),
            [(101, Hypothesis::H0), (101, Hypothesis::H0), (104, Hypothesis::H1)].map(Some)
        );
    }

    #[test]
    fn it_errs_about_5_times_in_100_at_either_bound() {
        let (mut random, sprt) = (Xoshiro256PlusPlus::seed_from_u64(1), Sprt([0.0, 400.0 * 1.5f64.log10()]));
        // In percent, for scores of 50% and 60%: independent games, many draws, and openings that decide.
        let even = [[25, 0, 50, 0, 25], [5, 25, 40, 25, 5], [10, 0, 80, 0, 10]];
        let ahead = [[16, 0, 48, 0, 36], [2, 14, 38, 34, 12], [2, 0, 76, 0, 22]];
        for (truth, odds) in [(Hypothesis::H0, even), (Hypothesis::H1, ahead)] {
            let mut errs = |odds: [usize; 5]| {
                let outcomes: Vec<usize> = (0..5).flat_map(|outcome| vec![outcome; odds[outcome]]).collect();
                let mut pairs = [0; 5];
                let mut results = std::iter::repeat_with(|| {
                    pairs[outcomes[random.random_range(0..100)]] += 1;
                    accepted_at(sprt.llr_of(pairs))
                });
                results.find_map(|result| result) != Some(truth)
            };
            let errors = odds.map(|odds| (0..400).filter(|_| errs(odds)).count());
            assert!(
                errors.iter().all(|&it| it <= 30) && (30..=72).contains(&errors.iter().sum::<usize>()),
                "{errors:?} of 400"
            );
        }
    }

    #[test]
    fn bounds_are_two_numbers_in_order() {
        assert_eq!("-5, 2.5".parse(), Ok(Sprt([-5.0, 2.5])));
        for text in ["", "5", "5,5", "10,0", "nan,1", "0,inf", "0,1001", "1,2,3"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
