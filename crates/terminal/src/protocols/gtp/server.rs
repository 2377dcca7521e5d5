//! Answering a GTP controller.

use std::str::FromStr;
use std::time::{Duration, Instant};

use nply::{History, Notation, Side, printable};

use super::clock::Clock;
use super::{SET_POSITION, board_size, colour, game_name};
use crate::App;
use crate::board::board_text;
use crate::protocols::session::Session;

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
pub(crate) fn serve<G: Notation>(app: &App<G>, session: &mut Session<'_, G>) {
    let (history, settings) = (History::new(app.start.clone()), Clock::default());
    let mut server = Server { app, history, undo_to: Vec::new(), settings, clocks: [settings; 2] };
    while let Some(line) = session.receive() {
        let line = line.split('#').next().unwrap_or_default().replace(|c: char| c.is_control() && c != '\t', "");
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, request) = match words.as_slice() {
            [] => continue,
            [id, request @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, request),
            request => ("", request),
        };
        let (sign, text) = server.answer(session, request).map_or_else(|text| ('?', text), |text| ('=', text));
        // A blank line would end the reply.
        let reply = format!("{sign}{id} {text}");
        reply.lines().map(str::trim_end).filter(|line| !line.is_empty()).for_each(|line| session.send(line));
        session.send("");
        if request.first() == Some(&"quit") {
            break;
        }
    }
}

struct Server<'a, G: Notation> {
    app: &'a App<G>,
    history: History<G>,
    /// The game's length before each request that moved, so that `undo` takes an implied pass back too.
    undo_to: Vec<usize>,
    settings: Clock,
    clocks: [Clock; 2],
}

