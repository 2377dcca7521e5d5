//! How many threads the machine can run at once.

use std::sync::OnceLock;
use std::thread;

/// The cores that this process may use. The system is asked once, since that can read files.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}
