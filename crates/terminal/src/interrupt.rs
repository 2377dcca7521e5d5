//! Ctrl-C as a request to finish with what there is.

use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use nply::Stop;

/// A signal this soon after the first is the same one, sent to both the process and its group.
const ECHO: Duration = Duration::from_millis(300);

static INTERRUPT: LazyLock<Stop> = LazyLock::new(Stop::new);

/// The handle that Ctrl-C stops once [`watch`] has been called.
pub(crate) fn handle() -> Stop {
    INTERRUPT.clone()
}

/// The handle that Ctrl-C stops from now on. A second Ctrl-C ends the program at once.
///
/// Call it only once there is a partial result to keep: until then, and while
/// waiting for input, Ctrl-C should simply end the program.
pub(crate) fn watch() -> Stop {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let mut first_signal: Option<Instant> = None;
        // If the program has its own handler already, that one stays in charge.
        let _ = ctrlc::set_handler(move || {
            if first_signal.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(130);
            }
            INTERRUPT.stop();
        });
    });
    handle()
}

/// Whether Ctrl-C was pressed. The exit status is then 130.
pub(crate) fn happened() -> bool {
    INTERRUPT.is_stopped()
}
