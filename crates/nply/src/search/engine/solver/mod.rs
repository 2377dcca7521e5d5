//! Proving a value by searching to the end of the game.

mod endings;
pub(super) mod learned_order;
pub(super) mod mtdf;
pub(super) mod near_end;
pub(super) mod refutation;
