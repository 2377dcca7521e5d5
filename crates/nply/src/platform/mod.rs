//! What no game decides: the CPU, a clock, threads, stacks and memory, hashes, random numbers and exponentials.
//!
//! WebAssembly has only the clock, from its JavaScript host. There, everything runs on one thread.

#[doc(hidden)]
pub mod cpu;
pub(crate) mod fingerprint;
pub(crate) mod hash;
#[doc(hidden)]
pub mod maths;
mod memory;
pub(crate) mod random;
pub(crate) mod sorting;
mod stack;
#[cfg(any(all(unix, target_arch = "aarch64"), all(any(unix, windows), target_arch = "x86_64")))]
mod switching;
mod threads;

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

pub(crate) use memory::{CacheLine, DEFAULT_MEMORY, Zeroed, out_of_memory, zeroed_bytes};
pub(crate) use stack::Stack;
pub use stack::on_thread_stack;
pub(crate) use threads::{Ending, Job, cores, in_parallel, useful_threads};
#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;
