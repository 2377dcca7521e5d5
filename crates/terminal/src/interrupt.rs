//! Ctrl-C, or a signal to end, as a request to finish with what there is.

use std::sync::{LazyLock, Once, OnceLock};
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
    // If the system refuses, a signal simply ends the program.
    INSTALL.call_once(|| drop(listen()));
    handle()
}

/// Whether Ctrl-C was pressed. The exit status is then 130.
pub(crate) fn happened() -> bool {
    INTERRUPT.is_stopped()
}

fn on_signal() {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    if FIRST.get_or_init(Instant::now).elapsed() > ECHO {
        std::process::exit(130);
    }
    INTERRUPT.stop();
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let listener = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| on_signal()))?;
    // `nohup` protects a run by having it ignore SIGHUP.
    let hang_up = Some(SIGHUP).filter(|&signal| !is_ignored(signal));
    [SIGINT, SIGTERM].into_iter().chain(hang_up).try_for_each(|signal| listener.add_signal(signal))
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(on_signal)
}
