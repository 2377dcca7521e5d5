//! The scale of a graph of a game.

use nply::Value;

/// The points at the top of a graph of `values`.
pub fn graph_scale(values: &[Option<Value>]) -> f64 {
    let points = values.iter().flatten().filter(|value| value.plies().is_none());
    points.map(|value| value.to_f64().abs().ceil()).fold(10.0, f64::max)
}

/// How high each of the first side's `values` lies, from -1 to 1.
pub fn graph_heights(values: &[Option<Value>]) -> Vec<Option<f64>> {
    let scale = graph_scale(values);
    // The root keeps a small lead visible beside a large one.
    let height = |points: f64| (points.abs() / scale).min(1.0).sqrt().copysign(points);
    values.iter().map(|value| value.map(|value| height(value.to_f64()))).collect()
}