impl<G: Notation> Server<'_, G> {
    fn answer(&mut self, session: &mut Session<'_, G>, request: &[&str]) -> Reply {
        let done = Ok(String::new());
        match *request {
            ["protocol_version"] => Ok("2".to_owned()),
            ["name"] => Ok("nply".to_owned()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", command] => Ok(COMMANDS.contains(&command).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["quit", ..] => done,
            ["list_games"] => Ok(game_name::<G>()),
            ["set_game", name] if name.eq_ignore_ascii_case(G::NAME) => self.restart(self.app.start.clone()),
            ["set_game", _, ..] => Err(format!("unsupported game; this engine plays {}", game_name::<G>())),
            ["boardsize", size] => match (number::<usize>(size)?, board_size(self.app)) {
                (asked, Some(size)) if size != asked => Err("unacceptable size".to_owned()),
                _ => self.restart(self.app.start.clone()),
            },
            ["clear_board"] => self.restart(self.app.start.clone()),
            ["komi", komi] => number::<f64>(komi).and(done),
            ["play", side, text] => self.play(side_named::<G>(side)?, text).and(done),
            ["genmove", side] => self.generate_and_play(session, side_named::<G>(side)?),
            ["reg_genmove", side] => self.generate(session, side_named::<G>(side)?),
            ["undo"] => self.undo(),
            ["showboard"] => Ok(self.board()),
            ["final_score"] => self.final_score(),
            ["time_settings", main, period, moves] => {
                self.settings = Clock::new(seconds(main)?, seconds(period)?, number(moves)?);
                self.clocks = [self.settings; 2];
                done
            }
            ["time_left", side, left, moves] => {
                self.clocks[side_named::<G>(side)?.index()].set(seconds(left)?, number(moves)?);
                done
            }
            [SET_POSITION, ref words @ ..] => {
                self.restart(G::parse_position(&words.join(" ")).map_err(|reason| reason.to_string())?)
            }
            [command, ..] if COMMANDS.contains(&command) => Err(SYNTAX_ERROR.to_owned()),
            _ => Err("unknown command".to_owned()),
        }
    }

    fn restart(&mut self, position: G) -> Reply {
        self.history = History::new(position);
        self.undo_to.clear();
        self.clocks = [self.settings; 2];
        Ok(String::new())
    }

    /// The position in which `side` moves: this one, or the one after the other side's forced pass.
    fn position_for(&self, side: Side) -> Result<G, String> {
        let now = self.history.position();
        let after_pass = self.history.forced_pass().map(|pass| now.play(pass));
        let position = [now.clone()].into_iter().chain(after_pass).find(|position| position.turn() == side);
        position.ok_or_else(|| format!("it is {}'s turn", colour(now.turn())))
    }

    fn play(&mut self, side: Side, text: &str) -> Result<(), String> {
        let length = self.history.moves().len();
        // A controller that does not know the rules ends a game with two passes.
        if !(self.history.outcome().is_some() && text.eq_ignore_ascii_case("pass")) {
            self.play_in_turn(side, text).map_err(|reason| {
                self.rewind(length);
                format!("illegal move: {}", printable(&reason))
            })?;
        }
        self.undo_to.push(length);
        Ok(())
    }

    fn play_in_turn(&mut self, side: Side, text: &str) -> Result<(), String> {
        if self.history.position().outcome().is_none() && self.position_for(side)? != *self.history.position() {
            self.history.play_text("pass").map_err(|reason| reason.to_string())?;
        }
        self.history.play_text(text).map(drop).map_err(|reason| reason.to_string())
    }

    fn generate(&self, session: &mut Session<'_, G>, side: Side) -> Reply {
        if self.history.outcome().is_some() {
            return Ok("pass".to_owned());
        }
        let position = self.position_for(side)?;
        let clock = &self.clocks[side.index()];
        let share = clock.left().map(|(left, due)| Session::time_for_move(&position, left, due));
        let query = session.query(None, share.map(|share| share.max(clock.free_time())));
        let mv = match position.moves().take(2).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => session.search(&position, query, |_| Vec::new()).map_err(|error| error.to_string())?.best(),
        };
        Ok(mv.filter(|&mv| !G::is_pass(mv)).map_or("pass".to_owned(), G::move_text))
    }

    fn generate_and_play(&mut self, session: &mut Session<'_, G>, side: Side) -> Reply {
        let started = Instant::now();
        let text = self.generate(session, side)?;
        self.play(side, &text)?;
        self.clocks[side.index()].spend(started.elapsed());
        Ok(text)
    }

    fn undo(&mut self) -> Reply {
        let length = self.undo_to.pop().ok_or("cannot undo")?;
        self.rewind(length);
        Ok(String::new())
    }

    fn rewind(&mut self, length: usize) {
        while self.history.moves().len() > length {
            self.history.undo();
        }
    }

    fn board(&self) -> String {
        let side = colour(self.history.position().turn());
        let state = self.history.outcome().map_or(format!("{side} to move"), |_| "the game is over".to_owned());
        format!("{state}\n{}", board_text(self.app, &self.history))
    }

    fn final_score(&self) -> Reply {
        let outcome = self.history.outcome().ok_or("cannot score: the game is not over")?;
        let Some(winner) = outcome.winner() else { return Ok("0".to_owned()) };
        let margin = outcome.margin(winner).map(|margin| margin.to_string()).unwrap_or_default();
        Ok(format!("{}+{margin}", ["B", "W"][winner.index()]))
    }
}

fn side_named<G: Notation>(word: &str) -> Result<Side, String> {
    let named = |name: fn(Side) -> &'static str| Side::BOTH.into_iter().find(|&s| name(s).eq_ignore_ascii_case(word));
    let side = named(colour).or_else(|| named(|side| &colour(side)[..1])).or_else(|| named(G::side_name));
    side.ok_or_else(|| format!("{SYNTAX_ERROR}: a colour is black or white"))
}

fn number<N: FromStr>(word: &str) -> Result<N, String> {
    word.parse().map_err(|_| SYNTAX_ERROR.to_owned())
}

/// A clock that has run out may be given as less than zero.
fn seconds(word: &str) -> Result<Duration, String> {
    Duration::try_from_secs_f64(number::<f64>(word)?.clamp(0.0, 1e9)).map_err(|_| SYNTAX_ERROR.to_owned())
}
