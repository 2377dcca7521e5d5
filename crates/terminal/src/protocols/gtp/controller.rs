//! Asking a GTP engine for its moves.

use nply::{Error, History, Notation};

use super::{SET_POSITION, board_size, colour, game_name};
use crate::App;
use crate::describe::is_forced_pass;
use crate::protocols::lines::excerpt;
use crate::protocols::outside::{Controller, Link};

/// The lines of a reply that are kept. The longest that matters is the list of commands.
const MAX_REPLY_LINES: usize = 500;

pub(crate) struct Gtp<G: Notation> {
    start: G,
    board_size: Option<usize>,
    can_set_position: bool,
    /// The game as the engine has it.
    known: Option<History<G>>,
}

impl<G: Notation> Gtp<G> {
    pub(crate) fn new(app: &App<G>) -> Gtp<G> {
        Gtp { start: app.start.clone(), board_size: board_size(app), can_set_position: false, known: None }
    }

    /// Sends the moves that the engine has not seen, or the whole game if it has another.
    fn catch_up(&mut self, link: &mut Link, history: &History<G>) -> Result<(), Error> {
        let known = self.known.take().filter(|known| history.positions().starts_with(known.positions()));
        if known.is_none() {
            self.set_up(link, history.start())?;
        }
        let seen = known.map_or(0, |known| known.moves().len());
        for (position, &mv) in history.positions().iter().zip(history.moves()).skip(seen) {
            // Some engines refuse a forced pass, and all infer it.
            if !is_forced_pass(position, mv) {
                demand(link, &format!("play {} {}", colour(position.turn()), G::move_text(mv)))?;
            }
        }
        Ok(())
    }

    fn set_up(&self, link: &mut Link, start: &G) -> Result<(), Error> {
        demand(link, "clear_board")?;
        if *start == self.start {
            Ok(())
        } else if self.can_set_position {
            demand(link, &format!("{SET_POSITION} {}", start.position_text())).map(drop)
        } else {
            Err(link.fault("cannot be given a position through GTP; give the moves that lead to it instead"))
        }
    }
}

impl<G: Notation> Controller<G> for Gtp<G> {
    fn greet(&mut self, link: &mut Link) -> Result<(), Error> {
        link.send("list_commands");
        let commands = reply(link)?.unwrap_or_default();
        let knows = |command: &str| commands.split_whitespace().any(|known| known == command);
        if knows("set_game") {
            demand(link, &format!("set_game {}", game_name::<G>()))?;
        }
        if let Some(size) = self.board_size.filter(|_| knows("boardsize")) {
            demand(link, &format!("boardsize {size}"))?;
        }
        demand(link, "clear_board")?;
        self.can_set_position = knows(SET_POSITION);
        self.known = Some(History::new(self.start.clone()));
        Ok(())
    }

    fn ask(&mut self, link: &mut Link, history: &History<G>) -> Result<String, Error> {
        self.catch_up(link, history)?;
        let request = format!("genmove {}", colour(history.position().turn()));
        link.ask_for_move(&request, None);
        let text = success(link, &request)?;
        if text.eq_ignore_ascii_case("resign") {
            return Err(Error::GameOver);
        }
        // The engine has played its move, whether or not the game goes on with it.
        let mut known = history.clone();
        self.known = known.play_text(&text).is_ok().then_some(known);
        Ok(text)
    }
}

/// Sends a request that has to succeed.
fn demand(link: &mut Link, request: &str) -> Result<String, Error> {
    link.send(request);
    success(link, request)
}

fn success(link: &mut Link, request: &str) -> Result<String, Error> {
    reply(link)?.map_err(|reason| link.fault(&format!("refused `{request}`: {}", excerpt(&reason))))
}

/// The text of the next reply: a success or a failure. A banner before it is skipped.
fn reply(link: &mut Link) -> Result<Result<String, String>, Error> {
    let mut first = link.receive()?;
    while !first.starts_with(['=', '?']) {
        first = link.receive()?;
    }
    let mut lines = vec![first[1..].to_owned()];
    loop {
        match link.receive()? {
            line if line.trim().is_empty() => break,
            line if lines.len() < MAX_REPLY_LINES => lines.push(line),
            _ => {}
        }
    }
    let text = lines.join(" ").trim().to_owned();
    Ok(if first.starts_with('=') { Ok(text) } else { Err(text) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_may_follow_a_banner_and_span_lines() {
        let mut link = Link::scripted(b"Welcome!\n\n= one\r\ntwo\r\n\r\n? no\n\n=  E3 \n\n= cut".to_vec()).unwrap();
        assert_eq!(reply(&mut link).unwrap(), Ok("one two".to_owned()));
        assert_eq!(reply(&mut link).unwrap(), Err("no".to_owned()));
        assert_eq!(reply(&mut link).unwrap(), Ok("E3".to_owned()));
        assert!(reply(&mut link).unwrap_err().to_string().contains("closed its output"));
    }

    #[test]
    #[cfg(unix)]
    fn an_engine_that_cannot_be_hurried_is_stood_in_for_and_started_again() {
        // It thinks for ever as X, and plays c3 as O.
        let engine = r#"/bin/sh -c 'while read -r line; do case $line in
            "genmove black") ;; "genmove white") printf "= c3\n\n";; *) printf "=\n\n";; esac; done'"#;
        let app = App::new(nply_tictactoe::TicTacToe::new());
        let (mut player, stop) = (Gtp::new(&app).seat(engine).unwrap(), nply::Stop::new());
        let mut history = History::new(app.start);
        history.play_list("a1 a2 b1 b2").unwrap();
        stop.stop();
        assert_eq!(player.choose(&history, &mut nply::Thinking::new(stop)).unwrap().to_string(), "c1");
        history.undo();
        assert_eq!(player.choose(&history, &mut nply::Thinking::default()).unwrap().to_string(), "c3");
    }
}
