//! Reading the best line and the scores off the tree.

use super::node::{Node, Window};
use super::uct::{ROOT, Tree};
use crate::sorting::sorted_by;
use crate::{Analysis, Bounds, Game, Score, ScoredMove, Value};

impl<G: Game> Tree<'_, G> {
    pub(super) fn analysis(&self) -> Analysis<G> {
        let root = &self.nodes[ROOT];
        let best = self.best_child(ROOT);
        let score = match best {
            Some(best) if Window::VERDICT.within(root.bounds).is_some() => {
                Score::estimate(score::<G>(&self.nodes[best]).value())
            }
            _ => score::<G>(root),
        };
        let mut analysis = Analysis::new(score, self.line(ROOT), self.depth);
        if self.query.all_moves {
            let children = sorted_by(self.children(ROOT).collect(), |&(index, child)| {
                [i32::from(Some(index) != best), -self::score::<G>(child).value().0, 0, 0]
            });
            let scored = children.into_iter().filter_map(|(index, child)| {
                Some(ScoredMove { mv: child.mv?, score: self::score::<G>(child), line: self.line(index) })
            });
            analysis.moves = scored.collect();
        }
        analysis
    }

    /// The move that leads to `node`, and the best play from there.
    fn line(&self, node: usize) -> Vec<G::Move> {
        let nodes = std::iter::successors(Some(node), |&node| self.best_child(node));
        nodes.filter_map(|node| self.nodes[node].mv).collect()
    }

    /// The most tried move, unless a proof says better.
    fn best_child(&self, node: usize) -> Option<usize> {
        let parent = &self.nodes[node];
        let for_mover =
            |Bounds { lower, upper }: Bounds| if parent.maximises { (lower, upper) } else { (-upper, -lower) };
        let (assured, possible) = for_mover(parent.bounds);
        let surest = self.children(node).max_by_key(|(_, child)| (for_mover(child.bounds), child.visits))?.0;
        if assured > Value::ZERO || assured == possible {
            return Some(surest);
        }
        if possible < Value::ZERO {
            return self.children(node).max_by_key(|(_, child)| (for_mover(child.bounds).1, child.visits)).map(|c| c.0);
        }
        let sign = if parent.maximises { 1.0 } else { -1.0 };
        let hopeful = self.children(node).filter(|(_, child)| for_mover(child.bounds).1 >= Value::ZERO);
        let (favourite, child) = hopeful.max_by(|(_, a), (_, b)| {
            a.visits.cmp(&b.visits).then((sign * a.mean_result()).total_cmp(&(sign * b.mean_result())))
        })?;
        let draw_is_better = assured == Value::ZERO && sign * child.mean_result() <= 0.0;
        Some(if draw_is_better { surest } else { favourite })
    }
}

fn score<G: Game>(node: &Node<G::Move>) -> Score {
    match node.bounds {
        Bounds { lower, .. } if node.is_exact() => Score::exact::<G>(lower),
        Bounds { lower, .. } if lower > Value::ZERO => Score::verdict_only(lower),
        Bounds { upper, .. } if upper < Value::ZERO => Score::verdict_only(upper),
        Bounds { lower, upper } => Score::estimate(node.estimate::<G>().max(lower).min(upper)),
    }
}
