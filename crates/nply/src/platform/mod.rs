//! All that the library asks of the system: a clock, threads, large stacks and memory maps.
//!
//! WebAssembly has only the clock, from its JavaScript host. There, everything runs on one thread.

mod memory;
mod stack;
mod threads;

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

pub(crate) use memory::{CacheLine, DEFAULT_MEMORY, Zeroed, out_of_memory, zeroed_bytes};
pub(crate) use stack::Stack;
pub(crate) use threads::{Job, cores, in_parallel, useful_threads};
#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;
