//! Many threads on one tree.

pub(super) mod abdada;
pub(super) mod busy_marks;
pub(super) mod polling;
pub(super) mod workers;
