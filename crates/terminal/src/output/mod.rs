//! Results on standard output as a table, JSON or CSV; notes and progress on standard error.

pub(crate) mod archive;
mod columns;
mod data;
pub(crate) mod review;
mod review_graph;
pub(crate) mod scores;
mod streams;

pub(crate) use columns::TextTable;
pub(crate) use data::{Csv, Format, FormatArg, json};
pub(crate) use streams::{OutputError, is_closed_pipe, line, note, paragraphs, spinner, styled, text};
