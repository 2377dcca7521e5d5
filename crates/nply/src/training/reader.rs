//! Reading the fields of a weights file.

use super::error::WeightsError;

/// The bytes not yet read.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], WeightsError> {
        self.0.split_off(..count).ok_or(WeightsError::Truncated)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], WeightsError> {
        self.take(N)?.try_into().map_err(|_| WeightsError::Truncated)
    }

    /// `count` numbers of `N` bytes each.
    pub(super) fn numbers<const N: usize, T>(
        &mut self,
        count: usize,
        read: fn([u8; N]) -> T,
    ) -> Result<Vec<T>, WeightsError> {
        Ok(self.take(count.saturating_mul(N))?.as_chunks().0.iter().copied().map(read).collect())
    }

    pub(super) fn u32(&mut self) -> Result<u32, WeightsError> {
        self.array().map(u32::from_le_bytes)
    }

    /// A `u32` that a whole file has below `limit`.
    pub(super) fn below(&mut self, limit: usize) -> Result<usize, WeightsError> {
        Some(self.u32()? as usize).filter(|&number| number < limit).ok_or(WeightsError::Damaged)
    }

    pub(super) fn f32(&mut self) -> Result<f32, WeightsError> {
        self.array().map(f32::from_le_bytes)
    }

    pub(super) fn name(&mut self) -> Result<String, WeightsError> {
        let length = self.u32()? as usize;
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }
}
