//! Work on another thread, so that a game in play never waits for it.

use std::panic;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use nply::Stop;

/// Work that reports progress `P` and ends with `T`. Dropping it asks the work to stop.
pub(crate) struct Job<P, T> {
    stop: Stop,
    reports: Receiver<P>,
    latest: Option<P>,
    thread: Option<JoinHandle<Result<T>>>,
}

impl<P: Send + 'static, T: Send + 'static> Job<P, T> {
    pub(crate) fn start(
        work: impl FnOnce(&Stop, &mut (dyn FnMut(P) + Send)) -> Result<T> + Send + 'static,
    ) -> Result<Job<P, T>> {
        let (stop, (sender, reports)) = (Stop::new(), mpsc::channel());
        let handle = stop.clone();
        let run = move || work(&handle, &mut |progress| drop(sender.send(progress)));
        // As much stack as the main thread has, on which line mode does the same work.
        let thread = thread::Builder::new().stack_size(8 << 20).spawn(run).context("cannot start a thread")?;
        Ok(Job { stop, reports, latest: None, thread: Some(thread) })
    }

    /// Asks for the result now.
    pub(crate) fn hurry(&self) {
        self.stop.stop();
    }

    /// The progress as of the last [`poll`](Job::poll).
    pub(crate) fn progress(&self) -> Option<&P> {
        self.latest.as_ref()
    }

    /// Takes in what was reported, and gives the result, once, when the work is done.
    pub(crate) fn poll(&mut self) -> Result<Option<T>> {
        let finished = self.thread.take_if(|thread| thread.is_finished());
        self.latest = self.reports.try_iter().last().or(self.latest.take());
        finished.map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))).transpose()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.thread.is_some()
    }
}

impl<P, T> Drop for Job<P, T> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
