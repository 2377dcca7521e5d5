//! The pattern network while it is learned. `nply::training::patterns` describes it, and plays with it.

mod geometry;
mod layer;
mod parts;
mod pass;
pub(crate) mod pilot;
mod rows;
mod survey;
#[cfg(test)]
mod tests;
mod windows;

use nply::Picture;
use nply::cpu::{compiled_for, with_cpu};
use nply::training::BLOCK;
use nply::training::patterns::{GROUPS, Layers, PatternLayout, PatternNetwork, RowIndex};
use rand::RngExt;

use self::geometry::Geometry;
use self::layer::Layer;
use self::parts::Parts;
use self::pass::Pass;
use self::rows::Rows;
use crate::model::{Batch, Example, Target, Trainable};
use crate::network::Adam;
use crate::random::{Random, random_for};

/// How many examples make a step.
const BATCH: usize = 125;
/// The size of each layer's first weights.
const START: [f32; 5] = [0.3, 0.2, 0.05, 0.05, 0.0];
/// The size of the steps: of the rows; of the pooling weights, all together and cell by cell; of the cells' scores; and
/// of the other layers.
const ROW_RATE: f32 = 0.007;
const COMMON_RATE: f32 = 0.004;
const CELL_RATE: f32 = 0.0004;
const SPOT_RATE: f32 = 0.001;
const HEAD_RATE: f32 = 0.002;
/// A step takes this share of its rate off every weight.
const WEIGHT_DECAY: f32 = 0.02;
/// How much the value's error counts beside the policy's.
const VALUE_WEIGHT: f32 = 3.0;

pub(crate) struct Patterns {
    layout: PatternLayout,
    index: RowIndex,
    /// For each symmetry, where it takes each cell.
    images: Vec<Vec<usize>>,
    target: Target,
    rows: Rows,
    layers: Layers<Layer>,
    /// All cells' pooling weights also take one step together, by the sum of their gradients.
    common: Adam,
    pass: Pass,
    random: Random,
}

impl Patterns {
    /// The `stored` network, or one that has learned nothing yet, for a game with this `picture`.
    pub(crate) fn new(
        layout: PatternLayout,
        stored: Option<&PatternNetwork<'_>>,
        picture: &Picture,
        target: Target,
    ) -> Self {
        let (geometry, index) = (Geometry::new(&layout.map, size(picture)), RowIndex::new(&layout));
        let (cells, mut random) = (layout.map.cells(), random_for(0, 0));
        let rows = Rows::new(Parts::new(&layout, &geometry), layout.rows(), stored.map(|it| &*it.rows), &mut random);
        let mut uniform = |size: f32| size * random.random_range(-1.0..1.0);
        // All cells begin with the same pooling weights, so that nothing depends on where it is until it has to.
        let common: Vec<f32> = (0..GROUPS * BLOCK).map(|_| uniform(START[0] * pooling_scale(cells))).collect();
        let shapes = Layers::of(&layout);
        let mut layers = Layers::from_array(std::array::from_fn(|layer| {
            let start = |weight: usize| if layer == 0 { common[weight % common.len()] } else { uniform(START[layer]) };
            Layer::new(*shapes.each()[layer], stored.map(|it| it.layers.each()[layer]), start)
        }));
        if stored.is_some() {
            layers.value.numbers.iter_mut().for_each(|number| *number /= target.unit());
        }
        let (images, pass, mut common) = (geometry.images(cells), Pass::new(cells, index.width), Adam::default());
        common.resize(GROUPS * BLOCK);
        Patterns { layout, index, images, target, rows, layers, common, pass, random }
    }

    /// The bytes of its weights, and of their file.
    pub(crate) fn size(layout: &PatternLayout) -> (usize, usize) {
        let weights: usize = Layers::of(layout).each().iter().map(|shape| shape.weights).sum();
        // A row has a copy in the evaluator, and one if the run is resumed. The parts and a batch take far less.
        (layout.rows() * (2 * BLOCK + 4) + 18 * weights + (8 << 20), layout.rows() * BLOCK + 2 * weights)
    }

