//! Where the nodes of a picture of a tree go.

use super::listing::Entry;

/// How far to the right of its parent a stacked node lies.
const INDENT: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seat {
    /// Of the node's middle.
    pub(super) x: f64,
    pub(super) row: usize,
    /// Whether it lies below its siblings, and not beside them.
    pub(super) is_stacked: bool,
}

/// A seat for each entry, `pitch` apart, and the width of them all. Where a row of all the leaves
/// would be wider than `room`, each family of leaves is stacked in a column below its parent.
pub(super) fn place(entries: &[Entry], pitch: f64, room: f64) -> (Vec<Seat>, f64) {
    let is_crowded = entries.iter().filter(|entry| entry.children == 0).count() as f64 * pitch > room;
    let mut stacks: Vec<bool> = entries.iter().map(|entry| is_crowded && entry.children > 0).collect();
    for parent in entries.iter().filter(|entry| entry.children > 0).filter_map(|entry| entry.parent) {
        stacks[parent] = false;
    }
    // The root's own moves alone make several columns.
    let root_columns = ((room / (pitch + INDENT)) as usize).max(1);
    let (mut seats, mut width) = (vec![Seat::default(); entries.len()], 0.0_f64);
    for entry in entries {
        let (id, row) = (entry.id, entry.ply as usize);
        seats[id] = match entry.parent.filter(|&parent| stacks[parent]) {
            Some(0) => {
                let height = entries[0].children.div_ceil(root_columns);
                let right = (1 + (id - 1) / height) as f64 * (pitch + INDENT);
                width = right;
                Seat { x: right - pitch / 2.0, row: 1 + (id - 1) % height, is_stacked: true }
            }
            Some(parent) => Seat { x: seats[parent].x + INDENT, row: row + id - parent - 1, is_stacked: true },
            None => {
                let x = width + pitch / 2.0;
                width += if stacks[id] {
                    pitch + INDENT
                } else if entry.children == 0 {
                    pitch
                } else {
                    0.0
                };
                Seat { x, row, is_stacked: false }
            }
        };
    }
    // A parent lies midway between its first child and its last.
    let mut spans: Vec<Option<(f64, f64)>> = vec![None; entries.len()];
    for entry in entries.iter().rev() {
        if let Some((left, right)) = spans[entry.id].filter(|_| !stacks[entry.id] || entry.id == 0) {
            seats[entry.id].x = (left + right) / 2.0;
        }
        if let Some(parent) = entry.parent {
            let x = seats[entry.id].x;
            spans[parent] = Some((x, spans[parent].map_or(x, |(_, right)| right)));
        }
    }
    (seats, width)
}
