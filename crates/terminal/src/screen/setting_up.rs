//! Setting a position up by hand.

use anyhow::Result;
use crossterm::event::KeyCode;
use nply::Side;
use nply_session::study::Setup;

use super::display::{Mode, Screen};
use super::scene::{Key, List, Scene, key};

const KEYS: &[Key] = &[
    key("Space", "change", KeyCode::Char(' ')),
    key("Tab", "side to move", KeyCode::Tab),
    key("c", "clear", KeyCode::Char('c')),
    key("Enter", "done", KeyCode::Enter),
    key("Esc", "cancel", KeyCode::Esc),
];

impl Screen<'_> {
    /// Where cells cannot be changed one by one, the position's text is offered for editing.
    pub(super) fn begin_setting_up(&mut self) {
        self.pointer = Default::default();
        match Setup::new(self.state.seating().game(), self.state.shown()) {
            Some(setup) => (self.mode, self.hint) = (Mode::SettingUp(Box::new(setup)), None),
            None => self.typed = format!("position {}", self.state.shown().position_text()),
        }
    }

    pub(super) fn press_in_setup(&mut self, mut setup: Box<Setup>, code: KeyCode) -> Result<()> {
        let direction = |is_back: KeyCode, is_on: KeyCode| i32::from(code == is_on) - i32::from(code == is_back);
        let step = (direction(KeyCode::Left, KeyCode::Right), direction(KeyCode::Up, KeyCode::Down));
        match (code, self.pointer.cursor) {
            (KeyCode::Enter, _) => {
                let position = setup.finish();
                if position.is_err() {
                    self.mode = Mode::SettingUp(setup);
                }
                return self.offer_position(self.state.starting_at(&position?));
            }
            (KeyCode::Tab, _) => setup.switch_turn(),
            (KeyCode::Char('c'), _) => setup.clear(),
            (_, None) => self.pointer.cursor = self.places.spots.first().map(|&(spot, _)| spot),
            _ if step != (0, 0) => self.pointer.step(setup.board(), &self.places.spots, step),
            (KeyCode::Char(' '), Some(spot)) => setup.cycle(spot, None),
            (KeyCode::Char('x' | 'X' | '1'), Some(spot)) => setup.cycle(spot, Some(Side::First)),
            (KeyCode::Char('o' | 'O' | '2'), Some(spot)) => setup.cycle(spot, Some(Side::Second)),
            (KeyCode::Backspace | KeyCode::Delete | KeyCode::Char('.'), Some(spot)) => setup.erase(spot),
            _ => {}
        }
        self.mode = Mode::SettingUp(setup);
        Ok(())
    }

    /// `scene`, with the position that is being set up in place of the game.
    pub(super) fn with_setup(&self, setup: &Setup, scene: Scene) -> Scene {
        let [first, second] = setup.board().sides;
        let text = format!(
            "A click or Space changes a cell. With the arrows, x adds a piece for {first}, o one for {second}, \
             and Backspace takes it off. A board or a game can be pasted too."
        );
        Scene {
            title: format!("{}: set up a position", scene.title),
            board: setup.board().clone(),
            players: Default::default(),
            to_move: Some(setup.turn()),
            invites_move: false,
            pointer: self.pointer.clone(),
            flip: 1.0,
            scores: Vec::new(),
            lists: vec![List::Prose { heading: "By hand", text }],
            graph: None,
            message: self.alert.clone().unwrap_or_default(),
            status: format!("{} is to move.", setup.board().sides[setup.turn().index()]),
            is_typing: false,
            keys: KEYS,
            ..scene
        }
    }
}
