//! Asking a GTP engine for its moves.

use std::sync::Arc;
use std::time::Duration;

use nply::{Error, Side, Stop};
use nply_session::erased::{AnyGame, AnyHistory, AnyPlayer};

use super::vocabulary::{SET_POSITION, board_size, colour, game_name, vertex};
use crate::lines::excerpt;
use crate::outside::{self, Controller, Link};

/// The lines of a reply that are kept. The longest that matters is the list of commands.
const MAX_REPLY_LINES: usize = 500;

/// The controller's side of GTP.
pub struct Gtp {
    game: Arc<dyn AnyGame>,
    can_set_position: bool,
    knows_time_settings: bool,
    knows_time_left: bool,
    time_left: Option<Duration>,
    /// Whether the engine has been told that this game has a clock.
    is_timed: bool,
    /// The game as the engine has it.
    known: Option<AnyHistory>,
}

/// The player `gtp:COMMAND`, started and ready to move.
pub(crate) fn seat(game: &Arc<dyn AnyGame>, command: &str, interrupt: &Stop) -> Result<Box<dyn AnyPlayer>, Error> {
    outside::seat(game, Box::new(Gtp::new(game)), command, interrupt)
}

impl Gtp {
    /// A controller for an engine that plays `game`.
    pub fn new(game: &Arc<dyn AnyGame>) -> Gtp {
        Gtp {
            game: Arc::clone(game),
            can_set_position: false,
            knows_time_settings: false,
            knows_time_left: false,
            time_left: None,
            is_timed: false,
            known: None,
        }
    }

    /// Sends the moves that the engine has not seen, or the whole game if it has another.
    fn catch_up(&mut self, link: &mut Link, history: &AnyHistory) -> Result<(), Error> {
        let known = self.known.take().filter(|known| history.continues(known));
        if known.is_none() {
            self.set_up(link, history)?;
            self.is_timed = false;
        }
        let unseen = known.map_or(0, |known| known.plies())..history.plies();
        // Some engines refuse a forced pass, and all infer it.
        for ply in unseen.filter(|&ply| !history.is_forced_pass_at(ply)) {
            let mv = vertex(&*self.game, history.move_text_at(ply));
            demand(link, &format!("play {} {mv}", colour(history.turn_at(ply))))?;
        }
        Ok(())
    }

    /// Tells an engine that knows of clocks its time. GTP has no increment, so that shows only in the time left.
    fn send_time(&mut self, link: &mut Link, side: Side) -> Result<(), Error> {
        let Some(left) = self.time_left else { return Ok(()) };
        // The standard has whole seconds, of which 0 would mean no limit. nply reads fractions.
        let seconds = if self.can_set_position {
            format!("{:.3}", left.as_secs_f64().max(0.001))
        } else {
            left.as_secs().max(1).to_string()
        };
        if self.knows_time_settings && !std::mem::replace(&mut self.is_timed, true) {
            demand(link, &format!("time_settings {seconds} 0 0"))?;
        }
        if self.knows_time_left {
            demand(link, &format!("time_left {} {seconds} 0", colour(side)))?;
        }
        Ok(())
    }

    fn set_up(&self, link: &mut Link, history: &AnyHistory) -> Result<(), Error> {
        demand(link, "clear_board")?;
        if history.has_usual_start() {
            Ok(())
        } else if self.can_set_position {
            demand(link, &format!("{SET_POSITION} {}", history.position_text_at(0))).map(drop)
        } else {
            Err(link.fault("cannot be given a position through GTP; give the moves that lead to it instead"))
        }
    }
}

impl Controller for Gtp {
    fn greet(&mut self, link: &mut Link) -> Result<(), Error> {
        link.send("list_commands");
        let commands = reply(link)?.unwrap_or_default();
        let knows = |command: &str| commands.split_whitespace().any(|known| known == command);
        if knows("set_game") {
            demand(link, &format!("set_game {}", game_name(&*self.game)))?;
        }
        if let Some(size) = board_size(&*self.game).filter(|_| knows("boardsize")) {
            demand(link, &format!("boardsize {size}"))?;
        }
        demand(link, "clear_board")?;
        self.can_set_position = knows(SET_POSITION);
        (self.knows_time_settings, self.knows_time_left) = (knows("time_settings"), knows("time_left"));
        (self.known, self.is_timed) = (Some(self.game.start()), false);
        Ok(())
    }

    fn set_time_left(&mut self, time: Option<Duration>) {
        self.time_left = time;
    }

    fn ask(&mut self, link: &mut Link, history: &AnyHistory) -> Result<String, Error> {
        self.catch_up(link, history)?;
        self.send_time(link, history.turn())?;
        let request = format!("genmove {}", colour(history.turn()));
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
        // It thinks for ever as Black, and plays c3 as White.
        let engine = r#"/bin/sh -c 'while read -r line; do case $line in
            "genmove black") ;; "genmove white") printf "= c3\n\n";; *) printf "=\n\n";; esac; done'"#;
        let game = nply_session::erased::Plugin::new(nply_othello::Othello::new()).erase();
        let (mut player, stop) = (seat(&game, engine, &Stop::new()).unwrap(), Stop::new());
        let mut history = game.start();
        history.play_list("d3 c3").unwrap();
        stop.stop();
        let stand_in = player.choose(&history, &stop, None, None).unwrap().text;
        assert!(["b3", "c4", "f5", "e6"].contains(&stand_in.as_str()), "{stand_in}");
        history.truncate(1);
        assert_eq!(player.choose(&history, &Stop::new(), None, None).unwrap().text, "c3");
    }
}
