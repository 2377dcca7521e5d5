//! Threads with room for the deepest recursion that a search allows.

use std::panic::resume_unwind;
use std::thread;

use crate::{Error, Game};

/// The longest line that a search follows. A longer one is an [`Error::TooDeep`].
pub const MAX_PLIES: u32 = 4000;

/// A search no deeper than this fits the stack of any ordinary thread.
const SHALLOW: u32 = 16;

/// The stack that [`MAX_PLIES`] frames need. Only the pages in use cost memory.
pub(crate) fn stack_size<G: Game>() -> usize {
    let frame = if cfg!(debug_assertions) { 64 << 10 } else { 8 << 10 };
    MAX_PLIES as usize * (frame + 32 * size_of::<G>() + 256 * size_of::<G::Move>())
}

/// Runs a recursion over `G` of up to `depth` plies where the stack can hold it.
/// A panic in `job` goes on in the caller.
pub(crate) fn with_stack<G: Game, R: Send>(depth: u32, job: impl FnOnce() -> R + Send) -> Result<R, Error> {
    if depth <= SHALLOW && size_of::<G>() <= 1024 && size_of::<G::Move>() <= 64 {
        return Ok(job());
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(stack_size::<G>()).spawn_scoped(scope, job);
        Ok(thread.map_err(Error::Thread)?.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
