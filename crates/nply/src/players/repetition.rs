//! The threefold rule, which games in play obey and searches ignore.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::{Analysis, Game, History, Outcome, Score, Value};

/// The positions that would draw a game by occurring once more.
pub(crate) struct Repetitions<'a, G> {
    seen_twice: HashSet<&'a G>,
}

impl<'a, G: Game> Repetitions<'a, G> {
    pub(crate) fn of(history: &'a History<G>) -> Repetitions<'a, G> {
        let positions = if G::REPEATS { history.positions() } else { &[] };
        let mut seen = HashSet::new();
        Repetitions { seen_twice: positions.iter().filter(|&position| !seen.insert(position)).collect() }
    }

    /// Whether one more repetition can draw the game.
    pub(crate) fn loom(&self) -> bool {
        !self.seen_twice.is_empty()
    }

    /// How the game ends if it reaches `position`.
    pub(super) fn outcome(&self, position: &G) -> Option<Outcome> {
        position.outcome().or_else(|| self.draws(position).then(Outcome::drawn::<G>))
    }

    /// Corrects an analysis of all moves for the draws that a move or its reply can bring about.
    pub(super) fn correct(&self, position: &G, analysis: &mut Analysis<G>) {
        if !self.loom() {
            return;
        }
        let mut drawing = Vec::new();
        for scored in &mut analysis.moves {
            let child = position.play(scored.mv);
            let value = scored.score.value();
            let next_mover_is_behind = (child.turn() == position.turn()) == (value < Value::ZERO);
            let can_draw = || child.moves().any(|reply| self.draws(&child.play(reply)));
            if self.draws(&child) || (next_mover_is_behind && can_draw()) {
                (scored.score, scored.line) = (Score::estimate(Value::ZERO), vec![scored.mv]);
                drawing.push(scored.mv);
            }
        }
        // Given an even game or a draw by repetition, play on.
        analysis.moves.sort_by_key(|scored| (Reverse(scored.score.value()), drawing.contains(&scored.mv)));
        if let Some(best) = analysis.moves.first() {
            (analysis.score, analysis.line) = (best.score, best.line.clone());
        }
    }

    fn draws(&self, position: &G) -> bool {
        G::REPEATS && self.seen_twice.contains(position)
    }
}
