//! Monte Carlo tree search with dice: UCT at the decisions, and a fair roll everywhere else.
//!
//! Each thread grows a tree of its own, and their roots are added up.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rand::RngExt;

use super::best_first;
use super::sampled_tree::{Branch, SampledTree};
use super::threads::grow_trees;
use crate::platform::Stack;
use crate::platform::random::{Random, seeded};
use crate::rules::chance::ensure_supported;
use crate::search::limits::Limits;
use crate::search::mcts::search::Settings;
use crate::{Analysis, Error, Game, History, Query, Score, ScoredMove};

/// Makes playouts, which `limits` count as nodes, until those are reached.
pub(crate) fn sample<G: Game>(
    history: &History<G>,
    (query, limits): (&Query, &Limits),
    Settings { threads, memory, .. }: Settings,
    random: &mut Random,
    report: &mut dyn FnMut(&Analysis<G>),
) -> Result<Analysis<G>, Error> {
    ensure_supported::<G>()?;
    let (root, limits) = (history.position(), &limits.step(0, query.soft_time));
    if let Some(outcome) = root.outcome() {
        return Ok(Analysis::new(Score::ended::<G>(outcome, root.turn()), Vec::new(), 0));
    }
    let tree = |_| SampledTree::new(root, query, memory / threads, seeded(random.random()));
    let mut trees = (0..threads).map(tree).collect::<Result<Vec<_>, _>>()?;
    let has_failed = AtomicBool::new(false);
    let grow =
        |tree: &mut SampledTree<G>| tree.grow().inspect_err(|_| has_failed.store(true, Relaxed)).unwrap_or(false);
    grow_trees(&mut trees, Stack::of::<G>(), limits, grow, &mut |tree, _| {
        report(&analysis(root, std::slice::from_ref(tree), query, limits))
    });
    if has_failed.into_inner() {
        return Err(Error::BadWeights);
    }
    let analysis = analysis(root, &trees, query, limits);
    report(&analysis);
    Ok(analysis)
}

fn analysis<G: Game>(root: &G, trees: &[SampledTree<G>], query: &Query, limits: &Limits) -> Analysis<G> {
    let mut branches = trees[0].branches();
    for branch in trees[1..].iter().flat_map(SampledTree::branches) {
        branches.iter_mut().filter(|it| it.line[0] == branch.line[0]).for_each(|it| it.merge(&branch));
    }
    // A move with no playout has nothing to show for itself.
    let merit = |it: &Branch<G::Move>| if it.visits > 0 { it.mean } else { f64::MIN };
    let best = branches.iter().rev().max_by(|a, b| merit(a).total_cmp(&merit(b))).filter(|_| !root.is_chance());
    let mean = best.map_or_else(|| branches.iter().map(|it| it.probability * it.mean).sum(), |best| best.mean);
    let line = best.map(|best| best.line.clone()).unwrap_or_default();
    let scored =
        |it: Branch<_>| ScoredMove { mv: it.line[0], score: Score::expected::<G>(it.mean, None), line: it.line };
    let moves = best_first(branches.into_iter().map(scored).collect(), line.first(), query);
    let (playouts, depth) = (trees.iter().map(SampledTree::playouts).sum(), trees.iter().map(|it| it.depth).max());
    let analysis = Analysis::new(Score::expected::<G>(mean, None), line, depth.unwrap_or(0));
    Analysis { moves, playouts, nodes: playouts, elapsed: limits.elapsed(), ..analysis }
}
