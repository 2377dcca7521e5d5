//! The screens, drawn into a buffer from real events.

mod behaviour;
mod clocks;
mod pictures;
mod regions;
mod studying;

use std::time::{Duration, Instant};

use clap::{Args, FromArgMatches};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use nply::{Drawing, Engine, Error, Game, History, Player, Query, Spot, Thinking};
use nply_session::describe;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};

use super::display::Screen;
use super::theme::Theme;
use crate::App;
use crate::commands::Play;

/// A screen of 80 by 24, with a user at it.
struct User<'s>(Screen<'s>);

/// Reports a line, and then thinks until it is told to move.
struct Ponderer;

impl<G: Game> Player<G> for Ponderer {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        let analysis = Engine::new().search(history.position(), &Query::new().depth(2))?;
        thinking.report(&analysis);
        while !thinking.stop().is_stopped() {
            std::thread::sleep(Duration::from_millis(1));
        }
        analysis.best().ok_or(Error::GameOver)
    }
}

struct Quitter;

impl<G: Game> Player<G> for Quitter {
    fn choose(&mut self, _: &History<G>, _: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        Err(Error::GameOver)
    }
}

fn play<G: Drawing>(start: G, theme: Theme, options: &str, scenario: impl FnOnce(&mut User)) {
    let app = App::new(start).drawn().player("ponderer", "", |_| Ok(Box::new(Ponderer)));
    let app = app.player("quitter", "", |_| Ok(Box::new(Quitter)));
    let words = format!("play --threads 1 --memory 3M --seed 1 {options}");
    let matches = Play::augment_args(clap::Command::new("play")).get_matches_from(words.split_whitespace());
    let mut state = Play::from_arg_matches(&matches).unwrap().state(&app.erase()).unwrap();
    let mut user = User(Screen::new(&mut state, theme, Instant::now()));
    user.look();
    scenario(&mut user);
}

fn text_of(buffer: &Buffer) -> String {
    let lines = buffer.content.chunks(buffer.area.width.max(1).into());
    let line = |cells: &[ratatui_core::buffer::Cell]| cells.iter().map(|cell| cell.symbol()).collect::<String>();
    lines.map(|cells| line(cells).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn mouse(kind: MouseEventKind, Position { x, y }: Position) -> Event {
    Event::Mouse(MouseEvent { kind, column: x, row: y, modifiers: KeyModifiers::NONE })
}

fn cell(column: usize, row: usize) -> Spot {
    Spot::Cell { column, row }
}

impl User<'_> {
    fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.0.draw(&mut buffer);
        buffer
    }

    fn look(&mut self) -> String {
        text_of(&self.buffer(80, 24))
    }

    #[track_caller]
    fn sees(&mut self, text: &str) {
        let screen = self.look();
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
    }

    fn send(&mut self, event: &Event) {
        self.0.handle(event, self.0.now);
        self.look();
    }

    fn press(&mut self, codes: &[KeyCode]) {
        codes.iter().for_each(|&code| self.send(&Event::Key(code.into())));
    }

    /// Presses each key on its own, with a pause after it.
    fn hits(&mut self, keys: &str) {
        for key in keys.chars() {
            self.press(&[KeyCode::Char(key)]);
            self.pause(Duration::from_secs(2));
        }
    }

    /// Lets the time pass for the keyboard alone.
    fn pause(&mut self, time: Duration) {
        self.0.handle(&Event::FocusGained, self.0.now + time);
        self.look();
    }

    fn pastes(&mut self, text: &str) {
        self.send(&Event::Paste(text.to_owned()));
    }

    fn types(&mut self, text: &str) {
        text.chars().for_each(|key| self.press(&[if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) }]));
    }

    fn place(&self, spot: Spot) -> Rect {
        self.0.places.spots.iter().find(|(place, _)| *place == spot).unwrap().1
    }

    fn drag(&mut self, from: Spot, to: Spot) {
        self.send(&mouse(MouseEventKind::Down(MouseButton::Left), self.place(from).as_position()));
        self.send(&mouse(MouseEventKind::Up(MouseButton::Left), self.place(to).as_position()));
    }

    fn click(&mut self, spot: Spot) {
        self.drag(spot, spot);
    }

    /// Lets the screen's own clock run ahead until `is_done`.
    fn wait_until(&mut self, is_done: impl Fn(&Screen) -> bool) {
        for _ in 0..20_000 {
            self.0.tick(self.0.now + Duration::from_millis(100)).unwrap();
            if is_done(&self.0) {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("stuck at\n{}", self.look());
    }

    fn wait(&mut self) {
        self.wait_until(|screen| !screen.is_busy());
    }

    fn moves(&self) -> String {
        describe::moves(&self.0.state.history().moves())
    }
}
