//! What a count finds at each ply.

/// The nodes at one ply of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// How many plies below the root they are, from 1.
    pub ply: u32,
    /// How many there are: one for each sequence of moves.
    pub nodes: u64,
    /// The nodes at this ply and above it, without the root.
    pub total: u64,
    /// The games that end here, if [outcomes](super::Survey::outcomes) were asked for.
    pub outcomes: Option<Outcomes>,
}

/// The games that end at one ply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcomes {
    /// Those won by [`Side::First`](crate::Side::First).
    pub first_wins: u64,
    /// Those won by [`Side::Second`](crate::Side::Second).
    pub second_wins: u64,
    /// Those drawn.
    pub draws: u64,
}
