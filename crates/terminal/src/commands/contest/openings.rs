//! Random openings that leave the game about even, no two alike.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use nply::{Engine, Game, History, MAX_PLIES, Query, Value};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::Random;

/// How far the search that judges an opening looks.
const JUDGE_DEPTH: u32 = 4;
/// What counts as even is learned from this many openings: the most even fifth of them does.
const SAMPLE: usize = 60;
/// Where there are few openings at all, at least this many are kept.
const FEWEST: usize = 4;
/// In a game with a margin, this much is even whatever the sample says.
const SLIGHT_LEAD: Value = Value::points(2);
/// After this many random lines in a row bring nothing new, there is taken to be nothing more.
const TRIES: u32 = 2000;

/// An endless supply. Openings recur only once no new one can be found.
pub(super) struct Openings<G: Game> {
    start: History<G>,
    plies: u32,
    random: Random,
    judge: Engine<G>,
    /// Every position judged, up to symmetry.
    seen: HashSet<G>,
    /// The largest lead that counts as even.
    tolerance: Value,
    even: Vec<Vec<G::Move>>,
    drawn: usize,
    is_exhausted: bool,
}

impl<G: Game> Openings<G> {
    /// Openings of `plies` moves after `start`. If none is even, the closest are used.
    pub(super) fn new(start: History<G>, plies: u32, seed: u64) -> Result<Openings<G>> {
        ensure!(plies <= MAX_PLIES, "--opening-plies is at most {MAX_PLIES}");
        let openings = Openings::sampled(start, plies, seed)?;
        ensure!(!openings.even.is_empty(), "--opening-plies {plies} is too many: the game is over by then");
        Ok(openings)
    }

    /// Openings of the usual length, or the start itself if they would decide the game.
    pub(super) fn usual(start: History<G>, seed: u64) -> Result<Openings<G>> {
        let openings = Openings::sampled(start.clone(), usual_plies(start.position()), seed)?;
        if openings.even.is_empty() || is_decided(openings.tolerance) {
            Openings::new(start, 0, seed)
        } else {
            Ok(openings)
        }
    }

    fn sampled(start: History<G>, plies: u32, seed: u64) -> Result<Openings<G>> {
        let mut openings = Openings {
            start,
            plies,
            random: Random::seed_from_u64(seed),
            judge: Engine::new().memory(1 << 20),
            seen: HashSet::new(),
            tolerance: Value::ZERO,
            even: Vec::new(),
            drawn: 0,
            is_exhausted: plies == 0,
        };
        if plies == 0 {
            openings.even.push(Vec::new());
            return Ok(openings);
        }
        let mut sample = Vec::new();
        for _ in 0..TRIES {
            sample.extend(openings.try_one()?);
            if sample.len() == SAMPLE {
                break;
            }
        }
        openings.tolerance = tolerance::<G>(sample.iter().map(|&(_, lead)| lead).collect());
        sample.retain(|&(_, lead)| lead <= openings.tolerance);
        openings.even = sample.into_iter().map(|(moves, _)| moves).collect();
        Ok(openings)
    }

    pub(super) fn plies(&self) -> u32 {
        self.plies
    }

    pub(super) fn draw(&mut self) -> Result<History<G>> {
        if self.drawn == self.even.len() && !self.is_exhausted {
            self.is_exhausted = !self.find_another()?;
        }
        let mut history = self.start.clone();
        self.even[self.drawn % self.even.len()].iter().try_for_each(|&mv| history.play(mv))?;
        self.drawn += 1;
        Ok(history)
    }

    fn find_another(&mut self) -> Result<bool> {
        for _ in 0..TRIES {
            if let Some((moves, _)) = self.try_one()?.filter(|&(_, lead)| lead <= self.tolerance) {
                self.even.push(moves);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A random line and the lead that it gives either side, unless it ends the game or is not new.
    fn try_one(&mut self) -> Result<Option<(Vec<G::Move>, Value)>> {
        let mut history = self.start.clone();
        for _ in 0..self.plies {
            let Some(mv) = history.position().moves().choose(&mut self.random) else { break };
            history.play(mv)?;
            if history.outcome().is_some() {
                return Ok(None);
            }
        }
        if !self.seen.insert(history.position().canonical()) {
            return Ok(None);
        }
        let value = self.judge.search(history.position(), &Query::new().depth(JUDGE_DEPTH))?.score.value();
        Ok(Some((history.moves()[self.start.moves().len()..].to_vec(), value.max(-value))))
    }
}

/// An even number, about a seventh of the game. A very short game has no plies to spare.
fn usual_plies<G: Game>(start: &G) -> u32 {
    start.plies_left().map_or(4, |plies| (plies / 14 * 2).min(8))
}

fn is_decided(lead: Value) -> bool {
    lead.plies().is_some()
}

/// The largest lead that counts as even, given a sample. A forced win does only if all are.
fn tolerance<G: Game>(mut leads: Vec<Value>) -> Value {
    leads.retain(|&lead| !is_decided(lead));
    leads.sort_unstable();
    let least = if G::HAS_MARGIN { SLIGHT_LEAD } else { Value::ZERO };
    leads.truncate(FEWEST.max(leads.len() / 5));
    leads.last().map_or(Value::MAX, |&lead| lead.max(least))
}

#[cfg(test)]
mod tests {
    use nply::Textbook;
    use nply_othello::Othello;
    use nply_tictactoe::TicTacToe;

    use super::*;

    fn drawn<G: Game>(openings: Result<Openings<G>>, count: usize) -> Vec<History<G>> {
        let mut openings = openings.unwrap();
        (0..count).map(|_| openings.draw().unwrap()).collect()
    }

    fn distinct<G: Game>(games: &[History<G>]) -> usize {
        games.iter().map(|game| game.position().canonical()).collect::<HashSet<G>>().len()
    }

    fn lead<G: Game>(game: &History<G>) -> Value {
        let analysis = Textbook::alphabeta().search(game.position(), &Query::new().depth(JUDGE_DEPTH)).unwrap();
        analysis.score.value().max(-analysis.score.value())
    }

    #[test]
    fn openings_are_even_different_and_follow_from_the_seed() {
        let othello = |seed: u64| drawn(Openings::usual(History::new(Othello::new()), seed), 30);
        let games = othello(1);
        assert!(games.iter().all(|game| game.moves().len() == 8 && lead(game) <= Value::points(5)));
        assert_eq!(distinct(&games), 30);
        assert_eq!(games, othello(1));
        assert_ne!(games, othello(2));
    }

    #[test]
    fn a_short_game_starts_at_its_start() {
        let start = History::new(TicTacToe::new());
        assert_eq!(drawn(Openings::usual(start.clone(), 1), 2), [start.clone(), start]);
    }

    #[test]
    fn openings_recur_only_when_all_are_used() {
        let games = drawn(Openings::new(History::new(TicTacToe::new()), 1, 1), 6);
        assert_eq!(distinct(&games[..3]), 3);
        assert_eq!(games[..3], games[3..]);
    }

    #[test]
    fn a_forced_win_is_not_an_opening() {
        let games = drawn(Openings::new(History::new(TicTacToe::new()), 4, 1), 50);
        assert!(games.iter().all(|game| !is_decided(lead(game))));
    }
}
