//! From wins, draws and losses to a difference in Elo, with its 95% interval.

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

impl Results {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, a draw being half of one.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games()))
    }

    /// The interval is Wilson's, with the variance lowered for draws. Unlike the
    /// usual "mean ± 2 deviations" it keeps a width when all games end alike.
    pub fn elo(self) -> Option<Elo> {
        let (score, games) = (self.score()?, f64::from(self.games()));
        let k = Z * Z / games;
        let draw_rate = f64::from(self.draws) / (games + Z * Z);
        let variance = score * (1.0 - score) - draw_rate / 4.0;
        let middle = (score + k / 2.0) / (1.0 + k);
        let reach = (k * variance + k * k * (1.0 - draw_rate) / 4.0).sqrt() / (1.0 + k);
        // At the ends rounding would turn an infinite bound into a huge one.
        let low = if score == 0.0 { 0.0 } else { middle - reach };
        let high = if score == 1.0 { 1.0 } else { middle + reach };
        Some(Elo { estimate: elo_of(score), low: elo_of(low), high: elo_of(high) })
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

    fn rounded(wins: u32, draws: u32, losses: u32) -> [f64; 3] {
        let elo = Results { wins, draws, losses }.elo().unwrap();
        [elo.low, elo.estimate, elo.high].map(f64::round)
    }

    #[test]
    fn without_draws_the_interval_is_wilsons() {
        // For 75 of 100 that runs from 65.70% to 82.45%, and for 20 of 20 from 83.89%.
        assert_eq!(rounded(75, 0, 25), [113.0, 191.0, 269.0]);
        assert_eq!(rounded(20, 0, 0), [287.0, f64::INFINITY, f64::INFINITY]);
        assert_eq!(rounded(0, 0, 20), [f64::NEG_INFINITY, f64::NEG_INFINITY, -287.0]);
    }

    #[test]
    fn all_draws_leave_some_doubt_and_no_games_say_nothing() {
        assert_eq!(rounded(0, 100, 0), [-13.0, 0.0, 13.0]);
        assert!(Results::default().elo().is_none());
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (win, draw) in [(0.5, 0.0), (0.6, 0.05), (0.2, 0.7), (0.9, 0.04)] {
            let mut holds = || {
                let throws: Vec<f64> = (0..100).map(|_| random.random()).collect();
                let below = |limit: f64| throws.iter().filter(|&&throw| throw < limit).count() as u32;
                let (wins, unbeaten) = (below(win), below(win + draw));
                let elo = Results { wins, draws: unbeaten - wins, losses: 100 - unbeaten }.elo().unwrap();
                (elo.low..=elo.high).contains(&elo_of(win + draw / 2.0))
            };
            let hits = (0..2000).filter(|_| holds()).count();
            assert!((1860..=1950).contains(&hits), "{hits} of 2000 at {win} and {draw}");
        }
    }
}
