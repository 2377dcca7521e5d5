//! The weights file. `docs/training.md` describes its bytes.

use std::borrow::Cow;

use super::error::{VERSION, WeightsError};
use super::error_model::ErrorModel;
use super::input_layout::{InputLayout, Model, anchors};
use super::network::{BLOCK, Network};
use super::patterns::PatternNetwork;
use super::reader::Reader;
use crate::printable;
use crate::search::evaluator::BestSearch;

const MAGIC: &[u8] = b"nply-weights\n";
/// By their numbers in a file.
const SEARCHES: [BestSearch; 3] = [BestSearch::AlphaBeta, BestSearch::Puct, BestSearch::Playouts];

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
    pub(super) game: String,
    /// The [`InputLayout::name`] of the inputs.
    pub(super) inputs: String,
    /// Empty if the file names none.
    pub(super) variant: String,
    pub(super) model: Model,
    pub(super) search: BestSearch,
    pub(super) slots: usize,
    /// The linear model's anchors, or a network's phases.
    pub(super) stages: usize,
    pub(super) progress: Progress,
    pub(super) errors: Option<ErrorModel>,
}

/// A weights file that is whole.
pub struct File {
    pub(super) header: Header,
    pub(super) bytes: Cow<'static, [u8]>,
    /// Where the body begins.
    start: usize,
}

impl Header {
    pub(super) fn new(
        game: &str,
        variant: &str,
        layout: &InputLayout,
        errors: Option<ErrorModel>,
        progress: Progress,
    ) -> Header {
        let InputLayout { model, slots, phases, .. } = *layout;
        let stages = if model == Model::Linear { anchors(phases) } else { phases };
        let (game, inputs, variant) = (game.into(), layout.name.clone(), variant.into());
        Header { game, inputs, variant, model, search: model.usual_search(), slots, stages, progress, errors }
    }

    fn write(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
        for name in [&self.game, &self.inputs, &self.variant, self.model.name()] {
            bytes.extend((name.len() as u32).to_le_bytes());
            bytes.extend(name.as_bytes());
        }
        let search = SEARCHES.iter().take_while(|&&search| search != self.search).count();
        bytes.extend([search, self.slots, self.stages].iter().flat_map(|&count| (count as u32).to_le_bytes()));
        bytes.extend(self.progress.games.to_le_bytes());
        bytes.extend(self.progress.fraction.to_le_bytes());
        bytes.push(self.errors.is_some().into());
        bytes.extend(
            self.errors.map(|model| model.0).unwrap_or_default().iter().flat_map(|number| number.to_le_bytes()),
        );
        bytes
    }

    /// The header, and the bytes after it.
    fn read(bytes: &[u8]) -> Result<(Header, Reader<'_>), WeightsError> {
        let is_cut_in_magic = !bytes.is_empty() && MAGIC.starts_with(bytes);
        let not_ours = if is_cut_in_magic { WeightsError::Truncated } else { WeightsError::NotWeights };
        let mut rest = Reader(bytes.strip_prefix(MAGIC).ok_or(not_ours)?);
        let version = rest.u32()?;
        if !(1..=VERSION).contains(&version) {
            return Err(WeightsError::Version(version));
        }
        let (game, inputs) = (rest.name()?, rest.name()?);
        let variant = if version > 1 { printable(&rest.name()?) } else { String::new() };
        let name = if version > 2 { rest.name()? } else { Model::Linear.name().to_owned() };
        let model = Model::named(&name).ok_or(WeightsError::Damaged)?;
        let search = SEARCHES[if version > 3 { rest.below(SEARCHES.len())? } else { 0 }];
        let (slots, stages) = (rest.u32()? as usize, rest.u32()? as usize);
        let progress = Progress { games: u64::from_le_bytes(rest.array()?), fraction: rest.f32()? };
        let [has_errors] = rest.array()?;
        let errors = ErrorModel([rest.f32()?, rest.f32()?, rest.f32()?, rest.f32()?, rest.f32()?]);
        if !errors.is_sane() || !(0.0..=1.0).contains(&progress.fraction) {
            return Err(WeightsError::Damaged);
        }
        let errors = (has_errors != 0).then_some(errors);
        Ok((Header { game, inputs, variant, model, search, slots, stages, progress, errors }, rest))
    }

