//! Expectimax: how the game is likely to end against an opponent who sees one move ahead.

use std::collections::HashMap;

use crate::players::tactics::Tactics;
use crate::search::limits::Limits;
use crate::{Game, History, Outcome, Side, Verdict};

/// The farthest that it looks.
const PLIES: u32 = 14;
/// Moves this close to the kindest do as well, so that games vary.
const TOLERANCE: f64 = 0.01;

/// What a position promises the gracious side.
#[derive(Clone, Copy)]
struct Prospect {
    /// How well it expects to like the end: 1 for a narrow loss, 0 for a win.
    kindness: f64,
    /// Its final margin, if it plays kindly and the opponent plays well.
    margin: i32,
    /// How far ahead this looked, or `None` if to the end of every line.
    horizon: Option<u32>,
}

pub(super) struct Forecast<'a, G> {
    side: Side,
    /// How many points make a margin wide.
    wide_margin: f64,
    tactics: Tactics<G>,
    known: HashMap<G, Prospect>,
    limits: &'a Limits,
}

impl<'a, G: Game> Forecast<'a, G> {
    /// A forecast for the side to move, given how much the margin is in `doubt`.
    pub(super) fn new(history: &'a History<G>, doubt: f64, limits: &'a Limits) -> Self {
        let (side, tactics) = (history.position().turn(), Tactics::after(history));
        Forecast { side, wide_margin: 1.0 + 2.0 * doubt, tactics, known: HashMap::new(), limits }
    }

    /// Those of `moves` that most likely let the opponent win, or `None` if it cannot see far enough.
    /// Where there is a margin, only the very end of the game is far enough.
    pub(super) fn kindest_moves(&mut self, position: &G, moves: &[G::Move]) -> Option<Vec<G::Move>> {
        let mut kindest = None;
        for plies in if G::HAS_MARGIN { PLIES } else { 0 }..=PLIES {
            let Some(prospects) = self.prospects(position, moves, plies) else { break };
            let most = prospects.iter().map(|prospect| prospect.kindness).fold(0.0, f64::max);
            let kind = moves.iter().zip(&prospects).filter(|(_, prospect)| prospect.kindness >= most - TOLERANCE);
            kindest = Some(kind.map(|(&mv, _)| mv).collect());
            if prospects.iter().all(|prospect| prospect.horizon.is_none()) {
                break;
            }
        }
        kindest
    }

    fn prospects(&mut self, position: &G, moves: &[G::Move], plies: u32) -> Option<Vec<Prospect>> {
        moves.iter().map(|&mv| self.prospect(&position.play(mv), plies)).collect()
    }

    fn prospect(&mut self, position: &G, plies: u32) -> Option<Prospect> {
        if let Some(outcome) = self.tactics.outcome(position) {
            return Some(self.ending(outcome));
        }
        if let Some(&known) = self.known.get(position).filter(|known| known.horizon.is_none_or(|seen| seen >= plies)) {
            return Some(known);
        }
        if self.limits.are_reached(self.tactics.nodes) {
            return None;
        }
        if plies == 0 {
            return (!G::HAS_MARGIN).then(|| self.guess(position));
        }
        let moves = self.tactics.obvious_moves(position);
        let prospects = self.prospects(position, &moves, plies - 1)?;
        let horizon = prospects.iter().any(|prospect| prospect.horizon.is_some()).then_some(plies);
        let chosen = if position.turn() == self.side {
            prospects.into_iter().max_by(|a, b| a.kindness.total_cmp(&b.kindness))
        } else {
            opponents_choice::<G>(&prospects)
        };
        let prospect = Prospect { horizon, ..chosen? };
        self.known.insert(position.clone(), prospect);
        Some(prospect)
    }

    /// At the horizon it is anyone's game, unless the side to move wins at once.
    fn guess(&mut self, position: &G) -> Prospect {
        if self.tactics.winning_moves(position).is_empty() {
            Prospect { kindness: 0.5, margin: 0, horizon: Some(0) }
        } else {
            self.ending(Outcome::win(position.turn()))
        }
    }

    fn ending(&self, outcome: Outcome) -> Prospect {
        let margin = outcome.margin(self.side).unwrap_or(0);
        let width = f64::from(margin.abs()) / (f64::from(margin.abs()) + self.wide_margin);
        let kindness = match outcome.verdict(self.side) {
            Verdict::Loss => 1.0 - 0.7 * width,
            Verdict::Draw => 0.15,
            Verdict::Win => 0.1 * (1.0 - width),
        };
        Prospect { kindness, margin, horizon: None }
    }
}

/// The opponent moves at random, except that with a margin to count it finds the best move half the time.
fn opponents_choice<G: Game>(prospects: &[Prospect]) -> Option<Prospect> {
    let best = *prospects.iter().min_by_key(|prospect| prospect.margin)?;
    let mean = prospects.iter().map(|prospect| prospect.kindness).sum::<f64>() / prospects.len() as f64;
    Some(Prospect { kindness: if G::HAS_MARGIN { f64::midpoint(mean, best.kindness) } else { mean }, ..best })
}
