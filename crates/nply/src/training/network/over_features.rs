//! A network of one block over a game's features. Most of them change with every move, so it starts anew each time.

use std::sync::Arc;

use super::kernel::{BLOCK, Kernel, Lanes, Output, Row};
use super::stored::Network;
use crate::platform::cpu::with_cpu;
use crate::platform::{out_of_memory, zeroed_bytes};
use crate::training::features::{Features, SLACK};
use crate::{Evaluator, Value};

pub(in crate::training) fn over_features<G: Features>(network: &Network<'_>, slot_of: &[u32]) -> Evaluator<G> {
    // A row for every feature, twins too, spares each look-up a second miss in the cache.
    let mut bytes = zeroed_bytes((G::FEATURES + SLACK) * BLOCK).unwrap_or_else(|_| out_of_memory());
    let mut row_of = vec![u32::MAX; 8 * network.present.len()];
    network.slots().zip(0..).for_each(|(slot, row)| row_of[slot] = row);
    let stored: &[Row] = network.rows.as_chunks().0;
    for (row, &slot) in bytes.as_chunks_mut().0.iter_mut().zip(slot_of) {
        *row = *stored.get(row_of[slot as usize] as usize).unwrap_or(&[0; BLOCK]);
    }
    let tables = Arc::new((bytes, network.outputs()));
    Evaluator::from_fn(
        #[inline(always)]
        move |position: &G| {
            let (rows, output) =
                (&tables.0.as_chunks().0[..G::FEATURES + SLACK], &tables.1[position.phase().min(G::PHASES - 1)]);
            with_cpu!(|kernel| evaluate(kernel, position, rows, output))
        },
    )
}

#[inline(always)]
fn evaluate<G: Features>(kernel: impl Kernel, position: &G, rows: &[Row], output: &Output) -> Value {
    let mut sums = kernel.load(&Lanes::default());
    position.features(
        #[inline(always)]
        |feature| sums = kernel.add(sums, &rows[feature]),
    );
    output.value(kernel.add_up(kernel.weigh(kernel.nothing(), sums, &output.blocks[0])))
}
