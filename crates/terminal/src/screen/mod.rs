//! Playing on the full screen.
//!
//! The [`display`] takes [`events`] and the passing of time, and describes itself ([`staging`]) as a
//! [`scene`], which [`draw`] turns into characters. Only [`terminal`] touches the terminal.

mod actions;
mod display;
mod draw;
mod event_loop;
mod events;
mod job;
mod letters;
mod menu;
mod pasting;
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
