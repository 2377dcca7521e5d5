//! The options that several commands share.

mod memory;
mod shared;
pub(crate) mod variant;

pub(crate) use shared::{EngineArgs, MachineArgs, StartArgs};
