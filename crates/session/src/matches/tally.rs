//! The results so far, for the player named first.

use std::collections::BTreeMap;
use std::time::Duration;

use nply::{Side, Verdict};

use super::elo::{Elo, Pentanomial, Results};
use super::referee::FinishedGame;
use super::seen::Seen;

pub struct Tally {
    /// By the index of the side that the player had.
    pub by_side: [Results; 2],
    pub time: [Duration; 2],
    pub moves: [u64; 2],
    /// Games that were called a draw for their length.
    pub too_long: u32,
    /// Games that either player resigned. They have no margin.
    pub resignations: u32,
    /// The games that each player lost on time. They have no margin either.
    pub losses_on_time: [u32; 2],
    pub late_moves: [u64; 2],
    /// How many games ended with each margin.
    margins: BTreeMap<i32, u32>,
    pairs: Pentanomial,
    /// The result of the pair's first game.
    opener: Verdict,
    seen: Seen,
    distinct_games: u32,
    /// How many of the latest games in a row were repeats.
    pub(super) repeats: u32,
}

impl Tally {
    /// It remembers games, to tell repeats, within `memory` bytes.
    pub fn new(memory: usize) -> Tally {
        Tally {
            by_side: Default::default(),
            time: Default::default(),
            moves: [0; 2],
            too_long: 0,
            resignations: 0,
            losses_on_time: [0; 2],
            late_moves: [0; 2],
            margins: BTreeMap::new(),
            pairs: Pentanomial::default(),
            opener: Verdict::Draw,
            seen: Seen::within(memory),
            distinct_games: 0,
            repeats: 0,
        }
    }

    /// Games come in pairs, in which the player has the first side and then the second.
    pub fn add(&mut self, game: &FinishedGame) {
        let verdict = game.outcome.map_or(Verdict::Draw, |outcome| outcome.verdict(game.side));
        match game.side {
            Side::First => self.opener = verdict,
            Side::Second => self.pairs.0[half_points(self.opener) + half_points(verdict)] += 1,
        }
        let results = &mut self.by_side[game.side.index()];
        match verdict {
            Verdict::Win => results.wins += 1,
            Verdict::Draw => results.draws += 1,
            Verdict::Loss => results.losses += 1,
        }
        if game.resigned.is_some() {
            self.resignations += 1;
        } else if let Some(side) = game.lost_on_time {
            self.losses_on_time[usize::from(side != game.side)] += 1;
        } else if game.history.info().has_margin {
            let margin = game.outcome.and_then(|outcome| outcome.margin(game.side)).unwrap_or(0);
            *self.margins.entry(margin).or_default() += 1;
        }
        for player in 0..2 {
            self.time[player] += game.time[player];
            self.moves[player] += game.moves[player];
            self.late_moves[player] += game.late_moves[player];
        }
        self.too_long += u32::from(game.outcome.is_none());
        let is_new = self.seen.insert((game.side, game.history.moves()));
        self.distinct_games += u32::from(is_new);
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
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
        self.distinct_games
    }

    /// How many whole pairs scored 0, ½, 1, 1½ and 2 points.
    pub fn pairs(&self) -> [u32; 5] {
        self.pairs.0
    }

    /// A repeated game adds no evidence.
    pub fn elo(&self) -> Option<Elo> {
        Some(self.pairs.elo(self.total().score()?, f64::from(self.distinct_games) / 2.0))
    }

    pub fn mean_margin(&self) -> Option<f64> {
        let games: u32 = self.margins.values().sum();
        let sum: f64 = self.margins.iter().map(|(&margin, &games)| f64::from(margin) * f64::from(games)).sum();
        (games > 0).then(|| sum / f64::from(games))
    }

    pub fn median_margin(&self) -> Option<f64> {
        median(self.margins.range(..))
    }

    pub fn median_winning_margin(&self) -> Option<f64> {
        median(self.margins.range(1..))
    }
}

fn half_points(verdict: Verdict) -> usize {
    match verdict {
        Verdict::Loss => 0,
        Verdict::Draw => 1,
        Verdict::Win => 2,
    }
}

/// Of margins in order, each with its count.
fn median<'a>(counts: impl Iterator<Item = (&'a i32, &'a u32)> + Clone) -> Option<f64> {
    let margins = counts.flat_map(|(&margin, &games)| std::iter::repeat_n(margin, games as usize));
    let games = margins.clone().count();
    let nth = |place: usize| margins.clone().nth(place);
    Some(f64::from(nth(games / 2)? + nth((games - 1) / 2)?) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_even_count_lies_between_the_middle_two() {
        let median = |counts: &[(i32, u32)]| median(BTreeMap::from_iter(counts.iter().copied()).iter());
        assert_eq!(median(&[]), None);
        assert_eq!(median(&[(9, 1), (-2, 1), (4, 3)]), Some(4.0));
        assert_eq!(median(&[(64, 1), (2, 1), (5, 1), (-8, 1)]), Some(3.5));
    }
}
