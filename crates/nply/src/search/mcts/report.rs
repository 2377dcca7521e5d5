//! Reading the best line and the scores off the trees.

use super::node::Window;
use super::ranking::{Standing, overall, ranked};
use super::tree::{ROOT, Tree};
use super::worker::MctsWorker;
use crate::platform::sorting::sorted_by;
use crate::{Analysis, Bounds, Game, Query, Score, ScoredMove, Value};

/// What the trees of one position say together about its moves.
pub(crate) struct Roots<'a, G: Game> {
    workers: &'a [MctsWorker<G>],
    standings: Vec<Standing>,
    /// For each move, the tree and the node that have proven most.
    sources: Vec<(&'a MctsWorker<G>, usize)>,
}

impl<'a, G: Game> Roots<'a, G> {
    pub(crate) fn of(workers: &'a [MctsWorker<G>]) -> Self {
        let mut standings = workers[0].tree.standings(ROOT);
        let mut sources: Vec<_> = workers[0].tree.nodes[ROOT].child_places().map(|node| (&workers[0], node)).collect();
        for worker in &workers[1..] {
            for (node, standing) in worker.tree.nodes[ROOT].child_places().zip(worker.tree.standings(ROOT)) {
                if let Some(place) = sources.iter().position(|&(known, at)| known.moves[at] == worker.moves[node]) {
                    if standings[place].bounds.and(standing.bounds) != standings[place].bounds {
                        sources[place] = (worker, node);
                    }
                    standings[place].merge(standing);
                }
            }
        }
        Roots { workers, standings, sources }
    }

    pub(crate) fn standing_moves(&self) -> Vec<G::Move> {
        let is_open = overall(&self.standings).and_then(|bounds| Window::VERDICT.within(bounds)).is_some();
        let standing =
            ranked(&self.standings).into_iter().filter(|&it| is_open && self.standings[it].bounds.upper >= Value::ZERO);
        standing.filter_map(|place| self.sources[place].0.moves[self.sources[place].1]).collect()
    }

    pub(crate) fn analysis(self, query: &Query) -> Analysis<G> {
        let Roots { workers, standings, sources } = self;
        let (order, depth) = (ranked(&standings), workers.iter().map(|worker| worker.depth).max().unwrap_or(0));
        let (Some(&best), Some(bounds)) = (order.first(), overall(&standings)) else {
            let root = &workers[0].tree.nodes[ROOT];
            return Analysis::new(score::<G>(Standing::of(root, root.maximises)), Vec::new(), 0);
        };
        let line = |place: usize| {
            let (worker, node) = sources[place];
            worker.tree.line(node).into_iter().filter_map(|node| worker.moves[node]).collect::<Vec<_>>()
        };
        let root_score = match Window::VERDICT.within(bounds) {
            Some(_) => Score::estimate(standings[best].estimate(G::HAS_MARGIN)),
            None => score::<G>(standings[best].within(bounds)),
        };
        let mut analysis = Analysis::new(root_score, line(best), depth);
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
