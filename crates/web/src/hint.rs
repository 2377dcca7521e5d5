//! A score for every move.

use std::time::Duration;

use anyhow::Result;
use nply::Stop;
use nply_session::describe;
use nply_session::erased::AnyScoredMove;
use nply_session::play::{GameSession, narration};
use serde::Serialize;

/// A page deepens a hint by asking again.
const LONGEST: Duration = Duration::from_secs(5);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Hint {
    basis: String,
    /// Whether more time would change nothing.
    is_proven: bool,
    /// The best first.
    moves: Vec<Scored>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Scored {
    text: String,
    score: String,
    /// For a cell of the board.
    short: String,
    is_best: bool,
    sequel: String,
}

pub(crate) fn hint(session: &GameSession, milliseconds: u64, stop: &Stop) -> Result<Hint> {
    let (history, time) = (session.shown(), Duration::from_millis(milliseconds).min(LONGEST));
    let found = session.seating().adviser().hint(history, time, stop, None)?;
    let scored = |it: &AnyScoredMove| Scored {
        text: it.mv.text.clone(),
        score: describe::score(it.score),
        short: describe::short_score(it.score, 6, false),
        is_best: it.score.value() == found.moves[0].score.value(),
        sequel: describe::moves(it.line.get(1..).unwrap_or_default()),
    };
    let mut basis = format!("For {}, by {}", history.mover(), narration::basis(&found));
    if found.playouts > 0 {
        basis += &format!(": a score is {} of them", describe::playout_meaning(history.info()));
    }
    if history.info().has_chance && found.playouts == 0 {
        basis += if history.info().has_margin { ": the expected margin" } else { ": the chance of winning" };
    }
    let is_proven = found.moves.iter().all(|it| it.score.is_proven());
    Ok(Hint { basis, is_proven, moves: found.moves.iter().map(scored).collect() })
}
