//! Games with dice: the searches and the table against plain iteration, on random graphs and in Pig.

mod faults;
mod graph;
mod players;
mod searches;
mod tables;
mod pig {
    include!("../../doctests/pig.rs");
}

use nply::Score;

/// The mean of a score and its error: of the margin, or else of the result from -1 to +1.
fn mean(score: Score) -> (f64, f64) {
    let error = score.error().unwrap();
    score.win_chance().map_or_else(|| (score.expected_margin().unwrap(), error), |it| (2.0 * it - 1.0, 2.0 * error))
}

/// Fails unless `score` is proven, with a small error within which the `truth` lies.
#[track_caller]
fn assert_proves(score: Score, truth: f64) {
    let (found, error) = mean(score);
    assert!(score.is_proven() && error < 1e-6 && (found - truth).abs() <= error + 1e-12, "{score:?} for {truth}");
}
