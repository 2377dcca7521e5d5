//! A review as JSON and CSV, for programs.

use nply::record::Record;
use nply::{Notation, Side};
use serde_json::{Value as Json, json};

use super::assessment::Assessment;
use crate::describe;
use crate::output::{joined, json_number};

/// One object for the game, which is number `game` of its file.
pub(super) fn game_object<G: Notation>(game: usize, record: &Record<G>, assessment: &Assessment<G>) -> Json {
    let history = &record.history;
    let outcome = history.outcome();
    let name = |side: Side| Some(&record.players[side.index()]).filter(|name| !name.is_empty());
    let is_judged = assessment.moves.iter().any(Option::is_some);
    json!({
        "game": game,
        "first": name(Side::First),
        "second": name(Side::Second),
        "start": history.start().position_text(),
        "moves": (0..history.moves().len()).map(|ply| move_object(record, assessment, ply)).collect::<Vec<_>>(),
        "result": outcome.map(|outcome| outcome.verdict(Side::First).to_string()),
        "final_margin": outcome.and_then(|outcome| outcome.margin(Side::First)),
        "turning_point": assessment.turning_point().map(|ply| ply + 1),
        "total_loss": is_judged.then(|| Side::BOTH.map(|side| json_number(assessment.total(side)))),
        "next": assessment.next.map(G::move_text),
        "transcript": describe::transcript(history),
        "position": history.position().position_text(),
    })
}

/// A row for each move, with the game's number and margin.
pub(super) fn move_rows<G: Notation>(game: usize, record: &Record<G>, assessment: &Assessment<G>) -> Vec<Json> {
    let margin = record.history.outcome().and_then(|outcome| outcome.margin(Side::First));
    let row = |ply: usize| {
        joined([json!({ "game": game }), move_object(record, assessment, ply), json!({ "final_margin": margin })])
    };
    (0..record.history.moves().len()).map(row).collect()
}

fn move_object<G: Notation>(record: &Record<G>, assessment: &Assessment<G>, ply: usize) -> Json {
    let judgement = assessment.moves[ply].as_ref();
    json!({
        "ply": ply + 1,
        "turn": (["first", "second"][record.history.positions()[ply].turn().index()]),
        "move": G::move_text(record.history.moves()[ply]),
        "best": judgement.map(|judgement| G::move_text(judgement.best)),
        "loss": judgement.map(|judgement| json_number(judgement.loss())),
        "score": judgement.map(|judgement| json_number(judgement.value.to_f64())),
        "proven": judgement.is_some_and(|judgement| judgement.proven),
    })
}
