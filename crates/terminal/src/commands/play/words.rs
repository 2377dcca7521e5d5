//! The sentences that both modes say.

use std::time::Duration;

use nply::{Analysis, Notation, Side};

use super::state::State;
use crate::describe;
use crate::output::{self, capitalized};

/// `Black plays f5.`, with a computer's name and time.
pub(super) fn last_move<G: Notation>(state: &State<G>, thought: Option<Duration>) -> String {
    let history = state.history();
    let Some((&mv, earlier)) = history.moves().split_last() else { return String::new() };
    let before = &history.positions()[earlier.len()];
    let (side, text) = (G::side_name(before.turn()), G::move_text(mv));
    let again = history.outcome().is_none() && history.position().turn() == before.turn();
    let again = if again { " and moves again" } else { "" };
    match thought {
        _ if describe::is_forced_pass(before, mv) => format!("{side} has no move and passes."),
        Some(time) => {
            format!("{side} plays {text}{again} ({}, {}).", state.seating.name(before.turn()), output::time(time))
        }
        None => format!("{side} plays {text}{again}."),
    }
}

/// `Black wins by 12.`, once the game is over.
pub(super) fn result<G: Notation>(state: &State<G>) -> Option<String> {
    match state.resigned() {
        Some(side) => Some(format!("{} resigns, and {} wins.", G::side_name(side), G::side_name(!side))),
        None => describe::result(state.history()).map(|result| capitalized(&result) + "."),
    }
}

/// `Black: human, White: level:5`.
pub(super) fn players<G: Notation>(state: &State<G>) -> String {
    Side::BOTH.map(|side| format!("{}: {}", G::side_name(side), state.seating.name(side))).join(", ")
}

/// `depth 9, +2.00: f5 d6 c3`.
pub(super) fn progress<G: Notation>(analysis: &Analysis<G>) -> String {
    format!("depth {}, {}: {}", analysis.depth, analysis.score, describe::moves::<G>(&analysis.line))
}

/// An error as a sentence. A first word with a digit or a dot in it is a move or a file, and keeps its case.
pub(super) fn sentence(error: &anyhow::Error) -> String {
    let text = format!("{error:#}.");
    let is_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    if is_word { capitalized(&text) } else { text }
}
