//! Pasted text: a game, a board, moves or a file's name, and never a run of shortcuts.

use anyhow::{Result, anyhow, ensure};
use nply_session::door::AnyRecord;
use nply_session::play::Request;
use nply_session::words::counted;

use super::display::{Mode, Screen};

impl Screen<'_> {
    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        (self.held, self.alert) = (None, None);
        // A terminal sends each line break as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (text, history) = (text.trim(), self.state.history());
        let is_line = !text.contains('\n');
        let is_command = !matches!(Request::read(text, history), Ok(Request::Move(_)));
        match &mut self.mode {
            Mode::Saving(name) => {
                ensure!(is_line, "a file's name is one line");
                name.push_str(text);
            }
            // As if it had been typed: Enter is still to come.
            Mode::Playing if is_line && (is_command || !self.typed.is_empty() || history.parse_move(text).is_ok()) => {
                self.typed.push_str(text);
                self.follow_typing();
            }
            _ if text.is_empty() => {}
            _ => self.paste_game(text)?,
        }
        Ok(())
    }

    fn paste_game(&mut self, text: &str) -> Result<()> {
        let (record, news) =
            self.read_game(text).map_err(|reason| anyhow!("what was pasted is no game or board: {reason}"))?;
        if self.state.history().plies() == 0 {
            self.load(record, news);
        } else {
            self.mode = Mode::ConfirmingLoad(record, news);
        }
        Ok(())
    }

    /// The first game in `text`, and what there is to say of it.
    fn read_game(&self, text: &str) -> Result<(Box<dyn AnyRecord>, String)> {
        let game = self.state.seating().game();
        let mut games = game.read_own_format(text.as_bytes(), "-".as_ref()).unwrap_or_else(|| game.read_text(text));
        let record = games.next().ok_or_else(|| anyhow!("it holds no moves and no position"))??;
        let history = record.history();
        let mut news = match (history.move_number(history.plies()), games.count()) {
            (0, 0) => "Loaded the pasted position.".to_owned(),
            (moves, 0) => format!("Loaded the pasted game, of {}.", counted(moves, "move")),
            (_, more) => format!("Loaded the first of {} pasted games.", more + 1),
        };
        news.extend(record.warning().map(|warning| format!(" Warning: {warning}.")));
        Ok((record, news))
    }

    pub(super) fn load(&mut self, record: Box<dyn AnyRecord>, news: String) {
        self.state.begin(Some(record));
        self.mode = Mode::Playing;
        self.jumped(news);
    }
}
