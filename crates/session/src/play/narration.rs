//! The sentences that every front end says.

use std::time::Duration;

use nply::Side;

use super::game_session::GameSession;
use crate::describe;
use crate::erased::{AnyAnalysis, GameInfo};
use crate::words::{self, capitalized};

/// The game's name as its description writes it, if that starts with one: `Tic-tac-toe: three in a row`.
pub fn title(info: &GameInfo) -> String {
    info.about.split_once(':').map_or_else(|| capitalized(&info.name.replace('_', " ")), |(name, _)| name.to_owned())
}

/// `Black plays f5.`, with a computer's name and time.
pub fn last_move(session: &GameSession, thought: Option<Duration>) -> String {
    let history = session.history();
    let Some(ply) = history.plies().checked_sub(1) else { return String::new() };
    let mover = history.turn_at(ply);
    let (side, text) = (history.side(mover), history.move_text_at(ply));
    let goes_on = history.outcome().is_none() && history.turn() == mover && !history.is_roll_due();
    let again = if goes_on { " and moves again" } else { "" };
    match thought {
        _ if history.is_roll_at(ply) => format!("{side} rolls {text}."),
        _ if history.is_forced_pass_at(ply) => format!("{side} has no move and passes."),
        Some(time) => format!("{side} plays {text}{again} ({}, {}).", session.seating().name(mover), words::time(time)),
        None => format!("{side} plays {text}{again}."),
    }
}

/// `Black wins by 12.`, once the game is over.
pub fn result(session: &GameSession) -> Option<String> {
    let history = session.history();
    if let Some(side) = session.lost_on_time() {
        return Some(format!("{} loses on time, and {} wins.", history.side(side), history.side(!side)));
    }
    match session.resigned() {
        Some(side) => Some(format!("{} resigns, and {} wins.", history.side(side), history.side(!side))),
        None => describe::result(history).map(|result| capitalized(&result) + "."),
    }
}

/// `Black: human, White: level:5`.
pub fn players(session: &GameSession) -> String {
    Side::BOTH.map(|side| format!("{}: {}", session.history().side(side), session.seating().name(side))).join(", ")
}

/// `Black 0:59, White 1:00`, if the game has clocks.
pub fn clocks(session: &GameSession) -> Option<String> {
    let clocks = session.view().clocks?;
    Some(Side::BOTH.map(|side| format!("{} {}", session.history().side(side), clocks.text(side))).join(", "))
}

/// What an analysis rests on: `depth 9`, or `12,000 playouts`.
pub fn basis(analysis: &AnyAnalysis) -> String {
    match analysis.playouts {
        0 => format!("depth {}", analysis.depth),
        playouts => format!("{} playouts", words::count(playouts)),
    }
}

/// `depth 9, +2.00: f5 d6 c3`.
pub fn progress(analysis: &AnyAnalysis) -> String {
    let colon = if analysis.line.is_empty() { "" } else { ": " };
    format!("{}, {}{colon}{}", basis(analysis), analysis.score, describe::moves(&analysis.line))
}

/// An error as a sentence. A first word with a digit or a dot in it is a move or a file, and keeps its case.
pub fn sentence(error: &anyhow::Error) -> String {
    let text = format!("{error:#}.");
    let is_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    if is_word { capitalized(&text) } else { text }
}
