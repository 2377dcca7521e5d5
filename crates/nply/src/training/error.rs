//! Why a weights file is refused.

/// The newest format: 2 added a variant, 3 the networks, and 4 the pattern network and the best search.
pub(super) const VERSION: u32 = 4;

/// Why a weights file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// It is some other kind of file.
    #[error("this is not an nply weights file")]
    NotWeights,
    /// Its format is one that this release does not know.
    #[error("the weights have format version {0}, and this program reads up to version {VERSION}")]
    Version(u32),
    /// It ends too soon.
    #[error("the weights file is truncated")]
    Truncated,
    /// Its contents do not match its checksum.
    #[error("the weights file is damaged: its checksum does not match")]
    Damaged,
    /// It was trained for another game.
    #[error("the weights are for the game `{found}`, not `{expected}`")]
    #[non_exhaustive]
    OtherGame {
        /// The game that the file names.
        found: String,
        /// The game that it was loaded for.
        expected: &'static str,
    },
    /// It was trained for other features of this game.
    #[error("the weights are for the feature set {found}, not {expected}")]
    #[non_exhaustive]
    OtherFeatures {
        /// The feature set of the file, and its size.
        found: String,
        /// The feature set of the game, and its size.
        expected: String,
    },
    /// It was trained for another variant of this game.
    #[error("the weights are for the variant {found}, not for {expected}")]
    #[non_exhaustive]
    OtherVariant {
        /// The variant that the file names.
        found: String,
        /// The variant that it was to be used in.
        expected: String,
    },
    /// It holds a kind of model whose inputs the game does not supply.
    #[error("the weights are for the model `{found}`, which cannot be used here")]
    #[non_exhaustive]
    OtherModel {
        /// The kind of model that the file names.
        found: String,
    },
}
