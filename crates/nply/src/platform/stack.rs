//! Stacks with room for the deepest recursion that a search allows.

use crate::{Error, Game, MAX_PLIES};

/// A recursion no deeper than this fits the stack of any ordinary thread.
const SHALLOW: u32 = 16;

/// The stack that a recursion over one game needs.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    position_bytes: usize,
    move_bytes: usize,
}

impl Stack {
    /// For work that holds no position.
    pub(crate) const SMALL: Stack = Stack { position_bytes: 0, move_bytes: 0 };

    pub(crate) fn of<G: Game>() -> Stack {
        Stack { position_bytes: size_of::<G>(), move_bytes: size_of::<G::Move>() }
    }

    /// The room for [`MAX_PLIES`] frames. Only the pages in use cost memory.
    pub(super) fn bytes(self) -> usize {
        let frame = if cfg!(debug_assertions) { 64 << 10 } else { 8 << 10 };
        MAX_PLIES as usize * (frame + 32 * self.position_bytes + 256 * self.move_bytes)
    }

    /// Runs a recursion of up to `depth` plies where the stack can hold it. A panic in `job` goes on in the caller.
    pub(crate) fn run<R: Send>(self, depth: u32, job: impl FnOnce() -> R + Send) -> Result<R, Error> {
        let (mut job, mut result) = (Some(job), None);
        self.run_erased(depth, &mut || result = job.take().map(|job| job()))?;
        Ok(result.unwrap_or_else(|| unreachable!("the job has run once")))
    }

    fn run_erased(self, depth: u32, job: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
        if depth > SHALLOW || self.position_bytes > 1024 || self.move_bytes > 64 {
            return on_large_stack(self.bytes(), job);
        }
        job();
        Ok(())
    }
}

/// Switches stacks within this thread: a new thread could wait for a core longer than a short search may take.
#[cfg(any(all(unix, target_arch = "aarch64"), all(any(unix, windows), target_arch = "x86_64")))]
use super::switching::on_large_stack;

/// Runs `job` on the thread's own stack, even within a search that has switched to a larger one. An interpreter
/// needs that, since it guards against overflow by the bounds of that stack.
#[inline]
pub fn on_thread_stack<R>(job: impl FnOnce() -> R + Send) -> R {
    #[cfg(any(all(unix, target_arch = "aarch64"), all(any(unix, windows), target_arch = "x86_64")))]
    let job = || super::switching::on_thread_stack(job);
    job()
}

/// There is only the one stack, which [`MAX_PLIES`] allows for.
#[cfg(target_family = "wasm")]
fn on_large_stack(_bytes: usize, job: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
    job();
    Ok(())
}

/// Elsewhere a large stack comes only with a thread.
#[cfg(not(any(
    all(unix, target_arch = "aarch64"),
    all(any(unix, windows), target_arch = "x86_64"),
    target_family = "wasm"
)))]
fn on_large_stack(bytes: usize, job: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, job).map_err(Error::Thread)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(())
    })
}
