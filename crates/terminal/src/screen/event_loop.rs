//! The loop that joins the screen to the terminal.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::model::Screen;
use super::terminal::Terminal;
use super::theme::Theme;
use crate::state::State;

const FRAME: Duration = Duration::from_millis(30);

/// Plays until the user leaves.
pub(crate) fn play(state: &mut State, theme: Theme) -> Result<()> {
    let mut terminal = Terminal::open()?;
    let mut screen = Screen::new(state, theme, Instant::now());
    let mut is_stale = true;
    while screen.is_open && !terminal.is_interrupted() {
        let was_busy = screen.is_busy();
        screen.tick(Instant::now())?;
        if is_stale || was_busy || screen.is_busy() {
            terminal.draw(&mut |buffer| screen.draw(buffer))?;
        }
        let event = terminal.event(FRAME)?;
        is_stale = event.is_some();
        event.into_iter().for_each(|event| screen.handle(&event, Instant::now()));
    }
    Ok(())
}
