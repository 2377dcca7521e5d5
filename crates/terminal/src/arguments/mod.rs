//! The options that several commands share.

pub(crate) mod memory;
pub(crate) mod shared;
pub(crate) mod variant;

pub(crate) use shared::{EngineArgs, MachineArgs, StartArgs};
