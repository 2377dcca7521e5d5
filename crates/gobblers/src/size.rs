//! The three sizes of piece.

/// The size of a piece. A piece can cover any smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Size {
    /// Written `S`.
    Small,
    /// Written `M`.
    Medium,
    /// Written `L`.
    Large,
}

impl Size {
    /// The three sizes, the smallest first.
    pub const ALL: [Size; 3] = [Size::Small, Size::Medium, Size::Large];

    pub(crate) const fn letter(self) -> char {
        ['S', 'M', 'L'][self as usize]
    }

    /// The size that `letter` stands for, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Size> {
        Size::ALL.into_iter().find(|size| size.letter().eq_ignore_ascii_case(&letter))
    }
}
