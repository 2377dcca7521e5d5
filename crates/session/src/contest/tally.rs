//! The results so far, for the player named first.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::Duration;

use nply::Verdict;

use super::elo::Results;
use super::referee::FinishedGame;

#[derive(Default)]
pub struct Tally {
    /// By the index of the side that the player had.
    pub by_side: [Results; 2],
    pub time: [Duration; 2],
    pub moves: [u64; 2],
    /// Games that were called a draw for their length.
    pub too_long: u32,
    /// Games that either player resigned. They have no margin.
    pub resignations: u32,
    margins: Vec<i32>,
    fingerprints: HashSet<u64>,
}

impl Tally {
    pub fn add(&mut self, game: &FinishedGame) {
        let results = &mut self.by_side[game.side.index()];
        match game.outcome.map_or(Verdict::Draw, |outcome| outcome.verdict(game.side)) {
            Verdict::Win => results.wins += 1,
            Verdict::Draw => results.draws += 1,
            Verdict::Loss => results.losses += 1,
        }
        if game.resigned.is_some() {
            self.resignations += 1;
        } else if game.history.facts().has_margin {
            self.margins.push(game.outcome.and_then(|outcome| outcome.margin(game.side)).unwrap_or(0));
        }
        for player in 0..2 {
            self.time[player] += game.time[player];
            self.moves[player] += game.moves[player];
        }
        self.too_long += u32::from(game.outcome.is_none());
        let fingerprint = self.fingerprints.hasher().hash_one((game.side, game.history.moves()));
        self.fingerprints.insert(fingerprint);
    }

    pub fn total(&self) -> Results {
        let [a, b] = self.by_side;
        Results { wins: a.wins + b.wins, draws: a.draws + b.draws, losses: a.losses + b.losses }
    }

    pub fn games(&self) -> u32 {
        self.total().games()
    }

    /// The games that do not repeat an earlier one move for move, from the same seat.
    pub fn distinct_games(&self) -> u32 {
        self.fingerprints.len() as u32
    }

    pub fn mean_margin(&self) -> Option<f64> {
        let sum: f64 = self.margins.iter().copied().map(f64::from).sum();
        (!self.margins.is_empty()).then(|| sum / self.margins.len() as f64)
    }

    pub fn median_margin(&self) -> Option<f64> {
        median(self.margins.clone())
    }

    pub fn median_winning_margin(&self) -> Option<f64> {
        median(self.margins.iter().copied().filter(|&margin| margin > 0).collect())
    }
}

fn median(mut margins: Vec<i32>) -> Option<f64> {
    margins.sort_unstable();
    let upper = margins.get(margins.len() / 2)?;
    Some(f64::from(margins[(margins.len() - 1) / 2] + upper) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::median;

    #[test]
    fn the_median_of_an_even_count_lies_between_the_middle_two() {
        assert_eq!([vec![], vec![9, -2, 4], vec![64, 2, 5, -8]].map(median), [None, Some(4.0), Some(3.5)]);
    }
}
