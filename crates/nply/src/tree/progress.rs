//! Reporting how far a survey has come.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Progress, Survey};
use crate::platform::Instant;

/// Turns finished steps into reports.
pub(super) struct Reporter<'a> {
    survey: &'a Survey,
    ply: u32,
    steps: usize,
    /// The work that follows, as a multiple of this work.
    later: Option<f64>,
    done: AtomicUsize,
    started: Instant,
}

impl Reporter<'_> {
    pub(super) fn start(survey: &Survey, ply: u32, steps: usize, later: Option<f64>) -> Reporter<'_> {
        let reporter = Reporter { survey, ply, steps, later, done: AtomicUsize::new(0), started: Instant::now() };
        reporter.advance(0);
        reporter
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
