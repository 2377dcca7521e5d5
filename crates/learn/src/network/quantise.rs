//! Quantisation: from the real numbers that are learned to the integers that play, and back.

use nply::training::{Head as WholeHead, Network};

use super::head::{Head, parts};
use super::rows::Rows;
use crate::step::Step;

/// The largest slope or skip. It leaves the output room for the sums of a few hundred units.
const LARGEST: f32 = 2047.0;

/// The network whose output, in hundredths, is `hundredths` times that of `heads`.
pub(super) fn quantise(rows: &Rows, heads: &[Head], hundredths: f32) -> Network<'static> {
    let mut scales = vec![1e-3f32; rows.units];
    for row in rows.iter().flatten() {
        scales.iter_mut().zip(row).for_each(|(scale, weight)| *scale = scale.max(weight.abs()));
    }
    scales.iter_mut().for_each(|scale| *scale = scale.min(1e6) / 127.0);

    let mut present = vec![0; rows.iter().count().div_ceil(8)];
    let mut bytes = Vec::with_capacity(rows.iter().flatten().count() * rows.units);
    for (slot, row) in rows.iter().enumerate().filter_map(|(slot, row)| Some((slot, row?))) {
        present[slot / 8] |= 1 << (slot % 8);
        bytes.extend(row.iter().zip(&scales).map(|(weight, scale)| nearest(weight / scale) as u8));
    }

    let weights =
        heads.iter().flat_map(|head| head.weights[rows.units..3 * rows.units].iter().zip(scales.iter().cycle()));
    let largest = weights.map(|(weight, scale)| (weight * scale * hundredths).abs()).fold(0.0, f32::max);
    let shift = (0..=14).rev().find(|shift| largest * (1 << shift) as f32 <= LARGEST).unwrap_or(0);
    let heads = heads.iter().map(|head| quantise_head(head.weights.clone(), &scales, hundredths * (1 << shift) as f32));
    Network { heads: heads.collect(), scales, present: present.into(), rows: bytes.into(), shift }
}

fn quantise_head(mut weights: Vec<f32>, scales: &[f32], factor: f32) -> WholeHead {
    let ([biases, slopes, skips], constant) = parts(&mut weights);
    let whole =
        |list: &[f32]| list.iter().zip(scales).map(|(weight, scale)| nearest(weight * scale * factor)).collect();
    let knees: Vec<i16> = biases.iter().zip(scales).map(|(bias, scale)| nearest(-bias / scale)).collect();
    let (slopes, skips) = (whole(slopes), whole(skips));
    let mut head = WholeHead { knees, slopes, skips, bias: 0 };
    head.bias = ((*constant * factor) as i32).wrapping_sub(at_the_knees(&head));
    head
}

/// What the units add that are not on, since they count as their knees and not as zeros.
fn at_the_knees(head: &WholeHead) -> i32 {
    head.knees
        .iter()
        .zip(&head.slopes)
        .map(|(&knee, &slope)| i32::from(knee) * i32::from(slope))
        .fold(0, i32::wrapping_add)
}

#[inline(always)]
fn nearest(number: f32) -> i16 {
    (number + 0.5f32.copysign(number)) as i16
}

/// Fills `rows`, which are empty, and `heads` from `network`.
pub(super) fn restore(network: &Network<'_>, rows: &mut Rows, heads: &mut [Head], hundredths: f32) {
    for (slot, bytes) in network.slots().zip(network.rows.chunks(rows.units)) {
        let weights = bytes.iter().zip(&network.scales).map(|(&byte, scale)| f32::from(byte as i8) * scale);
        rows.create(slot, Step::RESUMED).iter_mut().zip(weights).for_each(|(weight, stored)| *weight = stored);
    }
    let factor = hundredths * (1u32 << network.shift) as f32;
    for (head, whole) in heads.iter_mut().zip(&network.heads) {
        let ([biases, slopes, skips], constant) = parts(&mut head.weights);
        for (unit, scale) in network.scales.iter().enumerate() {
            biases[unit] = -f32::from(whole.knees[unit]) * scale;
            [slopes[unit], skips[unit]] =
                [whole.slopes[unit], whole.skips[unit]].map(|it| f32::from(it) / scale / factor);
        }
        *constant = whole.bias.wrapping_add(at_the_knees(whole)) as f32 / factor;
    }
}
