//! Asking an NBoard engine for its moves.

use nply::{Error, History};
use nply_othello::Othello;
use nply_othello::formats::ggf_text;
use nply_terminal::{Controller, Link};

use super::{move_part, move_text, split_word};

pub(crate) struct NBoard {
    depth: u32,
    pings: u64,
    /// The game as the engine has it. `go` does not change that.
    known: Option<History<Othello>>,
}

impl NBoard {
    pub(crate) fn new(depth: u32) -> NBoard {
        NBoard { depth, pings: 0, known: None }
    }

    /// Sends the moves that the engine has not seen, or the whole game if it has another.
    fn catch_up(&mut self, link: &mut Link, history: &History<Othello>) -> Result<(), Error> {
        match self.known.replace(history.clone()).filter(|known| history.positions().starts_with(known.positions())) {
            Some(known) => {
                for &mv in &history.moves()[known.moves().len()..] {
                    link.send(&format!("move {}", move_text(mv)));
                }
            }
            None => link.send(&format!("set game {}", record(history))),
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

impl Controller<Othello> for NBoard {
    fn greet(&mut self, link: &mut Link) -> Result<(), Error> {
        link.send("nboard 2");
        link.send(&format!("set depth {}", self.depth));
        self.known = None;
        self.catch_up(link, &History::new(Othello::new()))
    }

    fn ask(&mut self, link: &mut Link, history: &History<Othello>) -> Result<String, Error> {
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

/// The game with ample time on the clocks, since an engine may take none to mean that it must hurry.
fn record(history: &History<Othello>) -> String {
    ggf_text(history).replacen("TI[0]", "TI[900:00]", 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_is_given_time() {
        assert!(record(&History::new(Othello::new())).contains("TI[900:00]"));
    }

    #[test]
    fn what_precedes_the_pong_is_no_answer() {
        let mut link = Link::scripted(b"=== A1\npong 0\npong 1\nstatus thinking\n=== f5 -1.00 0.0\n".to_vec()).unwrap();
        assert_eq!(NBoard::new(4).ask(&mut link, &History::new(Othello::new())).unwrap(), "f5");
    }

    #[test]
    fn a_hurried_engine_plays_the_best_move_that_it_has_shown() {
        let mut link = Link::scripted(b"pong 1\nsearch D3 1 0 8\nsearch E6F4 0 0 9\npong 2\n".to_vec()).unwrap();
        assert_eq!(NBoard::new(4).ask(&mut link, &History::new(Othello::new())).unwrap(), "E6");
    }
}
