//! Choosing a game, its variant, a seat and an opponent, when the program is run alone.

use std::time::Duration;

use anyhow::Result;
use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use nply_session::answers::Offer;
use nply_session::seats::{HUMAN, MIDDLE_LEVEL, SEATS, opponents};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::draw::{self, centred, line_of, middle_of, text};
use super::scene::{Key, found_at, key};
use super::terminal::{self, Terminal};
use super::theme::Theme;

/// Gives the index of the game that is chosen, and the options for `play`.
pub(crate) fn menu(games: &[Offer]) -> Result<Option<(usize, Vec<String>)>> {
    if games.is_empty() || !terminal::is_available() {
        return Ok(games.first().map(|_| (0, Vec::new())));
    }
    let (mut terminal, theme, mut menu) = (Terminal::open()?, Theme::detect(), Menu::new(games));
    terminal.draw(&mut |buffer| menu.draw(theme, buffer))?;
    while !terminal.is_interrupted() {
        let Some(event) = terminal.event(Duration::from_millis(100))? else { continue };
        match menu.handle(&event) {
            Some(KeyCode::Enter) => return Ok(Some(menu.choice())),
            Some(KeyCode::Char('q') | KeyCode::Esc) => break,
            _ => terminal.draw(&mut |buffer| menu.draw(theme, buffer))?,
        }
    }
    Ok(None)
}

const GAME: usize = 0;
const VARIANT: usize = 1;
const SEAT: usize = 2;
const LEVEL: usize = 3;

const KEYS: &[Key] =
    &[key("arrows", "choose", KeyCode::Down), key("Enter", "play", KeyCode::Enter), key("q", "quit", KeyCode::Esc)];

#[derive(Clone)]
struct Row {
    title: &'static str,
    /// A label and what it means. A row with none is not shown.
    options: Vec<(String, String)>,
    chosen: usize,
}

pub(super) struct Menu {
    rows: [Row; 4],
    /// Each game's row of variants.
    variants: Vec<Row>,
    focus: usize,
    /// Each option on the screen, by row and index.
    options: Vec<((usize, usize), Rect)>,
    keys: Vec<(KeyCode, Rect)>,
}

impl Menu {
    pub(super) fn new(games: &[Offer]) -> Menu {
        let owned = |label: &str, meaning: &str| (label.to_owned(), meaning.to_owned());
        let variants = |game: &Offer| Row {
            title: "Variant",
            options: game.variants.iter().map(|name| owned(name, "")).collect(),
            chosen: game.variants.iter().position(|name| *name == game.usual_variant).unwrap_or(0),
        };
        let variants: Vec<Row> = games.iter().map(variants).collect();
        let opponents = opponents().into_iter().map(|it| owned(&it.label, it.meaning));
        let rows = [
            Row { title: "Game", options: games.iter().map(|it| owned(it.name, it.description)).collect(), chosen: 0 },
            variants[0].clone(),
            Row { title: "Seat", options: SEATS.map(|(label, meaning, _)| owned(label, meaning)).into(), chosen: 0 },
            Row { title: "Level", options: opponents.collect(), chosen: (MIDDLE_LEVEL - 1) as usize },
        ];
        let focus = [GAME, VARIANT].into_iter().find(|&row| rows[row].options.len() > 1).unwrap_or(SEAT);
        Menu { rows, variants, focus, options: Vec::new(), keys: Vec::new() }
    }

    pub(super) fn choice(&self) -> (usize, Vec<String>) {
        let label = |row: usize| self.rows[row].options.get(self.rows[row].chosen).map(|(label, _)| label.as_str());
        let computer = opponents().swap_remove(self.rows[LEVEL].chosen).player;
        let [first, second] = SEATS[self.rows[SEAT].chosen].2.map(|human| if human { HUMAN } else { &computer });
        let mut options = vec![format!("--first={first}"), format!("--second={second}")];
        options.extend(label(VARIANT).map(|name| format!("--variant={name}")));
        (self.rows[GAME].chosen, options)
    }

