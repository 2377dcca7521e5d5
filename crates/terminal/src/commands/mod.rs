//! The commands that every game gets.

mod analyze;
mod book;
mod check;
mod command;
mod convert;
mod engine;
mod explore;
mod list;
pub(crate) mod matches;
mod play;
mod review;
mod rules;
mod solve;
pub(crate) mod tablebase;
mod train;
pub(crate) mod tree;
mod tune;
pub(crate) mod web;

pub(crate) use command::Status;
pub(crate) use list::{dispatch, grammars};
#[cfg(test)]
pub(crate) use play::Play;
