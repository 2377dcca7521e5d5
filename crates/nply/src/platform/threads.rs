//! Scoped threads, where the system has any.

use std::panic::resume_unwind;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::stack::Stack;

/// The cores that this process may use. The system is asked once, since that can read files.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// The threads to use when `asked` for so many: at least one, and at most eight or four to a core, whichever is more.
pub(crate) fn useful_threads(asked: usize) -> usize {
    if cfg!(target_family = "wasm") {
        1
    } else if asked > 8 {
        asked.min(8.max(4 * cores()))
    } else {
        asked.max(1)
    }
}

/// One thread's work. It is boxed so that starting threads is compiled once, and not for every game.
pub(crate) type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `own` on this thread and each of `helpers` on a new one with `stack`, and waits for them all.
/// A panic in any goes on in the caller.
///
/// A helper that the system refuses a thread never runs, so the others must be able to do its share.
pub(crate) fn in_parallel(stack: Stack, helpers: Vec<Job<'_>>, own: &mut dyn FnMut()) {
    thread::scope(|scope| {
        let spawn = |job| thread::Builder::new().stack_size(stack.bytes()).spawn_scoped(scope, job).ok();
        let started: Vec<_> = helpers.into_iter().map_while(spawn).collect();
        own();
        started.into_iter().for_each(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
    });
}

/// Sets a flag when dropped, so that a panic in a game's code leaves no other thread searching.
pub(crate) struct Ending<'a>(pub(crate) &'a AtomicBool);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
