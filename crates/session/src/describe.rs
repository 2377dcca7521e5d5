//! Moves and games as text.

use crate::door::{AnyHistory, Move, PastRule};

pub fn move_texts(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.text.clone()).collect()
}

/// `f5 d6 c3`.
pub fn moves(moves: &[Move]) -> String {
    move_texts(moves).join(" ")
}

/// `Black wins by 12` or `a draw`, once the game is over.
pub fn result(history: &AnyHistory) -> Option<String> {
    let outcome = history.outcome()?;
    Some(match outcome.winner().map(|side| (history.facts().side(side), outcome.margin(side))) {
        Some((winner, Some(margin))) => format!("{winner} wins by {margin}"),
        Some((winner, None)) => format!("{winner} wins"),
        None => match history.drawn_by() {
            Some(PastRule::Repetition) => "a draw by repetition",
            Some(PastRule::NoProgress) => "a draw for lack of progress",
            None => "a draw",
        }
        .to_owned(),
    })
}

/// What a score from playouts stands for.
pub fn playout_meaning(has_margin: bool) -> &'static str {
    if has_margin { "the mean final margin" } else { "the mean result, from -1 to +1," }
}

/// The moves without forced passes, which other programs fill in and some cannot read.
pub fn transcript(history: &AnyHistory) -> String {
    let written = (0..history.plies()).filter(|&ply| !history.is_forced_pass_at(ply));
    written.map(|ply| history.move_text_at(ply)).collect::<Vec<_>>().join(history.facts().separator)
}

/// Lines to paste elsewhere: where the game began if that is unusual, its moves, and its position.
pub fn exports(history: &AnyHistory) -> String {
    let (mut lines, transcript) = (Vec::new(), transcript(history));
    if !history.has_usual_start() && history.plies() > 0 {
        lines.push(format!("Start: {}", history.position_text_at(0)));
    }
    if !transcript.is_empty() {
        lines.push(format!("Transcript: {transcript}"));
    }
    lines.push(format!("Position: {}", history.position_text()));
    lines.join("\n")
}
