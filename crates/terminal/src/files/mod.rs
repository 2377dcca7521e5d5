//! Reading files, and the one rule for writing them.

mod input;
mod place;
mod replacing;
mod rule;
mod temporary;

pub use input::is_binary;
pub(crate) use input::{name, read, text};
pub(crate) use place::{has_content, is_same_file, is_stream};
pub(crate) use replacing::{append, ensure_writable, replace};
pub(crate) use rule::{OverwriteArg, ensure_replaceable};
