//! Playing on the full screen.
//!
//! The [`model`] takes events ([`input`]) and the passing of time, and describes itself ([`staging`]) as a
//! [`scene`], which [`draw`] turns into characters. Only [`terminal`] touches the terminal.

mod actions;
mod draw;
mod event_loop;
mod input;
mod job;
mod menu;
mod model;
mod pointer;
mod review;
mod scene;
mod staging;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

pub(crate) use event_loop::play;
pub(crate) use menu::menu;
pub(crate) use terminal::is_available;
pub(crate) use theme::Theme;
