//! A network as a file holds it.

use std::borrow::Cow;

use super::kernel::{BLOCK, Block, Lanes, Output};
use crate::training::error::WeightsError;
use crate::training::reader::Reader;

/// The most hidden units that a file may have.
const MOST_UNITS: usize = 4096;

/// A network's weights.
#[derive(Clone, Debug)]
pub struct Network<'a> {
    /// For each unit, what 1 in its sum stood for in training. Only further training needs it.
    pub scales: Vec<f32>,
    /// A bit for each slot that has a row. Training never saw the others.
    pub present: Cow<'a, [u8]>,
    /// Those rows in order, with a signed byte for each unit.
    pub rows: Cow<'a, [u8]>,
    /// The output is in hundredths of a point once it is shifted right by so many bits.
    pub shift: u8,
    /// One for each phase.
    pub heads: Vec<Head>,
}

/// The output is `bias`, and for each unit `slope * max(sum, knee) + skip * sum`: a ReLU with a skip connection.
#[derive(Clone, Debug)]
pub struct Head {
    /// For each unit, the sum at which it turns on.
    pub knees: Vec<i16>,
    /// For each unit, its weight from there on.
    pub slopes: Vec<i16>,
    /// For each unit, its weight everywhere.
    pub skips: Vec<i16>,
    /// The constant term.
    pub bias: i32,
}

impl<'a> Network<'a> {
    pub(in crate::training) fn read(rest: &mut Reader<'a>, slots: usize, phases: usize) -> Result<Self, WeightsError> {
        let (units, [shift]) = (rest.u32()? as usize, rest.array()?);
        if !(1..=MOST_UNITS).contains(&units) || !units.is_multiple_of(BLOCK) || shift >= 32 {
            return Err(WeightsError::Damaged);
        }
        let scales = rest.numbers(units, f32::from_le_bytes)?;
        if !scales.iter().all(|scale| (1e-9..1e9).contains(scale)) {
            return Err(WeightsError::Damaged);
        }
        let mut heads = Vec::new();
        for _ in 0..phases {
            let mut list = || rest.numbers(units, i16::from_le_bytes);
            heads.push(Head {
                knees: list()?,
                slopes: list()?,
                skips: list()?,
                bias: i32::from_le_bytes(rest.array()?),
            });
        }
        let present = rest.take(slots.div_ceil(8))?;
        if present.last().is_some_and(|&last| u32::from(last) >> (1 + (slots - 1) % 8) != 0) {
            return Err(WeightsError::Damaged);
        }
        let count: usize = present.iter().map(|bits| bits.count_ones() as usize).sum();
        Ok(Network {
            scales,
            present: present.into(),
            rows: rest.take(count.saturating_mul(units))?.into(),
            shift,
            heads,
        })
    }

    /// The body of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&(self.scales.len() as u32).to_le_bytes()[..], &[self.shift]].concat();
        bytes.extend(self.scales.iter().flat_map(|scale| scale.to_le_bytes()));
        for Head { knees, slopes, skips, bias } in &self.heads {
            bytes.extend([knees, slopes, skips].into_iter().flatten().flat_map(|weight| weight.to_le_bytes()));
            bytes.extend(bias.to_le_bytes());
        }
        [&bytes, &*self.present, &*self.rows].concat()
    }

    /// The slots that have a row, in order.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (0..8 * self.present.len()).filter(|slot| self.present[slot / 8] >> (slot % 8) & 1 == 1)
    }

    /// The heads, in the form that a kernel reads.
    pub(super) fn outputs(&self) -> Vec<Output> {
        let output = |head: &Head| {
            let lanes = |list: &[i16], first: usize| Lanes(std::array::from_fn(|lane| list[first + lane]));
            let block = |at| Block {
                knees: lanes(&head.knees, at),
                slopes: lanes(&head.slopes, at),
                skips: lanes(&head.skips, at),
            };
            Output {
                blocks: (0..self.scales.len()).step_by(BLOCK).map(block).collect(),
                bias: head.bias,
                shift: self.shift,
            }
        };
        self.heads.iter().map(output).collect()
    }
}
