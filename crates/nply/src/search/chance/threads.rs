//! Root parallelisation: each thread grows a tree of its own.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::{Ending, Job, Stack, in_parallel};
use crate::search::limits::Limits;
use crate::search::mcts::growth::FIRST_REPORT;

/// Lets `grow` make playouts in each of the `trees`, until it returns false for one or `limits`, which count them as
/// nodes, are reached. It shows `report` the first tree and the playouts so far.
pub(super) fn grow_trees<T: Send>(
    trees: &mut [T],
    stack: Stack,
    limits: &Limits,
    grow: impl Fn(&mut T) -> bool + Sync,
    report: &mut dyn FnMut(&T, u64),
) {
    let (threads, is_over) = (trees.len() as u64, AtomicBool::new(false));
    let work = &|tree: &mut T, place: u64, report: &mut dyn FnMut(&T, u64)| {
        let (ending, mut playouts) = (Ending(&is_over), 0u64);
        // Equal shares keep a search that only playouts limit the same on every run.
        while !limits.are_reached(playouts.saturating_mul(threads) + place) && !is_over.load(Relaxed) {
            if !grow(tree) {
                is_over.store(true, Relaxed);
                break;
            }
            playouts += 1;
            if playouts >= FIRST_REPORT && playouts.is_power_of_two() {
                report(tree, playouts * threads);
            }
        }
        // The others have their own shares to finish.
        std::mem::forget(ending);
    };
    let (leader, helpers) = trees.split_at_mut(1);
    let helpers =
        (1..).zip(helpers).map(|(place, tree)| -> Job<'_> { Box::new(move || work(tree, place, &mut |_, _| {})) });
    in_parallel(stack, helpers.collect(), &mut || work(&mut leader[0], 0, report));
}
