//! The loop that joins the screen to the terminal.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::display::Screen;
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
        let (was_busy, clocks) = (screen.is_busy(), screen.clocks());
        screen.tick(Instant::now())?;
        if is_stale || was_busy || screen.is_busy() || screen.clocks() != clocks {
            terminal.draw(&mut |buffer| screen.draw(buffer))?;
        }
        let mut next = terminal.event(FRAME)?;
        is_stale = next.is_some();
        while let Some(event) = next {
            screen.handle(&event, Instant::now());
            // Letters that are typed quickly need no frame each. A click needs to know where things are.
            let is_letter = event.as_key_event().is_some_and(|key| key.code.as_char().is_some());
            next = if is_letter && screen.is_taking_text() { terminal.event(Duration::ZERO)? } else { None };
        }
    }
    Ok(())
}
