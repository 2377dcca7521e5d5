//! The rows while they are learned. Each is put together once for a batch, and its gradient then goes to its parts.

use nply::maths::ROUNDER;
use nply::training::BLOCK;
use nply::training::patterns::ROW_BITS;
use rand::RngExt;

use super::add_scaled;
use super::parts::Parts;
use crate::random::Random;

pub(super) type Row = [f32; BLOCK];

/// The size of the first weights of a part.
const START: f32 = 0.05;
/// RMSprop: the share of a new gradient in the running mean of a parameter's squares.
const SQUARE_SHARE: f32 = 0.02;
/// Keeps a gradient that is all but zero from taking a full step.
const SQUARE_FLOOR: f32 = 1e-5;
const ABSENT: u32 = u32::MAX;

pub(super) struct Rows {
    parts: Parts,
    /// How many there are.
    count: usize,
    /// What an earlier run left in each, if there was one. The parameters add to that.
    stored: Vec<[u8; BLOCK]>,
    parameters: Vec<Row>,
    squares: Vec<f32>,
    /// The rows that this batch has used, and their sums and gradients.
    used: Used,
    pub(super) sums: Vec<Row>,
    pub(super) gradients: Vec<Row>,
    /// Their parameters in a row, and where each one's end.
    listed: Vec<u32>,
    ends: Vec<usize>,
    /// The parameters that this batch has used, and their gradients.
    touched: Used,
    parameter_gradients: Vec<Row>,
}

/// Some of many numbers, each with its place in the order that they came in.
struct Used {
    places: Vec<u32>,
    list: Vec<u32>,
}

impl Used {
    fn among(count: usize) -> Used {
        Used { places: vec![ABSENT; count], list: Vec::new() }
    }

    /// The place of `number`, and whether it is new.
    #[inline(always)]
    fn place(&mut self, number: u32) -> (usize, bool) {
        let place = &mut self.places[number as usize];
        let is_new = *place == ABSENT;
        if is_new {
            *place = self.list.len() as u32;
            self.list.push(number);
        }
        (*place as usize, is_new)
    }

    fn clear(&mut self) {
        self.list.drain(..).for_each(|number| self.places[number as usize] = ABSENT);
    }
}

impl Rows {
    /// So many `rows`, which are the `stored` ones or else small and random.
    pub(super) fn new(parts: Parts, rows: usize, stored: Option<&[u8]>, random: &mut Random) -> Rows {
        let size = if stored.is_some() { 0.0 } else { START };
        let mut parameters = vec![[0.0; BLOCK]; parts.count];
        parameters[1..].as_flattened_mut().fill_with(|| size * random.random_range(-1.0..1.0));
        Rows {
            count: rows,
            stored: stored.unwrap_or_default().as_chunks().0.to_vec(),
            listed: Vec::new(),
            ends: Vec::new(),
            squares: vec![0.0; parts.count],
            used: Used::among(rows),
            touched: Used::among(parts.count),
            parts,
            parameters,
            sums: Vec::new(),
            gradients: Vec::new(),
            parameter_gradients: Vec::new(),
        }
    }

    /// Puts in the place of each of `picks` its place among the [`sums`](Rows::sums).
    #[inline(always)]
    pub(super) fn fetch(&mut self, picks: &mut [u32]) {
        for pick in picks {
            let row = (*pick).min(self.count as u32 - 1);
            let (place, is_new) = self.used.place(row);
            if is_new {
                let first = self.listed.len();
                self.parts.list(row, &mut self.listed);
                self.ends.push(self.listed.len());
                let mut sum = self.steps(row, &self.listed[first..]);
                sum.iter_mut().for_each(|weight| *weight /= (1 << ROW_BITS) as f32);
                self.sums.push(sum);
                self.gradients.push([0.0; BLOCK]);
            }
            *pick = place as u32;
        }
    }

    /// A row in the whole steps that a file has, so that training sees what play will.
    #[inline(always)]
    fn steps(&self, row: u32, parts: &[u32]) -> Row {
        let mut sum = [0.0; BLOCK];
        if let Some(stored) = self.stored.get(row as usize) {
            sum.iter_mut().zip(stored).for_each(|(steps, &byte)| *steps = f32::from(byte as i8));
        }
        for &part in parts {
            add_scaled(&mut sum, (1 << ROW_BITS) as f32, &self.parameters[part as usize]);
        }
        sum.iter_mut().for_each(|steps| *steps = (steps.clamp(-127.0, 127.0) + ROUNDER) - ROUNDER);
        sum
    }

    /// Ends the batch, moving each parameter that it has used by about `rate`, and then keeping a share of it.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32, kept: f32) {
        let mut first = 0;
        for (&end, gradient) in self.ends.iter().zip(&self.gradients) {
            for &part in &self.listed[std::mem::replace(&mut first, end)..end] {
                match self.touched.place(part) {
                    (_, true) => self.parameter_gradients.push(*gradient),
                    (place, false) => add_scaled(&mut self.parameter_gradients[place], 1.0, gradient),
                }
            }
        }
        for (&part, gradient) in self.touched.list.iter().zip(&self.parameter_gradients) {
            let (square, parameter) = (&mut self.squares[part as usize], &mut self.parameters[part as usize]);
            *square += (crate::network::dot(gradient, gradient) / BLOCK as f32 + SQUARE_FLOOR - *square) * SQUARE_SHARE;
            let rate = rate / square.sqrt();
            parameter.iter_mut().for_each(|weight| *weight *= kept);
            add_scaled(parameter, rate, gradient);
        }
        self.parameters[0] = [0.0; BLOCK];
        self.touched.clear();
        self.parameter_gradients.clear();
        self.forget();
    }

    /// Ends the batch with no step.
    pub(super) fn forget(&mut self) {
        self.used.clear();
        self.listed.clear();
        self.ends.clear();
        self.sums.clear();
        self.gradients.clear();
    }

    /// As a file holds them.
    #[inline(always)]
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, mut parts) = (vec![0; BLOCK * self.count], Vec::new());
        for (row, bytes) in (0..).zip(bytes.as_chunks_mut::<BLOCK>().0) {
            parts.clear();
            self.parts.list(row, &mut parts);
            bytes
                .iter_mut()
                .zip(self.steps(row, &parts))
                .for_each(|(byte, steps)| *byte = (steps + ROUNDER).to_bits() as u8);
        }
        bytes
    }
}
