//! Incremental updates: the sums are kept, and only the rows of inputs that come or go are touched.

use super::kernel::{BLOCK, Kernel, Lanes, Output, Row};
use super::stored::Network;
use crate::Value;
use crate::platform::cpu::with_cpu;

/// A network, ready to be updated.
pub(in crate::training) struct Tables {
    blocks: usize,
    /// For each slot, where its blocks begin in `rows`. Those that have none point to zeros.
    starts: Vec<u32>,
    rows: Vec<Row>,
    outputs: Vec<Output>,
}

impl Tables {
    pub(in crate::training) fn new(network: &Network<'_>) -> Tables {
        let blocks = network.scales.len() / BLOCK;
        let mut starts = vec![0; 8 * network.present.len()];
        network.slots().zip(1..).for_each(|(slot, row)| starts[slot] = row * blocks as u32);
        let rows = [&vec![[0; BLOCK]; blocks], network.rows.as_chunks().0].concat();
        Tables { blocks, starts, rows, outputs: network.outputs() }
    }

    #[inline(always)]
    fn rows(&self, slot: u32) -> &[Row] {
        &self.rows[self.starts[slot as usize] as usize..][..self.blocks]
    }
}

/// The hidden units' sums. It starts with no input present.
#[derive(Clone, Default)]
pub(in crate::training) struct Accumulator(Vec<Lanes>);

impl Accumulator {
    /// The value in `phase`, once these slots have come and gone.
    #[inline(always)]
    pub(in crate::training) fn update(
        &mut self,
        tables: &Tables,
        added: &[u32],
        removed: &[u32],
        phase: usize,
    ) -> Value {
        with_cpu!(|kernel| self.update_by(kernel, tables, added, removed, phase))
    }

    #[inline(always)]
    pub(super) fn update_by(
        &mut self,
        kernel: impl Kernel,
        tables: &Tables,
        added: &[u32],
        removed: &[u32],
        phase: usize,
    ) -> Value {
        self.0.resize(tables.blocks, Lanes::default());
        // Most changes are pairs: a piece has moved, or a move is tried in place of another.
        for index in 0..added.len().max(removed.len()) {
            let rows =
                |slots: &[u32]| slots.get(index).map_or(&tables.rows[..tables.blocks], |&slot| tables.rows(slot));
            for ((lanes, come), gone) in self.0.iter_mut().zip(rows(added)).zip(rows(removed)) {
                *lanes = kernel.store(kernel.subtract(kernel.add(kernel.load(lanes), come), gone));
            }
        }
        let (output, mut total) = (&tables.outputs[phase], kernel.nothing());
        for (lanes, block) in self.0.iter().zip(&output.blocks) {
            total = kernel.weigh(total, kernel.load(lanes), block);
        }
        output.value(kernel.add_up(total))
    }
}
