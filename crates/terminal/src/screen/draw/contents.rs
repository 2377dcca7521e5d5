//! What there is to show at one spot, whichever way it is then drawn.

use nply::{Cell, Spot};
use nply_session::board::Trace;
use nply_session::describe::short_score;

use crate::screen::scene::Scene;

pub(super) struct Square {
    pub(super) cell: Cell,
    /// How many are left, in a reserve.
    pub(super) count: Option<u32>,
    pub(super) trace: Option<Trace>,
    /// What players call it, if not by its column and row.
    pub(super) name: Option<String>,
    pub(super) has_star: bool,
    pub(super) has_cursor: bool,
    pub(super) is_held: bool,
    /// A legal move, or a place for the piece in hand.
    pub(super) is_legal: bool,
    pub(super) is_best: bool,
    /// Among the cells that decided the game, as the last move's may be too.
    pub(super) is_decisive: bool,
    pub(super) score: Option<String>,
}

impl Square {
    /// For a square of `width` characters.
    pub(super) fn at(scene: &Scene, spot: Spot, width: u16) -> Square {
        let (board, pointer) = (&scene.board, &scene.pointer);
        let reserve = board.picture.reserves.iter().find(|&&(piece, _)| spot == Spot::Reserve(piece));
        let cell = match (reserve, spot) {
            (Some(&(piece, 1..)), _) | (_, Spot::Choice(piece)) => Cell::Piece(piece),
            _ => board.cell(spot).cloned().unwrap_or(Cell::Gap),
        };
        let is_holding = !pointer.held.is_empty();
        let is_legal = if is_holding { pointer.is_option(board, spot) } else { board.is_marked_legal(spot) };
        let score = scene.score_at(spot);
        let is_top = score.zip(scene.scores.first()).is_some_and(|(score, (_, top))| score.value() == top.value());
        Square {
            cell,
            count: reserve.map(|&(_, count)| count),
            trace: board.trace(spot).filter(|_| !is_holding),
            name: board.name(spot),
            has_star: board.picture.stars.contains(&spot),
            has_cursor: pointer.cursor == Some(spot),
            is_held: pointer.held.contains(&spot),
            is_legal: is_legal && scene.invites_move,
            is_best: is_top || scene.best.contains(&spot),
            is_decisive: board.picture.decisive.contains(&spot),
            score: score.map(|score| short_score(score, width, scene.has_fractions())),
        }
    }
}
