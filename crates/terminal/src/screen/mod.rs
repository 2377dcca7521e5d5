//! Playing on the full screen.
//!
//! The [`display`] takes [`events`] and the passing of time, and describes itself ([`view_model`]) as a
//! [`scene`], which [`draw`] turns into characters. Only [`terminal`] touches the terminal.

mod actions;
mod dialogs;
mod display;
mod draw;
mod event_loop;
mod events;
mod keys;
mod letters;
mod menu;
mod mouse;
mod pasting;
mod pointer;
mod reactions;
mod scene;
mod setting_up;
mod study_view_model;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view_model;

pub(crate) use event_loop::play;
pub(crate) use menu::menu;
pub(crate) use terminal::is_available;
pub(crate) use theme::Theme;
