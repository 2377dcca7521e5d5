//! ABDADA's marks on the positions that threads are in.

use std::sync::atomic::AtomicU64;

const MARKS: usize = 1 << 12;

/// The keys of the positions that threads are in.
pub(crate) struct BusyMarks {
    marks: Box<[AtomicU64]>,
}

impl BusyMarks {
    pub(crate) fn new() -> BusyMarks {
        BusyMarks { marks: (0..MARKS).map(|_| AtomicU64::new(0)).collect() }
    }

    pub(crate) fn mark(&self, key: u64) -> &AtomicU64 {
        &self.marks[key as usize % MARKS]
    }
}
