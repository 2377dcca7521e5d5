//! From a [`Scene`](super::scene::Scene) to the characters of the screen.

mod borders;
mod contents;
mod figure;
mod graph;
mod grid;
pub(super) mod key_page;
mod page;
mod painted;
mod panel;
mod pen;
mod ruled;
mod sheet;

pub(super) use page::{keys, scene};
pub(super) use pen::{centred, keep_ascii, line_of, middle_of, text};
