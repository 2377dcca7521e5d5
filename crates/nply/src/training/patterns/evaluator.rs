//! A pattern network as a game's evaluation and policy.

use std::sync::Arc;

use super::accumulator::{Accumulator, Tables};
use super::spots::{SpotLister, Spots};
use super::stored::PatternNetwork;
use crate::platform::cpu::{compiled_for, with_cpu};
use crate::search::evaluator::Function;
use crate::training::board::BoardDiff;
use crate::{Drawing, Evaluator, Game, Side, Value};

/// `diffs` are for each side to move, and have seen nothing yet.
pub(in crate::training) fn evaluator<G: Drawing>(network: &PatternNetwork<'_>, diffs: [BoardDiff; 2]) -> Evaluator<G> {
    let tables = Arc::new(Tables::new(network));
    let view = |turn: Side| {
        let diff = diffs[turn.index()].clone();
        let spots = SpotLister::new(diff.slots(), tables.map.has_fixed_spots);
        View { diff, spots, accumulator: Accumulator::new(&tables, turn) }
    };
    Evaluator::none().with_policy(PatternEvaluator { views: Side::BOTH.map(view), tables, moves: Vec::new() })
}

#[derive(Clone)]
struct PatternEvaluator<G: Game> {
    tables: Arc<Tables>,
    views: [View<G>; 2],
    moves: Vec<Spots>,
}

/// A search goes from one position to a similar one, so each is worked out from the last with its side to move.
#[derive(Clone)]
struct View<G: Game> {
    diff: BoardDiff,
    spots: SpotLister<G>,
    accumulator: Accumulator,
}

impl<G: Drawing> PatternEvaluator<G> {
    #[inline(never)]
    fn evaluate(&mut self, position: &G, logits: Option<&mut Vec<f32>>) -> Value {
        let (tables, moves) = (&*self.tables, &mut self.moves);
        let View { diff, spots, accumulator } = &mut self.views[position.turn().index()];
        with_cpu!(|kernel| compiled_for!(kernel, || {
            accumulator.update(tables, diff.look(position));
            if logits.is_some() || tables.map.sees_legal {
                moves.clear();
                spots.list(position, moves);
            }
            if tables.map.sees_legal {
                accumulator.update_legal(tables, moves);
            }
            let value = accumulator.value(kernel, tables);
            if let Some(logits) = logits {
                accumulator.policy(kernel, tables, moves, logits);
            }
            value
        }))
    }
}

impl<G: Drawing> Function<G> for PatternEvaluator<G> {
    fn call(&mut self, position: &G) -> Value {
        self.evaluate(position, None)
    }

    fn call_with_policy(&mut self, position: &G, logits: &mut Vec<f32>) -> Value {
        self.evaluate(position, Some(logits))
    }

    /// Self-play wants a policy that is sure of itself, and a longer search one that also tries other moves.
    fn sharpness(&self) -> f32 {
        0.35
    }

    fn duplicate(&self) -> Box<dyn Function<G>> {
        Box::new(self.clone())
    }
}
