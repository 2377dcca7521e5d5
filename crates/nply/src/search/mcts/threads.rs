//! Root parallelisation: each thread grows a tree of its own.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::platform::{Job, Stack, in_parallel};
use crate::search::limits::Limits;

/// Progress is reported after this many playouts of a thread, and then each time they double.
const FIRST_REPORT: u64 = 1024;

/// Lets `grow` make playouts in each of the `trees`, until it returns false for one or `limits`, which count them as
/// nodes, are reached. It shows `report` the first tree and the playouts so far, and returns how many it made.
pub(crate) fn grow_trees<T: Send>(
    trees: &mut [T],
    stack: Stack,
    limits: &Limits,
    grow: impl Fn(&mut T) -> bool + Sync,
    report: &mut dyn FnMut(&T, u64),
) -> u64 {
    let (threads, total, is_over) = (trees.len() as u64, AtomicU64::new(0), AtomicBool::new(false));
    let work = &|tree: &mut T, place: u64, report: &mut dyn FnMut(&T, u64)| {
        let (mut ending, mut playouts) = (Ending(Some(&is_over)), 0u64);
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
        ending.0 = None;
        total.fetch_add(playouts, Relaxed);
    };
    let (leader, helpers) = trees.split_at_mut(1);
    let helpers =
        (1..).zip(helpers).map(|(place, tree)| -> Job<'_> { Box::new(move || work(tree, place, &mut |_, _| {})) });
    in_parallel(stack, helpers.collect(), &mut || work(&mut leader[0], 0, report));
    total.into_inner()
}

/// Ends the search when dropped, so that a panic in the game's code leaves no thread searching.
struct Ending<'a>(Option<&'a AtomicBool>);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.inspect(|is_over| is_over.store(true, Relaxed));
    }
}