    /// The output for `example`, as one of its `image`s shows it.
    #[inline(always)]
    fn forward(&mut self, example: Example<'_>, image: usize) -> f32 {
        let (map, image, pass) = (&self.layout.map, &self.images[image], &mut self.pass);
        pass.picks.copy_from_slice(&self.index.empty[example.phase]);
        for (cell, state) in example.slots.iter().filter_map(|&slot| self.index.meaning(slot)) {
            self.index.change(&mut pass.picks, image[cell], state);
        }
        let cell_of = &map.cells_of_places[example.phase];
        let cell = |place: u16| cell_of.get(usize::from(place)).map_or(map.cells(), |&cell| image[usize::from(cell)]);
        pass.moves.clear();
        pass.moves.extend(example.moves.iter().map(|&[to, from, last]| [cell(to), cell(from), cell(last)]));
        if map.sees_legal {
            let mut flags = vec![0; map.cells() + 1];
            for &[to, from, _] in &pass.moves {
                flags[to] |= 1;
                flags[from] |= 2;
            }
            pass.picks.iter_mut().step_by(self.index.width).zip(flags).for_each(|(own, flags)| *own += flags);
        }
        self.rows.fetch(&mut pass.picks);
        pass.forward(&self.rows, &self.layers)
    }

    #[inline(always)]
    fn learn_from(&mut self, example: Example<'_>) {
        let image = self.random.random_range(0..self.images.len());
        let output = self.forward(example, image);
        self.pass.blame_value(&mut self.layers, VALUE_WEIGHT * self.target.gradient(example.label, output));
        if let Some(policy) = example.policy {
            self.pass.blame_policy(&mut self.layers, self.layout.map.roles, policy);
        }
        self.pass.backward(&mut self.rows, &mut self.layers);
    }

    /// Ends a batch, with steps of this share of their full size.
    #[inline(always)]
    fn step(&mut self, share: f32) {
        let kept = |rate: f32| 1.0 - WEIGHT_DECAY * rate * share;
        let (Layers { pooling, hidden, value, queries, spots }, cells) = (&mut self.layers, self.layout.map.cells());
        let (scale, mut common) = (pooling_scale(cells) * share, [0.0; GROUPS * BLOCK]);
        for gradient in &pooling.adam.gradient.as_chunks::<{ GROUPS * BLOCK }>().0[..cells] {
            self.common.gradient.iter_mut().zip(gradient).for_each(|(sum, gradient)| *sum += gradient);
        }
        self.common.step(&mut common, COMMON_RATE * scale);
        pooling.numbers.as_chunks_mut().0[..cells].iter_mut().for_each(|weights| add_scaled(weights, 1.0, &common));
        pooling.step(CELL_RATE * scale, kept(CELL_RATE));
        spots.step(SPOT_RATE * share, kept(SPOT_RATE));
        for layer in [hidden, value, queries] {
            layer.step(HEAD_RATE * share, kept(HEAD_RATE));
        }
        self.rows.step(ROW_RATE * share, kept(ROW_RATE));
    }
}

impl Trainable for Patterns {
    fn learn(&mut self, examples: &Batch, left: f32) {
        with_cpu!(|cpu| compiled_for!(cpu, || {
            for (count, example) in (1..).zip(examples.iter()) {
                self.learn_from(example);
                if count % BATCH == 0 || count == examples.len() {
                    // The steps shrink once a third of the run is done.
                    self.step((1.5 * left).clamp(0.01, 1.0));
                }
            }
        }));
    }

    fn squared_error(&mut self, examples: &Batch) -> f64 {
        let mut squares = 0.0;
        with_cpu!(|cpu| compiled_for!(cpu, || {
            for example in examples.iter() {
                let output = self.forward(example, 0);
                squares += f64::from(example.label - self.target.points(output)).powi(2);
            }
        }));
        self.rows.forget();
        squares
    }

    fn has_fixed_spots(&self) -> bool {
        self.layout.map.has_fixed_spots
    }

    fn body(&self) -> Vec<u8> {
        let mut layers = Layers::from_array(self.layers.each().map(|layer| layer.to_stored(1.0)));
        layers.value = self.layers.value.to_stored(self.target.unit());
        let rows = with_cpu!(|cpu| compiled_for!(cpu, || self.rows.to_bytes())).into();
        PatternNetwork { layout: self.layout.clone(), rows, layers }.to_bytes()
    }
}

/// The usual size of a pooling weight, at which the sum over so many `cells` is neither small nor large.
fn pooling_scale(cells: usize) -> f32 {
    2.0 / (cells.max(4) as f32).sqrt()
}

/// Its columns and rows.
fn size(picture: &Picture) -> (usize, usize) {
    (picture.rows.first().map_or(0, Vec::len), picture.rows.len())
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, numbers: &[f32; N]) {
    // Working on a copy tells the compiler that the two do not overlap.
    let mut result = *sums;
    for index in 0..N {
        result[index] += factor * numbers[index];
    }
    *sums = result;
}
