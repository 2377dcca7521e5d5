//! Ctrl-C as a request to finish with what there is.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use nply::Stop;

/// A signal this soon after the first is the same one, sent to both the process and its group.
const ECHO: Duration = Duration::from_millis(300);

static INTERRUPT: OnceLock<Stop> = OnceLock::new();

/// The handle that Ctrl-C stops from now on. A second Ctrl-C ends the program at once.
///
/// Call it only once there is a partial result to keep: until then, and while
/// waiting for input, Ctrl-C should simply end the program.
pub(crate) fn watch() -> Stop {
    let install = || {
        let stop = Stop::new();
        let handle = stop.clone();
        let mut first_signal: Option<Instant> = None;
        // If the program has its own handler already, that one stays in charge.
        let _ = ctrlc::set_handler(move || {
            if first_signal.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(130);
            }
            handle.stop();
        });
        stop
    };
    INTERRUPT.get_or_init(install).clone()
}

/// Whether Ctrl-C was pressed. The exit status is then 130.
pub(crate) fn happened() -> bool {
    INTERRUPT.get().is_some_and(Stop::is_stopped)
}
