//! A tree's counts, ply by ply, and the limits on exporting it.

mod findings;
mod ply_data;

pub use findings::{Columns, Report, Row};
pub use ply_data::{PlyData, TreeData};

/// The most nodes below the root of an export. A page of that many is over 100 MB.
pub const MAX_EXPORTED_NODES: u64 = 1_000_000;
/// The most in a picture.
pub const MAX_DRAWN_NODES: u64 = 5000;
/// About as many as can be read at the width of a page.
pub const LEGIBLE_NODES: u64 = 150;
