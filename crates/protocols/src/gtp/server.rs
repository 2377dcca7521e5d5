//! Answering a GTP controller.

use std::cell::OnceCell;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use nply::{Clock, Error, Side, variant_of_size};
use nply_session::board::board_text;
use nply_session::erased::{AnyGame, AnyHistory};

use super::spelling::Spelling;
use super::vocabulary::{SET_POSITION, board_size, colour, game_name, vertex};
use crate::service::Service;

const COMMANDS: [&str; 20] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
    SET_POSITION,
];

/// The text of a success or of a failure.
type Reply = Result<String, String>;

const SYNTAX_ERROR: &str = "syntax error";

/// Answers requests until `quit` or the end of the input.
pub(crate) fn serve(game: &dyn AnyGame, service: &mut Service<'_>) -> Result<(), Error> {
    let history = game.start();
    let game = game.settled(history.variant()).map_err(|reason| Error::Player(reason.to_string()))?;
    let mut server = Server {
        game,
        history,
        undo_to: Vec::new(),
        settings: None,
        clocks: [None; 2],
        side: None,
        spelling: OnceCell::new(),
    };
    while let Some(line) = service.receive(&server.history, server.side) {
        let line = line.split('#').next().unwrap_or_default().replace(|c: char| c.is_control() && c != '\t', "");
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, request) = match words.as_slice() {
            [] => continue,
            [id, request @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, request),
            request => ("", request),
        };
        let (sign, text) = server.answer(service, request).map_or_else(|text| ('?', text), |text| ('=', text));
        // A blank line would end the reply.
        let reply = format!("{sign}{id} {text}");
        reply.lines().map(str::trim_end).filter(|line| !line.is_empty()).for_each(|line| service.send(line));
        service.send("");
        if request.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

struct Server {
    game: Arc<dyn AnyGame>,
    history: AnyHistory,
    /// The game's length before each request that moved, so that `undo` takes an implied pass back too.
    undo_to: Vec<usize>,
    /// Each clock at the start of a game.
    settings: Option<Clock>,
    clocks: [Option<Clock>; 2],
    /// The side that it last moved for.
    side: Option<Side>,
    spelling: OnceCell<Spelling>,
}

impl Server {
    fn answer(&mut self, service: &mut Service<'_>, request: &[&str]) -> Reply {
        let done = Ok(String::new());
        match *request {
            ["protocol_version"] => Ok("2".to_owned()),
            ["name"] => Ok("nply".to_owned()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", command] => Ok(COMMANDS.contains(&command).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["quit", ..] => done,
            ["list_games"] => Ok(game_name(&*self.game)),
            ["set_game", name] if name.eq_ignore_ascii_case(self.game.info().name) => self.restart(self.game.start()),
            ["set_game", _, ..] => Err(format!("unsupported game; this engine plays {}", game_name(&*self.game))),
            ["boardsize", size] => self.resize(service, number(size)?),
            // Programs for Hex give the columns and the rows.
            ["boardsize", columns, rows] if columns == rows => self.resize(service, number(rows)?),
            ["clear_board"] => self.restart(self.game.start()),
            ["komi", komi] => number::<f64>(komi).and(done),
            ["play", side, text] => self.play(self.side_named(side)?, text).and(done),
            ["genmove", side] => self.generate_and_play(service, self.side_named(side)?),
            ["reg_genmove", side] => self.generate(service, self.side_named(side)?),
            ["undo"] => self.undo(),
            ["showboard"] => Ok(self.board()),
            ["final_score"] => self.final_score(),
            ["time_settings", main, period, moves] => {
                self.settings = time_settings(seconds(main)?, seconds(period)?, number(moves)?);
                self.clocks = [self.settings; 2];
                done
            }
            ["time_left", side, left, moves] => {
                let (side, left, moves) = (self.side_named(side)?, seconds(left)?, number(moves)?);
                self.clocks[side.index()].get_or_insert(Clock::new(left)).set(left, moves);
                done
            }
            [SET_POSITION, ref words @ ..] => {
                self.restart(self.game.start_at(&words.join(" ")).map_err(|reason| reason.to_string())?)
            }
            [command, ..] if COMMANDS.contains(&command) => Err(SYNTAX_ERROR.to_owned()),
            _ => Err("unknown command".to_owned()),
        }
    }

    /// Starts a game, in the variant that has a board of this size.
    fn resize(&mut self, service: &mut Service<'_>, size: usize) -> Reply {
        if board_size(&*self.game).is_some_and(|own| own != size) {
            let name = variant_of_size(self.history.variant(), size, size);
            let suits = |game: &dyn AnyGame| board_size(game) == Some(size);
            let variant = name.and_then(|name| service.change_variant(&*self.game, &name, suits));
            (self.game, self.spelling) = (variant.ok_or("unacceptable size")?, OnceCell::new());
        }
        self.restart(self.game.start())
    }

    fn restart(&mut self, history: AnyHistory) -> Reply {
        self.history = history;
        self.undo_to.clear();
        (self.clocks, self.side) = ([self.settings; 2], None);
        Ok(String::new())
    }

    /// The game when `side` is to move: as it is, or after the other side's forced pass.
    fn history_for(&self, side: Side) -> Result<AnyHistory, String> {
        let mut history = self.history.clone();
        if let Some(pass) = history.forced_pass().filter(|_| history.turn() != side) {
            history.play(&pass).map_err(|error| error.to_string())?;
        }
        if history.turn() == side { Ok(history) } else { Err(format!("it is {}'s turn", colour(self.history.turn()))) }
    }

    fn play(&mut self, side: Side, text: &str) -> Result<(), String> {
        let length = self.history.plies();
        // A controller that does not know the rules ends a game with two passes.
        if !(self.history.outcome().is_some() && text.eq_ignore_ascii_case("pass")) {
            let played = self.history_for(side).ok().and_then(|mut it| it.play_text(text).is_ok().then_some(it));
            self.history = played.ok_or_else(|| self.refusal(text))?;
        }
        self.undo_to.push(length);
        Ok(())
    }

    /// The standard's own words, which controllers compare.
    fn refusal(&self, text: &str) -> &'static str {
        let is_move = self.history.parse_move(text).is_ok();
        if is_move || self.spelling.get_or_init(|| Spelling::of(&*self.game)).allows(text) {
            "illegal move"
        } else {
            SYNTAX_ERROR
        }
    }

    fn generate(&self, service: &mut Service<'_>, side: Side) -> Reply {
        if self.history.outcome().is_some() {
            return Ok("pass".to_owned());
        }
        let history = self.history_for(side)?;
        let query = service.query(&history, None, self.clocks[side.index()]).move_only(true);
        let mv = match history.legal_moves().as_slice() {
            [only] => Some(only.clone()),
            _ => service.search(&history, query, |_| Vec::new()).map_err(|error| error.to_string())?.best().cloned(),
        };
        Ok(mv.filter(|mv| !mv.is_pass).map_or("pass".to_owned(), |mv| vertex(&*self.game, mv.text)))
    }

    fn generate_and_play(&mut self, service: &mut Service<'_>, side: Side) -> Reply {
        let started = Instant::now();
        let text = self.generate(service, side)?;
        self.play(side, &text)?;
        self.side = Some(side);
        // A controller need not send `time_left`.
        if let Some(clock) = &mut self.clocks[side.index()] {
            clock.spend(started.elapsed());
        }
        Ok(text)
    }

    fn undo(&mut self) -> Reply {
        let length = self.undo_to.pop().ok_or("cannot undo")?;
        self.history.truncate(length);
        Ok(String::new())
    }

    fn board(&self) -> String {
        let side = colour(self.history.turn());
        let state = self.history.outcome().map_or(format!("{side} to move"), |_| "the game is over".to_owned());
        format!("{state}\n{}", board_text(&self.history))
    }

    fn final_score(&self) -> Reply {
        let outcome = self.history.outcome().ok_or("cannot score: the game is not over")?;
        let Some(winner) = outcome.winner() else { return Ok("0".to_owned()) };
        let margin = outcome.margin(winner).map(|margin| margin.to_string()).unwrap_or_default();
        Ok(format!("{}+{margin}", ["B", "W"][winner.index()]))
    }

    fn side_named(&self, word: &str) -> Result<Side, String> {
        let named =
            |names: [&str; 2]| Side::BOTH.into_iter().find(|side| names[side.index()].eq_ignore_ascii_case(word));
        let side = [Side::BOTH.map(colour), ["b", "w"], self.game.info().stored_sides].into_iter().find_map(named);
        side.ok_or_else(|| SYNTAX_ERROR.to_owned())
    }
}

/// A period with no moves means no limit, and so does no time at all.
fn time_settings(main: Duration, period: Duration, moves: u32) -> Option<Clock> {
    let is_unlimited = if period.is_zero() { main.is_zero() } else { moves == 0 };
    (!is_unlimited).then(|| Clock::new(main).overtime(period, moves))
}

fn number<N: FromStr>(word: &str) -> Result<N, String> {
    word.parse().map_err(|_| SYNTAX_ERROR.to_owned())
}

/// A clock that has run out may be given as less than zero.
fn seconds(word: &str) -> Result<Duration, String> {
    Duration::try_from_secs_f64(number::<f64>(word)?.clamp(0.0, 1e9)).map_err(|_| SYNTAX_ERROR.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_without_moves_is_no_limit() {
        let settings = |main, period| time_settings(Duration::from_secs(main), Duration::from_secs(period), 0);
        assert_eq!(
            [settings(0, 1), settings(0, 0), settings(60, 0)],
            [None, None, Some(Clock::new(Duration::from_secs(60)))]
        );
    }
}
