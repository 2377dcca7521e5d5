//! Why a move cannot be made by pointing at a spot.

use nply::{Cell, Spot, Surface};

use super::view::{Board, Choice, size_letter};
use crate::erased::{AnyHistory, Move};

/// More moves than these are not listed.
const FEW_MOVES: usize = 6;

/// Why `spot` cannot follow the spots that are `held`, on the `board` at the end of `history`.
pub fn refusal(history: &AnyHistory, board: &Board, held: &[Spot], spot: Spot) -> String {
    let (mover, turn) = (history.mover(), history.turn());
    if board.choices.is_empty() {
        return "the game is over".to_owned();
    }
    if history.is_roll_due() {
        return format!("{mover} has yet to roll");
    }
    let moves = Vec::from_iter(board.choices.iter().map(|choice| choice.text.as_str()));
    let listed =
        |lead: &str| if moves.len() > FEW_MOVES { String::new() } else { format!("{lead}{}", moves.join(", ")) };
    if board.choices.iter().any(|it| it.chosen().is_some() && it.spots[..it.spots.len() - 1] == *held) {
        return "choose one of the pieces on offer".to_owned();
    }
    if must_capture(history, board) {
        return format!("{mover} must capture{}", listed(": "));
    }
    let piece = match (spot, board.cell(spot)) {
        (Spot::Reserve(piece), _) | (_, Some(&Cell::Piece(piece))) => Some(piece),
        _ => None,
    };
    let is_picking_up = held.is_empty() && board.is_played_by_carrying();
    match piece {
        Some(piece) if is_picking_up && piece.side != turn => {
            format!("that piece is {}'s, and {mover} is to move", history.side(piece.side))
        }
        Some(piece) if is_picking_up && board.picture.reserves.contains(&(piece, 0)) && board.cell(spot).is_none() => {
            format!("{mover} has no such piece left")
        }
        Some(_) if is_picking_up => "that piece has no move".to_owned(),
        None if is_picking_up => format!("first pick up one of {mover}'s pieces"),
        _ => match objection(history, board, &[held, &[spot]].concat()) {
            Some(reason) => reason,
            None if !held.is_empty() => "the piece cannot go there".to_owned(),
            None if board.look().surface == Surface::Rack => "that column is full".to_owned(),
            None => format!("{mover} has no move there{}", listed(&format!("; {mover}'s moves are "))),
        },
    }
}

/// Whether pieces are carried, and every move at the end of `history` takes one of the other side's.
pub fn must_capture(history: &AnyHistory, board: &Board) -> bool {
    let other = (!history.turn()).index();
    let left = |game: &AnyHistory| Some(game.picture_at(game.plies())?.counts?[other]);
    let captures = |mv: &Move| {
        let mut after = history.alone();
        after.play(mv).is_ok() && left(&after) < left(history)
    };
    board.is_played_by_carrying() && history.legal_moves().iter().all(captures)
}

/// What the game itself says against a move, if it writes its moves as the names of their spots.
fn objection(history: &AnyHistory, board: &Board, spots: &[Spot]) -> Option<String> {
    let is_spelled = |choice: &Choice| {
        let parsed = spelled(board, &choice.spots).and_then(|text| history.parse_move(&text).ok());
        choice.spots.is_empty() || parsed.is_some_and(|mv| mv.text == choice.text)
    };
    let text = spelled(board, spots).filter(|_| board.choices.iter().all(is_spelled))?;
    history.parse_move(&text).err().map(|reason| reason.to_string())
}

/// `d3`, `a1-b2` or `Lb2`.
fn spelled(board: &Board, spots: &[Spot]) -> Option<String> {
    let label = |labels: &[String], index: usize| labels.get(index).filter(|label| !label.is_empty()).cloned();
    let name = |&spot: &Spot| match spot {
        Spot::Reserve(piece) => size_letter(piece.shape).map(str::to_owned),
        Spot::Cell { column, row } => {
            Some(label(&board.picture.column_labels, column)? + &label(&board.picture.row_labels, row)? + "-")
        }
        _ => None,
    };
    Some(spots.iter().map(name).collect::<Option<String>>()?.trim_end_matches('-').to_owned())
}
