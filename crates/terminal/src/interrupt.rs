//! Ctrl-C as a request to finish with what there is.

use std::sync::OnceLock;

use nply::Stop;

static INTERRUPT: OnceLock<Stop> = OnceLock::new();

/// The handle that Ctrl-C stops from now on. A second Ctrl-C ends the program at once.
///
/// Call it only once there is a partial result to keep: until then, and while
/// waiting for input, Ctrl-C should simply end the program.
pub(crate) fn watch() -> Stop {
    let install = || {
        let stop = Stop::new();
        let handle = stop.clone();
        // If the program has its own handler already, that one stays in charge.
        let _ = ctrlc::set_handler(move || if handle.is_stopped() { std::process::exit(130) } else { handle.stop() });
        stop
    };
    INTERRUPT.get_or_init(install).clone()
}

/// Whether Ctrl-C was pressed. The exit status is then 130.
pub(crate) fn happened() -> bool {
    INTERRUPT.get().is_some_and(Stop::is_stopped)
}
