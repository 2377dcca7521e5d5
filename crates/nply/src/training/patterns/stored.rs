//! A pattern network as a file holds it.

use std::borrow::Cow;

use super::layout::PatternLayout;
use crate::training::error::WeightsError;
use crate::training::network::BLOCK;
use crate::training::reader::Reader;

/// Each cell has so many groups of pooling weights. In each, two channels side by side feed one pooled unit.
pub const GROUPS: usize = 4;
pub const POOLED: usize = GROUPS * BLOCK / 2;
/// Below zero, a unit of the head gives its sum shifted right by this: a leaky ReLU.
pub const LEAK_BITS: u32 = 4;

/// Numbers are fixed-point, with so many bits after the point: rows and activations, the head's units, and a query.
pub const ROW_BITS: u32 = 5;
pub(super) const UNIT_BITS: u32 = 7;
pub(super) const QUERY_BITS: u32 = 10;

/// A pattern network's weights.
#[derive(Clone, Debug)]
pub struct PatternNetwork<'a> {
    pub layout: PatternLayout,
    /// A signed byte for each channel of each row.
    pub rows: Cow<'a, [u8]>,
    pub layers: Layers<Layer>,
}

/// Something for each layer after the rows.
#[derive(Clone, Debug)]
pub struct Layers<T> {
    /// From the cells' activations to the pooled units.
    pub pooling: T,
    /// From those to 32 hidden units.
    pub hidden: T,
    /// From both kinds of unit to the value, in points.
    pub value: T,
    /// From the hidden units to what each role looks for in a cell's activations.
    pub queries: T,
    /// From the hidden units to what each cell is worth in each role, whatever it holds.
    pub spots: T,
}

/// One layer's weights, a block of inputs at a time, and a bias for each output.
#[derive(Clone, Debug)]
pub struct Layer {
    pub weights: Vec<i16>,
    pub biases: Vec<i32>,
}

/// How many numbers a layer has, and how many bits each has after the point.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub weights: usize,
    pub biases: usize,
    pub weight_bits: u32,
    pub bias_bits: u32,
}

impl<T> Layers<T> {
    /// In the order of the file.
    pub fn each(&self) -> [&T; 5] {
        [&self.pooling, &self.hidden, &self.value, &self.queries, &self.spots]
    }

    /// From one for each, in that order.
    pub fn from_array([pooling, hidden, value, queries, spots]: [T; 5]) -> Layers<T> {
        Layers { pooling, hidden, value, queries, spots }
    }
}

impl Layers<Shape> {
    pub(super) const POOLING_BITS: u32 = 12;
    pub(super) const WEIGHT_BITS: u32 = 10;

    pub fn of(layout: &PatternLayout) -> Layers<Shape> {
        let (cells, roles) = (layout.map.cells(), layout.map.roles);
        let dense = |inputs: usize, outputs: usize, weight_bits: u32| Shape {
            weights: inputs * outputs,
            biases: outputs,
            weight_bits,
            bias_bits: weight_bits + UNIT_BITS,
        };
        let (weight_bits, bias_bits) = (Self::POOLING_BITS, Self::POOLING_BITS + ROW_BITS);
        Layers {
            pooling: Shape { weights: cells * GROUPS * BLOCK, biases: POOLED, weight_bits, bias_bits },
            hidden: dense(POOLED, BLOCK, Self::WEIGHT_BITS),
            value: dense(POOLED + BLOCK, 1, Self::WEIGHT_BITS),
            queries: dense(BLOCK, roles * BLOCK, Self::WEIGHT_BITS),
            // So that it can be added to a query times the activations.
            spots: dense(BLOCK, roles * cells, QUERY_BITS + ROW_BITS - UNIT_BITS),
        }
    }
}

impl<'a> PatternNetwork<'a> {
    pub(in crate::training) fn read(rest: &mut Reader<'a>, slots: usize) -> Result<Self, WeightsError> {
        let layout = PatternLayout::read(rest, slots)?;
        let rows = rest.take(layout.rows().saturating_mul(BLOCK))?.into();
        let mut layer = |shape: &Shape| {
            let weights = rest.numbers(shape.weights, i16::from_le_bytes)?;
            Ok(Layer { weights, biases: rest.numbers(shape.biases, i32::from_le_bytes)? })
        };
        let [pooling, hidden, value, queries, spots] = Layers::of(&layout).each().map(&mut layer);
        Ok(PatternNetwork { layout, rows, layers: Layers::from_array([pooling?, hidden?, value?, queries?, spots?]) })
    }

    /// The body of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.layout.write(&mut bytes);
        bytes.extend_from_slice(&self.rows);
        for Layer { weights, biases } in self.layers.each() {
            bytes.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
            bytes.extend(biases.iter().flat_map(|bias| bias.to_le_bytes()));
        }
        bytes
    }
}
