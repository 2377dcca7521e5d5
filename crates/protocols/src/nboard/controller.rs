//! Asking an NBoard engine for its moves.

use std::sync::Arc;
use std::time::Duration;

use nply::{Error, Stop};
use nply_session::erased::{AnyGame, AnyHistory, AnyPlayer};

use super::record_times::clock_text;
use super::vocabulary::{MAX_DEPTH, move_part, move_text, split_word};
use crate::outside::{self, Controller, Link};

/// The GUI's side of NBoard.
pub struct NBoard {
    game: Arc<dyn AnyGame>,
    depth: u32,
    pings: u64,
    time_left: Option<Duration>,
    /// The game as the engine has it. `go` does not change that.
    known: Option<AnyHistory>,
}

/// The player `nboard:DEPTH:COMMAND`, given what follows the first colon.
pub(crate) fn seat(game: &Arc<dyn AnyGame>, options: &str, interrupt: &Stop) -> Result<Box<dyn AnyPlayer>, Error> {
    let (depth, command) = options.split_once(':').unwrap_or_default();
    match depth.parse() {
        Ok(depth @ 1..=MAX_DEPTH) => outside::seat(game, Box::new(NBoard::new(game, depth)), command, interrupt),
        _ => Err(Error::Player(format!("write nboard:DEPTH:COMMAND, with a depth from 1 to {MAX_DEPTH}"))),
    }
}

impl NBoard {
    /// A controller that has its engine search to `depth`.
    pub fn new(game: &Arc<dyn AnyGame>, depth: u32) -> NBoard {
        NBoard { game: Arc::clone(game), depth, pings: 0, time_left: None, known: None }
    }

    /// Sends the moves that the engine has not seen, or the whole game if it has another. Only that sets a clock.
    fn catch_up(&mut self, link: &mut Link, history: &AnyHistory) -> Result<(), Error> {
        match self.known.replace(history.clone()).filter(|known| history.continues(known) && self.time_left.is_none()) {
            Some(known) => {
                for mv in &history.moves()[known.plies()..] {
                    link.send(&format!("move {}", move_text(mv)));
                }
            }
            None => link.send(&format!("set game {}", record(&*self.game, history, self.time_left))),
        }
        // Whatever comes before the pong is about an earlier position.
        let (ping, pong) = self.next_ping();
        link.send(&ping);
        while split_word(&link.receive()?) != ("pong", pong.as_str()) {}
        Ok(())
    }

    /// A new ping, and the number that its pong will carry.
    fn next_ping(&mut self) -> (String, String) {
        self.pings += 1;
        (format!("ping {}", self.pings), self.pings.to_string())
    }
}

impl Controller for NBoard {
    fn greet(&mut self, link: &mut Link) -> Result<(), Error> {
        link.send("nboard 2");
        link.send(&format!("set depth {}", self.depth));
        self.known = None;
        self.catch_up(link, &self.game.start())
    }

    fn set_time_left(&mut self, time: Option<Duration>) {
        self.time_left = time;
    }

    fn ask(&mut self, link: &mut Link, history: &AnyHistory) -> Result<String, Error> {
        self.catch_up(link, history)?;
        let (ping, pong) = self.next_ping();
        link.ask_for_move("go", Some(&ping));
        let mut best_so_far = None;
        loop {
            let line = link.receive()?;
            match split_word(&line) {
                ("===", answer) => return Ok(move_part(answer).to_owned()),
                ("search" | "book", variation) => best_so_far = variation.get(..2).map(str::to_owned),
                // A hurried engine may stop without an answer.
                ("pong", number) if number == pong => return best_so_far.ok_or_else(|| link.fault("gave no move")),
                _ => {}
            }
        }
    }
}

/// The game with the time `left` on the clocks, or else with ample time, since an engine may take none to mean that it must hurry.
fn record(game: &dyn AnyGame, history: &AnyHistory, left: Option<Duration>) -> String {
    let mut record = game.record(history, ["Black", "White"]);
    record.set_tag("Site", "nply");
    let time = format!("TI[{}]", left.map_or("900:00".to_owned(), clock_text));
    game.ggf().map(|ggf| ggf.text(&*record)).unwrap_or_default().replacen("TI[0]", &time, 1)
}

#[cfg(test)]
mod tests {
    use nply_othello::{Othello, formats};
    use nply_session::erased::{Ggf, Plugin};

    use super::*;

    fn othello() -> Arc<dyn AnyGame> {
        let mut plugin = Plugin::new(Othello::new());
        plugin.ggf = Some(Ggf { read: formats::parse_ggf, write: formats::ggf_record_text });
        plugin.erase()
    }

    #[test]
    fn the_engine_is_given_time() {
        assert!(record(&*othello(), &othello().start(), None).contains("TI[900:00]"));
        assert!(record(&*othello(), &othello().start(), Some(Duration::from_secs(75))).contains("TI[1:15//0:00]"));
    }

    #[test]
    fn what_precedes_the_pong_is_no_answer() {
        let mut link = Link::scripted(b"=== A1\npong 0\npong 1\nstatus thinking\n=== f5 -1.00 0.0\n".to_vec()).unwrap();
        assert_eq!(NBoard::new(&othello(), 4).ask(&mut link, &othello().start()).unwrap(), "f5");
    }

    #[test]
    fn a_hurried_engine_plays_the_best_move_that_it_has_shown() {
        let mut link = Link::scripted(b"pong 1\nsearch D3 1 0 8\nsearch E6F4 0 0 9\npong 2\n".to_vec()).unwrap();
        assert_eq!(NBoard::new(&othello(), 4).ask(&mut link, &othello().start()).unwrap(), "E6");
    }
}
