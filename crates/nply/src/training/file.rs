//! The weights file. `docs/training.md` describes its bytes.

use super::error_model::ErrorModel;
use super::{Features, Layout};
use crate::printable;

const MAGIC: &[u8] = b"nply-weights\n";
/// The newest format. It adds a variant, so weights that have none are still written in version 1.
const VERSION: u32 = 2;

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
}

/// How far training has come, so that it can go on from there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The games played so far.
    pub games: u64,
    /// How much of the last run was done, from 0 to 1.
    pub fraction: f32,
}

/// What precedes the weights.
pub(super) struct Header {
    /// Empty if the file names none.
    pub(super) variant: String,
    pub(super) progress: Progress,
    pub(super) errors: Option<ErrorModel>,
    /// In bytes.
    pub(super) length: usize,
}

pub(super) fn write<G: Features>(
    layout: &Layout<G>,
    variant: &str,
    errors: Option<ErrorModel>,
    progress: Progress,
    weight: impl Fn(usize, usize) -> i16,
) -> (Vec<u8>, Header) {
    let version = if variant.is_empty() { 1 } else { VERSION };
    let mut bytes = [MAGIC, &version.to_le_bytes()].concat();
    for name in [G::NAME, G::FEATURE_SET].into_iter().chain((version > 1).then_some(variant)) {
        bytes.extend((name.len() as u32).to_le_bytes());
        bytes.extend(name.as_bytes());
    }
    bytes.extend([layout.slots(), Layout::<G>::ANCHORS].iter().flat_map(|&count| (count as u32).to_le_bytes()));
    bytes.extend(progress.games.to_le_bytes());
    bytes.extend(progress.fraction.to_le_bytes());
    bytes.push(errors.is_some().into());
    bytes.extend(errors.map(|model| model.0).unwrap_or_default().iter().flat_map(|number| number.to_le_bytes()));
    let length = bytes.len();
    bytes.reserve_exact(2 * Layout::<G>::ANCHORS * layout.slots() + 4);
    for anchor in 0..Layout::<G>::ANCHORS {
        bytes.extend((0..layout.slots()).flat_map(|slot| weight(slot, anchor).to_le_bytes()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    (bytes, Header { variant: variant.to_owned(), progress, errors, length })
}

pub(super) fn read<G: Features>(bytes: &[u8], layout: &Layout<G>) -> Result<Header, WeightsError> {
    let is_cut_in_magic = !bytes.is_empty() && MAGIC.starts_with(bytes);
    let not_ours = if is_cut_in_magic { WeightsError::Truncated } else { WeightsError::NotWeights };
    let mut rest = Reader(bytes.strip_prefix(MAGIC).ok_or(not_ours)?);
    let version = rest.u32()?;
    if !(1..=VERSION).contains(&version) {
        return Err(WeightsError::Version(version));
    }
    let (game, feature_set) = (rest.name()?, rest.name()?);
    let variant = if version > 1 { printable(&rest.name()?) } else { String::new() };
    let size = (rest.u32()? as usize, rest.u32()? as usize);
    let progress = Progress { games: u64::from_le_bytes(rest.array()?), fraction: rest.f32()? };
    let [has_errors] = rest.array()?;
    let model = ErrorModel([rest.f32()?, rest.f32()?, rest.f32()?, rest.f32()?, rest.f32()?]);
    let length = bytes.len() - rest.0.len();
    rest.take(size.0.saturating_mul(size.1).saturating_mul(2))?;
    let checksum = rest.u32()?;

    let is_sane = rest.0.is_empty() && model.is_sane() && (0.0..=1.0).contains(&progress.fraction);
    if !is_sane || checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
        return Err(WeightsError::Damaged);
    }
    if game != G::NAME {
        return Err(WeightsError::OtherGame { found: printable(&game), expected: G::NAME });
    }
    let expected_size = (layout.slots(), Layout::<G>::ANCHORS);
    if feature_set != G::FEATURE_SET || size != expected_size {
        let describe = |name: &str, (slots, anchors)| format!("`{}` ({slots} by {anchors} weights)", printable(name));
        let (found, expected) = (describe(&feature_set, size), describe(G::FEATURE_SET, expected_size));
        return Err(WeightsError::OtherFeatures { found, expected });
    }
    Ok(Header { variant, progress, errors: (has_errors != 0).then_some(model), length })
}

/// The bytes not yet read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], WeightsError> {
        self.0.split_off(..count).ok_or(WeightsError::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], WeightsError> {
        self.take(N)?.try_into().map_err(|_| WeightsError::Truncated)
    }

    fn u32(&mut self) -> Result<u32, WeightsError> {
        self.array().map(u32::from_le_bytes)
    }

    fn f32(&mut self) -> Result<f32, WeightsError> {
        self.array().map(f32::from_le_bytes)
    }

    fn name(&mut self) -> Result<String, WeightsError> {
        let length = self.u32()? as usize;
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }
}
