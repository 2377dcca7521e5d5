//! Switching to a large stack within a thread, and back to the thread's own.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr;

use corosensei::stack::DefaultStack;
use corosensei::{ScopedCoroutine, Yielder};

use crate::Error;

type WayBack = *const Yielder<(), ()>;

thread_local! {
    /// The last stack used and its size, so that the next search finds its pages mapped.
    static SPARE: Cell<Option<(DefaultStack, usize)>> = const { Cell::new(None) };
    /// Leads to the thread's own stack. It is null while the thread is on that.
    static WAY_BACK: Cell<WayBack> = const { Cell::new(ptr::null()) };
}

/// Puts back an earlier [`WAY_BACK`] when it is dropped.
struct Restore(WayBack);

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        WAY_BACK.set(self.0);
    }
}

pub(super) fn on_large_stack(bytes: usize, job: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
    let (mut stack, size) = match SPARE.try_with(|spare| spare.take()) {
        Ok(Some((stack, size))) if size >= bytes => (stack, size),
        _ => (DefaultStack::new(bytes).map_err(Error::Memory)?, bytes),
    };
    let body = |yielder: &Yielder<(), ()>, ()| {
        // Of nested switches, only the outermost has come from the thread's own stack.
        let _restore = WAY_BACK.get().is_null().then(|| Restore(WAY_BACK.replace(yielder)));
        job();
    };
    ScopedCoroutine::with_stack(&mut stack, body).scope(|mut coroutine| coroutine.resume(()));
    // A thread that is ending has no use for a spare.
    let _ = SPARE.try_with(|spare| spare.set(Some((stack, size))));
    Ok(())
}

#[inline]
pub(super) fn on_thread_stack<R>(job: impl FnOnce() -> R + Send) -> R {
    let restore = Restore(WAY_BACK.replace(ptr::null()));
    // SAFETY: the pointer is set only while the `body` that borrows the yielder is running, further up in this
    // thread. It is null during `job`, so nothing else takes the same part of the thread's stack.
    match unsafe { restore.0.as_ref() } {
        Some(yielder) => yielder.on_parent_stack(job),
        None => job(),
    }
}
