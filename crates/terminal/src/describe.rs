//! Moves and games as text.

use nply::{Game, History, Notation};

use crate::App;

/// Whether `mv` is a pass that `position` leaves no choice about.
pub(crate) fn is_forced_pass<G: Game>(position: &G, mv: G::Move) -> bool {
    G::is_pass(mv) && position.moves().count() == 1
}

pub(crate) fn move_texts<G: Notation>(moves: &[G::Move]) -> Vec<String> {
    moves.iter().map(|&mv| G::move_text(mv)).collect()
}

/// `f5 d6 c3`.
pub(crate) fn moves<G: Notation>(moves: &[G::Move]) -> String {
    move_texts::<G>(moves).join(" ")
}

/// The number of the last of `moves`. Players do not count passes.
pub(crate) fn move_number<G: Game>(moves: &[G::Move]) -> usize {
    moves.iter().filter(|&&mv| !G::is_pass(mv)).count()
}

/// `Black wins by 12` or `a draw`, once the game is over.
pub(crate) fn result<G: Notation>(history: &History<G>) -> Option<String> {
    let outcome = history.outcome()?;
    Some(match outcome.winner().map(|side| (G::side_name(side), outcome.margin(side))) {
        Some((winner, Some(margin))) => format!("{winner} wins by {margin}"),
        Some((winner, None)) => format!("{winner} wins"),
        None if history.position().outcome().is_none() => "a draw by repetition".to_owned(),
        None => "a draw".to_owned(),
    })
}

/// The moves without forced passes, which other programs fill in and some cannot read.
pub(crate) fn transcript<G: Notation>(history: &History<G>) -> String {
    let plies = history.positions().iter().zip(history.moves());
    let written = plies.filter(|&(position, &mv)| !is_forced_pass(position, mv));
    let moves: Vec<String> = written.map(|(_, &mv)| G::move_text(mv)).collect();
    moves.join(if G::MOVE_WIDTH.is_some() { "" } else { " " })
}

/// Lines to paste elsewhere: where the game began if that is unusual, its moves, and its position.
pub(crate) fn exports<G: Notation>(app: &App<G>, history: &History<G>) -> String {
    let (mut lines, transcript) = (Vec::new(), transcript(history));
    if history.start() != &app.start && !history.moves().is_empty() {
        lines.push(format!("Start: {}", history.start().position_text()));
    }
    if !transcript.is_empty() {
        lines.push(format!("Transcript: {transcript}"));
    }
    lines.push(format!("Position: {}", history.position().position_text()));
    lines.join("\n")
}
