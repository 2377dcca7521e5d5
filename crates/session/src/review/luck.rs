//! Judging a game with dice. A move loses what it gives away of the best one's chance.
//! A roll's luck is what it gains on the average roll.

use std::time::Duration;

use anyhow::Result;
use nply::{Query, Score, Selectivity, Stop};

use super::assess::Effort;
use super::assessment::{Assessment, Judgement, Standing};
use crate::erased::{Algorithm, AnyAnalysis, AnyEngine, AnyHistory};
use crate::limits::limits;

/// How long solving the whole game may take, with an evaluation to fall back on and with none.
const SOLVING_TIMES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// As [`assess`](super::assess).
pub(super) fn assess(
    engine: &mut dyn AnyEngine,
    history: &AnyHistory,
    mut assessment: Assessment,
    (effort, stop): (Effort, &Stop),
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Assessment> {
    let (total, mut line) = (history.plies(), history.clone());
    progress(0, total);
    if assessment.moves.iter().all(Option::is_none) {
        // The engine keeps what it has solved, which makes every judgement exact.
        let query = Query::new().time(SOLVING_TIMES[usize::from(!engine.has_evaluation())]).stop(stop.clone());
        engine.search(Algorithm::Solve, &history.until(0), &query, None)?;
    }
    let Some(last) = search(engine, history, effort, stop)? else { return Ok(assessment) };
    let end = history.outcome().map_or(standing(history, last.score), Standing::at_end);
    (assessment.end, assessment.next) = (Some(end), last.best().cloned());
    for ply in (0..total).rev() {
        if assessment.moves[ply].is_some() {
            continue;
        }
        line.truncate(ply);
        let Some(judgement) = judge(engine, history, &line, effort, stop)? else { break };
        assessment.is_by_playouts |= judgement.is_by_playouts;
        assessment.moves[ply] = Some(judgement);
        progress(total - ply, total);
    }
    Ok(assessment)
}

/// The move of `history` that follows its first part `before`. `None` if stopped.
pub(super) fn judge(
    engine: &mut dyn AnyEngine,
    history: &AnyHistory,
    before: &AnyHistory,
    effort: Effort,
    stop: &Stop,
) -> Result<Option<Judgement>> {
    let Some(analysis) = search(engine, before, effort, stop)? else { return Ok(None) };
    let (side, played) = (before.turn(), history.move_at(before.plies()));
    // A record may hold a roll that cannot come up.
    let score = analysis.moves.iter().find(|it| it.mv == played).map_or(analysis.score, |it| it.score);
    let better = analysis.moves.first().filter(|it| !before.is_roll_due() && it.score.value() > score.value());
    Ok(Some(Judgement {
        side,
        best: better.map_or(played, |it| it.mv.clone()),
        sequel: better.map(|it| it.line[1..].to_vec()).unwrap_or_default(),
        best_value: better.map_or(score, |it| it.score).value(),
        value: score.value(),
        proven: score.is_proven() && analysis.score.is_proven(),
        after: standing(before, score),
        luck: before.is_roll_due().then(|| score.value().to_f64() - analysis.score.value().to_f64()),
        has_margin: history.info().has_margin,
        has_chance: true,
        is_by_playouts: analysis.playouts > 0,
    }))
}

/// Every move or roll at one depth, or `None` if stopped.
fn search(engine: &mut dyn AnyEngine, game: &AnyHistory, effort: Effort, stop: &Stop) -> Result<Option<AnyAnalysis>> {
    let query = limits(effort.depth, None, effort.time).selectivity(Selectivity::FullWidth).all_moves(true);
    let analysis = engine.search(Algorithm::Hybrid, game, &query.stop(stop.clone()), None)?;
    Ok(Some(analysis).filter(|_| !stop.is_stopped()))
}

/// The standing that is worth `score` to the side to move in `game`.
fn standing(game: &AnyHistory, score: Score) -> Standing {
    Standing::new(game.turn(), score.value(), score.is_proven())
}
