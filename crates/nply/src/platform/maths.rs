//! Exponentials and logarithms that give the same bits on every system, as the standard library's do not.

use std::f32::consts::{LN_2, LOG2_E};

/// Floats are added up in so many lanes, which is an order that vectors can keep to.
const LANES: usize = 8;

/// Adding this rounds a number to a whole one, and leaves that in the lowest bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// e to the power of `x`, to five digits. Beyond ±80 it stays as it is there.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let x = if x > -80.0 { x } else { -80.0 };
    let twos = LOG2_E * if x < 80.0 { x } else { 80.0 };
    let rounded = twos + ROUNDER;
    let rest = (twos - (rounded - ROUNDER)) * LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// The natural logarithm of `x`, to five places. That of 0 is about -88.
#[inline(always)]
pub fn ln(x: f32) -> f32 {
    let twos = x.to_bits().wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let rest = f32::from_bits(x.to_bits().wrapping_sub((twos << 23) as u32));
    let ratio = (rest - 1.0) / (rest + 1.0);
    let square = ratio * ratio;
    twos as f32 * LN_2 + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * 0.2))
}

/// The mean result, from -1 to +1, at these log-odds of winning.
#[inline(always)]
pub fn expected_result(log_odds: f32) -> f32 {
    2.0 / (1.0 + exp(-log_odds)) - 1.0
}

/// Turns `logits` into shares that add up to 1. None is 0.
#[inline(always)]
pub fn softmax(logits: &mut [f32]) {
    let most = reduce(logits, f32::MIN, |a, b| if a > b { a } else { b });
    for logit in logits.iter_mut() {
        *logit = exp(if *logit - most > -40.0 { *logit - most } else { -40.0 });
    }
    let scale = 1.0 / reduce(logits, 0.0, |a, b| a + b);
    logits.iter_mut().for_each(|share| *share *= scale);
}

#[inline(always)]
fn reduce(numbers: &[f32], start: f32, join: impl Fn(f32, f32) -> f32 + Copy) -> f32 {
    let (chunks, rest) = numbers.as_chunks::<LANES>();
    let mut lanes = [start; LANES];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, &number)| *lane = join(*lane, number));
    }
    lanes.iter().chain(rest).copied().fold(start, join)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_library() {
        for x in (-7900..=7900).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 2e-5, "{x}");
            assert!((ln(x.exp()) - x).abs() < 2e-5, "{x}");
            assert!((expected_result(x) - (x / 2.0).tanh()).abs() < 1e-5, "{x}");
        }
    }

    #[test]
    fn shares_add_up_to_one_whatever_the_logits() {
        for mut logits in [vec![1.0; 19], vec![f32::NAN, 3.0], vec![f32::INFINITY, f32::MIN], vec![-1e30]] {
            softmax(&mut logits);
            assert!(logits.iter().all(|&share| share > 0.0) && (logits.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        }
    }
}