    /// Fails unless the weights are for `game`, with these inputs.
    pub(super) fn ensure_fits(&self, game: &'static str, layout: &InputLayout) -> Result<(), WeightsError> {
        let wanted = Header::new(game, "", layout, None, self.progress);
        let describe = |it: &Header| format!("`{}` ({} by {} weights)", printable(&it.inputs), it.slots, it.stages);
        if self.game != game {
            Err(WeightsError::OtherGame { found: printable(&self.game), expected: game })
        } else if self.model != wanted.model {
            Err(WeightsError::OtherModel { found: self.model.name().to_owned() })
        } else if (&self.inputs, self.slots, self.stages) != (&wanted.inputs, wanted.slots, wanted.stages) {
            Err(WeightsError::OtherFeatures { found: describe(self), expected: describe(&wanted) })
        } else {
            Ok(())
        }
    }
}

/// The kind of model that the start of a weights file names.
pub fn model_of(bytes: &[u8]) -> Result<Model, WeightsError> {
    Ok(Header::read(bytes)?.0.model)
}

/// The search that the start of a weights file says plays best.
pub fn search_of(bytes: &[u8]) -> Result<BestSearch, WeightsError> {
    Ok(Header::read(bytes)?.0.search)
}

/// The weights file `bytes`, saying that `search` plays best.
pub fn with_search(bytes: &[u8], search: BestSearch) -> Result<Vec<u8>, WeightsError> {
    let (header, Reader(rest)) = Header::read(bytes)?;
    let (body, _checksum) = rest.split_last_chunk::<4>().ok_or(WeightsError::Truncated)?;
    Ok(File::write(Header { search, ..header }, body).bytes.into_owned())
}

/// How many games the start of a weights file says that they have learned from.
pub fn games_of(bytes: &[u8]) -> Result<u64, WeightsError> {
    Ok(Header::read(bytes)?.0.progress.games)
}

/// The length of the weights file that `bytes` begin with, if they do. Its checksum marks its end.
pub fn length_of(bytes: &[u8]) -> Option<usize> {
    /// The CRC-32 of any bytes that end in their own.
    const RESIDUE: u32 = 0x2144_df1c;
    let mut sum =
        bytes.starts_with(MAGIC).then(|| Header::read(bytes).ok()).flatten().map(|_| crc32fast::Hasher::new())?;
    let last = bytes.iter().position(|&byte| {
        sum.update(&[byte]);
        sum.clone().finalize() == RESIDUE
    });
    Some(last? + 1)
}

impl File {
    pub(super) fn write(header: Header, body: &[u8]) -> File {
        let head = header.write();
        let mut bytes = [&head, body, &[0; 4]].concat();
        let (content, checksum) = bytes.split_at_mut(head.len() + body.len());
        checksum.copy_from_slice(&crc32fast::hash(content).to_le_bytes());
        File { header, bytes: bytes.into(), start: head.len() }
    }

    pub(super) fn read(bytes: Cow<'static, [u8]>) -> Result<File, WeightsError> {
        let (header, mut rest) = Header::read(&bytes)?;
        let start = bytes.len() - rest.0.len();
        let is_sane = match header.model {
            Model::Linear => rest.take(header.slots.saturating_mul(header.stages).saturating_mul(2)).map(|_| true)?,
            Model::FeatureNetwork => Network::read(&mut rest, header.slots, header.stages)?.scales.len() == BLOCK,
            Model::BoardNetwork => Network::read(&mut rest, header.slots, header.stages).map(|_| true)?,
            Model::PatternNetwork => PatternNetwork::read(&mut rest, header.slots).map(|_| true)?,
        };
        let checksum = rest.u32()?;
        if !is_sane || !rest.0.is_empty() || checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
            return Err(WeightsError::Damaged);
        }
        Ok(File { header, bytes, start })
    }

    /// The weights themselves.
    pub fn body(&self) -> &[u8] {
        &self.bytes[self.start..self.bytes.len() - 4]
    }

    /// The same, if they are a network's.
    pub fn network(&self) -> Option<Network<'_>> {
        let Header { model, slots, stages, .. } = self.header;
        let is_network = matches!(model, Model::FeatureNetwork | Model::BoardNetwork);
        is_network.then(|| Network::read(&mut Reader(self.body()), slots, stages).ok())?
    }

    /// The same, if they are a pattern network's.
    pub fn patterns(&self) -> Option<PatternNetwork<'_>> {
        let Header { model, slots, .. } = self.header;
        (model == Model::PatternNetwork).then(|| PatternNetwork::read(&mut Reader(self.body()), slots).ok())?
    }
}
