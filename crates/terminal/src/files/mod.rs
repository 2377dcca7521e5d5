//! Reading files, and the one way to write them.

mod input;
mod leftovers;
mod lock;
mod output_file;
mod overwriting;
mod place;
mod version;

pub(crate) use input::{name, read, text};
pub(crate) use output_file::OutputFile;
pub(crate) use overwriting::{OverwriteArg, head};
pub(crate) use place::{free_name, has_content, is_same_file, is_stream};
