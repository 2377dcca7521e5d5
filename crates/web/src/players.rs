//! What the page calls the players, and who sits where in a game that comes from elsewhere.

use nply::{Outcome, Side};
use nply_session::erased::{AnyHistory, AnyRecord};
use nply_session::play::GameSession;
use nply_session::seats::{self, HUMAN, PERFECT};
use nply_session::words::capitalized;
use serde::Serialize;

/// `Level 5` for `level:5`, if `player` is a computer.
pub(crate) fn computer_name(player: &str) -> Option<String> {
    let plain = player.split(',').next()?;
    let is_known = plain == PERFECT.0 || seats::opponents().iter().any(|it| it.player == plain);
    is_known.then(|| capitalized(&plain.replace(':', " ")))
}

/// For people to read. Of two people who have no names, neither is "You".
pub(crate) fn names(players: [&str; 2]) -> [String; 2] {
    Side::BOTH.map(|side| match players[side.index()] {
        HUMAN if players[(!side).index()] == HUMAN => String::new(),
        HUMAN => "You".to_owned(),
        name => computer_name(name).unwrap_or_else(|| name.to_owned()),
    })
}

/// The names that the game's record has, or else those of the seats.
pub(crate) fn names_in(session: &GameSession, record: &dyn AnyRecord) -> [String; 2] {
    names(Side::BOTH.map(|side| match record.players()[side.index()].as_str() {
        "" => session.seating().name(side),
        name => name,
    }))
}

/// `seats`, so changed that the computer makes no move in `game` before a person has.
pub(crate) fn seats_to_go_on(game: &AnyHistory, mut seats: [String; 2]) -> [String; 2] {
    if game.outcome().is_some() {
        return two_people();
    }
    let mut game = game.clone();
    if let Some(pass) = game.forced_pass() {
        let _ = game.play(&pass);
    }
    let chooser = game.turn().index();
    if seats[chooser] != HUMAN {
        seats.reverse();
    }
    HUMAN.clone_into(&mut seats[chooser]);
    seats
}

pub(crate) fn two_people() -> [String; 2] {
    [HUMAN; 2].map(str::to_owned)
}

/// How a game has ended, for those at the board.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Verdict {
    text: String,
    /// Whether a person has won.
    is_won: bool,
}

impl Verdict {
    pub(crate) fn new(session: &GameSession) -> Option<Verdict> {
        let (history, seating) = (session.history(), session.seating());
        let loser = session.resigned().or(session.lost_on_time());
        let winner = loser.map(|side| Outcome::win(!side)).or(history.outcome())?.winner();
        let text = match winner.map(|side| (side, seating.is_human(side), seating.is_human(!side))) {
            None => "A draw".to_owned(),
            Some((_, true, false)) => "You win".to_owned(),
            Some((_, false, true)) => "You lose".to_owned(),
            Some((side, ..)) => format!("{} wins", history.side(side)),
        };
        Some(Verdict { text, is_won: winner.is_some_and(|side| seating.is_human(side)) })
    }
}
