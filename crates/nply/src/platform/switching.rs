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

#[cfg(test)]
mod tests {
    use super::{on_large_stack, on_thread_stack};

    fn here() -> usize {
        let local = 0u8;
        std::ptr::from_ref(std::hint::black_box(&local)).addr()
    }

    #[test]
    fn the_way_back_leads_to_the_threads_own_stack_from_any_nesting() {
        let (own, mut seen) = (here(), Vec::new());
        let switched = |job: &mut (dyn FnMut() + Send)| on_large_stack(8 << 20, job).unwrap();
        let is_own = || here().abs_diff(own) < 64 << 10;
        let mut look = || seen.push([is_own(), on_thread_stack(is_own)]);
        switched(&mut || {
            switched(&mut look);
            on_thread_stack(|| switched(&mut look));
            assert!(std::panic::catch_unwind(|| on_thread_stack(|| std::panic::resume_unwind(Box::new(())))).is_err());
            look();
        });
        look();
        assert_eq!(seen, [[false, true], [false, true], [false, true], [true, true]]);
    }
}
