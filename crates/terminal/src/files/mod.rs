//! Reading files, and the one rule for writing them.

mod input;
mod overwriting;
mod place;
mod replacing;
mod temporary;

pub(crate) use input::{name, read, text};
pub(crate) use overwriting::{OverwriteArg, ensure_replaceable};
pub(crate) use place::{has_content, is_same_file, is_stream};
pub(crate) use replacing::{append, ensure_writable, replace};
