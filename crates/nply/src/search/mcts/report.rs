//! Reading the best line and the scores off the tree.

use super::game_tree::GameTree;
use super::node::Window;
use super::ranking::{Standing, overall, ranked};
use super::tree::{ROOT, Tree};
use crate::platform::sorting::sorted_by;
use crate::{Analysis, Bounds, Game, Query, Score, ScoredMove, Value};

impl<G: Game> GameTree<G> {
    pub(super) fn standing_moves(&self) -> Vec<G::Move> {
        let (standings, first) = (self.tree.standings(ROOT), self.node(ROOT).child_places().start);
        let is_open = overall(&standings).and_then(|bounds| Window::VERDICT.within(bounds)).is_some();
        let standing =
            ranked(&standings).into_iter().filter(|&it| is_open && standings[it].bounds.upper >= Value::ZERO);
        standing.filter_map(|place| self.moves[first + place]).collect()
    }

    pub(super) fn analysis(&self, query: &Query) -> Analysis<G> {
        let (root, standings) = (self.node(ROOT), self.tree.standings(ROOT));
        let order = ranked(&standings);
        let (Some(&best), Some(bounds)) = (order.first(), overall(&standings)) else {
            return Analysis::new(score::<G>(Standing::of(root, root.maximises)), Vec::new(), 0);
        };
        let line = |place: usize| {
            let nodes = self.tree.line(root.child_places().start + place);
            nodes.into_iter().filter_map(|node| self.moves[node]).collect::<Vec<_>>()
        };
        let root_score = match Window::VERDICT.within(bounds) {
            Some(_) => Score::estimate(standings[best].estimate(G::HAS_MARGIN)),
            None => score::<G>(standings[best].within(bounds)),
        };
        let mut analysis = Analysis::new(root_score, line(best), self.depth);
        if query.all_moves {
            let best_value = score::<G>(standings[best]).value();
            let scored = order.into_iter().map(|place| {
                let (score, line) = (score::<G>(standings[place]), line(place));
                // A move that was tried less has had luck if its mean is higher.
                let is_lower =
                    place != best && best_value.plies().is_none() && !G::HAS_MARGIN && best_value > Value::points(-1);
                let most = best_value.offset(-i32::from(is_lower));
                let score = if score.verdict().is_none() { Score::estimate(score.value().min(most)) } else { score };
                (place != best, ScoredMove { mv: line[0], score, line })
            });
            let scored =
                sorted_by(scored.collect(), |(is_other, it)| [i32::from(*is_other), -it.score.value().0, 0, 0]);
            analysis.moves = scored.into_iter().take(query.most_lines()).map(|(_, scored)| scored).collect();
        }
        analysis
    }
}

impl Tree {
    fn standings(&self, parent: usize) -> Vec<Standing> {
        self.children(parent).map(|(_, child)| Standing::of(child, self.nodes[parent].maximises)).collect()
    }

    /// `node`, and those that best play leads to from there.
    fn line(&self, node: usize) -> Vec<usize> {
        let best = |&node: &usize| Some(self.nodes[node].child_places().start + ranked(&self.standings(node)).first()?);
        std::iter::successors(Some(node), best).collect()
    }
}

fn score<G: Game>(standing: Standing) -> Score {
    match standing.bounds {
        Bounds { lower, upper } if lower == upper => Score::exact::<G>(lower),
        Bounds { lower, .. } if lower > Value::ZERO => Score::verdict_only(lower),
        Bounds { upper, .. } if upper < Value::ZERO => Score::verdict_only(upper),
        _ => Score::estimate(standing.estimate(G::HAS_MARGIN)),
    }
}
