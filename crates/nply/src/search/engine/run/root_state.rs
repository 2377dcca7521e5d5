//! A root of the search: a position whose value is wanted, and all that is known of it so far.

use crate::rules::countdown::Countdown;
use crate::rules::values::{final_value, seen_from, unfinished, within_the_rules};
use crate::search::engine::node_result::Trust;
use crate::search::engine::worker::Pass;
use crate::{Bounds, Game, Score, Value};

/// The root or, when all moves are scored, one of its children.
#[derive(Clone)]
pub(crate) struct RootState<G: Game> {
    pub(crate) position: G,
    pub(crate) countdown: Countdown,
    /// What is proven. Change it through [`RootState::narrow`].
    pub(crate) bounds: Bounds,
    /// The move that is proven to reach the lower bound, unless any move does.
    witness: Option<G::Move>,
    /// The best guess.
    pub(crate) estimate: Value,
    /// The best line. It is empty only if the game is over.
    pub(crate) line: Vec<G::Move>,
    /// The deepest search that has finished.
    pub(crate) depth: u32,
    /// The nodes spent on looking for a win and for a loss, where positions repeat.
    pub(crate) effort: [u64; 2],
    /// Whether its bounds and its line are final. They may leave the distance of a win open.
    pub(crate) is_settled: bool,
}

impl<G: Game> RootState<G> {
    /// A target whose game is over if it has a `final_value`.
    pub(crate) fn new(position: G, countdown: Countdown, final_value: Option<Value>) -> RootState<G> {
        let bounds = final_value.map_or(unfinished::<G>(0), Bounds::exactly);
        let line = position.moves().take(usize::from(final_value.is_none())).collect();
        RootState {
            position,
            countdown,
            bounds,
            witness: None,
            estimate: Value::ZERO,
            line,
            depth: 0,
            effort: [0; 2],
            is_settled: false,
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.bounds.lower >= self.bounds.upper
    }

    /// Whether it is proven to be a win, a draw or a loss.
    pub(crate) fn has_verdict(&self) -> bool {
        self.is_solved() || self.bounds.lower > Value::ZERO || self.bounds.upper < Value::ZERO
    }

    pub(crate) fn is_done(&self, outcome_only: bool) -> bool {
        if outcome_only { self.has_verdict() } else { self.is_solved() || self.is_settled }
    }

    /// The best guess that agrees with what is proven.
    pub(crate) fn value(&self) -> Value {
        // A guess may be the edge of a window, which knows nothing of the rules.
        let estimate = if G::HAS_MARGIN { within_the_rules::<G>(self.estimate) } else { self.estimate };
        estimate.max(self.bounds.lower).min(self.bounds.upper)
    }

    pub(crate) fn score(&self, outcome_only: bool) -> Score {
        match (self.is_done(outcome_only), self.is_solved() && !outcome_only) {
            (true, false) => Score::verdict_only(self.value()),
            (true, true) => Score::exact::<G>(self.value()),
            (false, _) => Score::estimate(self.value()),
        }
    }

    /// A pass over its tree that begins with its best move.
    pub(crate) fn pass(&self, trust: Trust) -> Pass<'static, G> {
        Pass { trust, countdown: self.countdown, first_move: self.line.first().copied(), order: None }
    }

    /// How many plies ahead it has been searched.
    pub(crate) fn reach(&self) -> u32 {
        let ruled_out = |edge: Value| edge.plies().map(|plies| plies.saturating_sub(1));
        let proven = if self.is_solved() {
            Some(self.line.len() as u32).max(self.value().plies())
        } else {
            [self.bounds.lower, self.bounds.upper].into_iter().filter_map(ruled_out).min()
        };
        proven.unwrap_or(0).max(self.depth)
    }

    /// Adds what a pass has `proven`, with the move that reaches its lower bound.
    /// Once that settles a win or the value, no guess may name another best move.
    pub(crate) fn narrow(&mut self, proven: Bounds, witness: Option<G::Move>) {
        if proven.lower > self.bounds.lower {
            self.witness = witness;
        }
        self.bounds = self.bounds.and(proven);
        if let Some(witness) = self.witness.filter(|_| self.is_solved() || self.bounds.lower > Value::ZERO) {
            self.prefer(witness);
        }
    }

    /// Takes the true value and its whole line from a proof that is no search.
    pub(crate) fn settle(&mut self, value: Value, line: Vec<G::Move>) {
        (self.bounds, self.estimate, self.line, self.is_settled) = (Bounds::exactly(value), value, line, true);
    }

    /// Makes `mv` the best move. If it already was, the rest of the line stays.
    pub(crate) fn prefer(&mut self, mv: G::Move) {
        if self.line.first() != Some(&mv) {
            self.line = vec![mv];
        }
    }

    /// Whether a search has proven a value that has no distance to guide its line.
    pub(crate) fn lacks_line(&self) -> bool {
        self.is_solved() && !self.is_settled && !self.line.is_empty() && self.value().plies().is_none()
    }

    /// Whether the line goes on to the end of the game, and ends at the value.
    pub(crate) fn has_whole_line(&self) -> bool {
        let (mut end, mut countdown) = (self.position.clone(), self.countdown);
        for &mv in &self.line {
            if countdown.is_over() {
                return false;
            }
            (countdown, end) = (countdown.after(&end, mv), end.play(mv));
        }
        final_value(&end, self.line.len() as u32)
            .is_some_and(|value| seen_from(&self.position, &end, value) == self.value())
    }
}
