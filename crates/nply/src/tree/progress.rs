//! How far a survey has come.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Survey;
use crate::platform::Instant;

/// How far a [`Survey`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The ply that it is working towards.
    pub ply: u32,
    /// How much of that work is done, from 0 to 1.
    pub fraction: f64,
    /// About how long that work will still take, once some of it is done.
    pub seconds_left: Option<f64>,
    /// The same with all deeper plies, where that can be foreseen. It may be more than a `Duration` holds.
    pub seconds_left_in_all: Option<f64>,
}

/// Turns finished steps into reports.
pub(super) struct Meter<'a> {
    survey: &'a Survey,
    ply: u32,
    steps: usize,
    /// The work that follows, as a multiple of this work.
    later: Option<f64>,
    done: AtomicUsize,
    started: Instant,
}

impl Meter<'_> {
    pub(super) fn start(survey: &Survey, ply: u32, steps: usize, later: Option<f64>) -> Meter<'_> {
        let meter = Meter { survey, ply, steps, later, done: AtomicUsize::new(0), started: Instant::now() };
        meter.advance(0);
        meter
    }

    pub(super) fn advance(&self, steps: usize) {
        let Some(report) = &self.survey.progress else { return };
        let done = self.done.fetch_add(steps, Ordering::Relaxed) + steps;
        let fraction = (done as f64 / self.steps.max(1) as f64).min(1.0);
        let whole = (done > 0).then(|| self.started.elapsed().as_secs_f64() / fraction);
        report(Progress {
            ply: self.ply,
            fraction,
            seconds_left: whole.map(|whole| whole * (1.0 - fraction)),
            seconds_left_in_all: whole.zip(self.later).map(|(whole, later)| whole * (1.0 - fraction + later)),
        });
    }
}
