//! Python's state for the threads that the program's commands start.
#![allow(unsafe_code)]

use pyo3::ffi;

/// Gives this thread a state that lasts. Without one, each call of Python makes and frees its own, which costs more
/// than most methods do. It is left for Python's end to free, since a thread that ends may be too late for that.
pub(crate) fn keep() {
    // SAFETY: the interpreter has imported this module, so it is initialised. A thread with no state does not hold the
    // GIL; it takes it and gives it back at once.
    unsafe {
        if ffi::Py_IsInitialized() != 0 && ffi::PyGILState_GetThisThreadState().is_null() {
            ffi::PyGILState_Ensure();
            ffi::PyEval_SaveThread();
        }
    }
}