    /// The rows that have anything to choose.
    fn shown(&self) -> Vec<usize> {
        (0..self.rows.len()).filter(|&row| !self.rows[row].options.is_empty()).collect()
    }

    fn choose(&mut self, row: usize, index: usize) {
        let index = index.min(self.rows[row].options.len() - 1);
        if row == GAME && index != self.rows[GAME].chosen {
            self.rows[VARIANT] = self.variants[index].clone();
        }
        self.rows[row].chosen = index;
    }

    /// Returns the key that was pressed or clicked.
    pub(super) fn handle(&mut self, event: &Event) -> Option<KeyCode> {
        let code = match event {
            Event::Key(key) => key.code,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let position = (mouse.column, mouse.row).into();
                if let Some((row, index)) = found_at(&self.options, position) {
                    self.focus = row;
                    self.choose(row, index);
                }
                found_at(&self.keys, position)?
            }
            _ => return None,
        };
        let (chosen, shown) = (self.rows[self.focus].chosen, self.shown());
        let place = shown.iter().position(|&row| row == self.focus).unwrap_or(0);
        match code {
            KeyCode::Left => self.choose(self.focus, chosen.saturating_sub(1)),
            KeyCode::Right => self.choose(self.focus, chosen + 1),
            KeyCode::Up | KeyCode::BackTab => self.focus = shown[(place + shown.len() - 1) % shown.len()],
            KeyCode::Down | KeyCode::Tab => self.focus = shown[(place + 1) % shown.len()],
            // The digits as they lie on the keyboard, with 0 for 10.
            KeyCode::Char(digit @ '0'..='9') => self.rows[LEVEL].chosen = (usize::from(digit as u8 - b'0') + 9) % 10,
            _ => {}
        }
        Some(code)
    }

    pub(super) fn draw(&mut self, theme: Theme, buffer: &mut Buffer) {
        let page = middle_of(buffer.area, 76, 17);
        let shown = self.shown();
        let spacing = if page.height < 17 { 2 } else { 12 / shown.len() as u16 };
        centred("What shall we play?", line_of(page, 0), Style::new().bold(), buffer);
        self.options.clear();
        for (number, place) in shown.into_iter().zip(0..) {
            let (row, top) = (&self.rows[number], spacing.div_ceil(2) + spacing * place);
            let (line, has_focus) = (line_of(page, top), number == self.focus);
            let title = format!("{} {}", if has_focus { theme.glyph("▶", ">") } else { " " }, row.title);
            text(&title, line, if has_focus { theme.accent() } else { Style::new() }, buffer);
            let labels: Vec<String> = row.options.iter().map(|(label, _)| format!(" {label} ")).collect();
            // A row that is too long starts further on, so that its choice is in view.
            let span = |from: usize| labels[from..=row.chosen].iter().map(|label| label.len() + 1).sum::<usize>();
            let first = (0..row.chosen).find(|&from| 10 + span(from) <= page.width.into()).unwrap_or(row.chosen);
            let mut x = page.x + 10;
            for (index, label) in labels.iter().enumerate().skip(first) {
                let place = Rect { x, width: label.len() as u16, ..line }.intersection(line);
                if index == row.chosen {
                    let style = if has_focus { theme.accent() } else { Style::new() };
                    text(&format!("[{}]", label.trim()), place, style.reversed(), buffer);
                } else {
                    text(label, place, Style::new(), buffer);
                }
                self.options.push(((number, index), place));
                x = x.saturating_add(label.len() as u16 + 1);
            }
            let meaning = format!("{:11}{}", "", row.options[row.chosen].1);
            text(&meaning, line_of(page, top + 1), Style::new().dim(), buffer);
        }
        let button = middle_of(line_of(page, 14), 12, 1);
        text("    Play    ", button, theme.accent().reversed(), buffer);
        self.keys = draw::keys(KEYS, theme, middle_of(line_of(page, page.height.saturating_sub(1)), 33, 1), buffer);
        self.keys.push((KeyCode::Enter, button));
        if theme == Theme::Ascii {
            draw::keep_ascii(buffer);
        }
    }
}
