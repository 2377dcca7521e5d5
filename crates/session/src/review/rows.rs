//! A review as data for programs. The keys are a promise.

use nply::Side;
use serde::Serialize;

use super::assessment::Assessment;
use crate::answers::Number;
use crate::describe;
use crate::erased::{AnyHistory, AnyRecord};

#[derive(Clone, Debug, Serialize)]
pub struct ReviewedGame {
    /// Its number in its file.
    pub game: usize,
    first: Option<String>,
    second: Option<String>,
    start: String,
    pub moves: Vec<ReviewedMove>,
    result: Option<String>,
    pub final_margin: Option<i32>,
    turning_point: Option<usize>,
    total_loss: Option<[Number; 2]>,
    next: Option<String>,
    transcript: String,
    position: String,
    by_playouts: bool,
    termination: Option<&'static str>,
    /// Only with dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    total_luck: Option<[Number; 2]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReviewedMove {
    ply: usize,
    turn: &'static str,
    #[serde(rename = "move")]
    mv: String,
    best: Option<String>,
    loss: Option<Number>,
    score: Option<Number>,
    proven: bool,
    #[serde(flatten)]
    dice: Option<Luck>,
}

/// What a move has only in a game with dice.
#[derive(Clone, Debug, Serialize)]
struct Luck {
    is_roll: bool,
    luck: Option<Number>,
}

/// A difference in `points` as data has it: a winning chance is from 0 to 1.
fn difference(history: &AnyHistory, points: f64) -> Number {
    Number(if history.info().counts_chances() { (100.0 * points).round() / 10_000.0 } else { points })
}

impl ReviewedGame {
    pub fn new(game: usize, record: &dyn AnyRecord, history: &AnyHistory, assessment: &Assessment) -> ReviewedGame {
        let outcome = history.outcome();
        let [first, second] = record.players().clone().map(|name| Some(name).filter(|name| !name.is_empty()));
        let is_judged = assessment.moves.iter().any(Option::is_some);
        ReviewedGame {
            game,
            first,
            second,
            start: history.position_text_at(0),
            moves: (0..history.plies()).map(|ply| ReviewedMove::new(history, assessment, ply)).collect(),
            result: if record.early_end().is_some() { record.result() } else { outcome }
                .map(|outcome| outcome.verdict(Side::First).to_string()),
            final_margin: outcome.and_then(|outcome| outcome.margin(Side::First)),
            turning_point: assessment.turning_point().map(|ply| ply + 1),
            total_loss: is_judged.then(|| Side::BOTH.map(|side| difference(history, assessment.total(side)))),
            next: assessment.next.as_ref().map(|mv| mv.text.clone()),
            transcript: describe::transcript(history),
            position: history.position_text(),
            by_playouts: assessment.is_by_playouts,
            termination: record.early_end(),
            total_luck: (is_judged && history.info().has_chance)
                .then(|| Side::BOTH.map(|side| difference(history, assessment.luck(side)))),
        }
    }
}

impl ReviewedMove {
    fn new(history: &AnyHistory, assessment: &Assessment, ply: usize) -> ReviewedMove {
        let (judgement, is_roll) = (assessment.moves[ply].as_ref(), history.is_roll_at(ply));
        let even = if history.info().counts_chances() { 50.0 } else { 0.0 };
        let luck = judgement.and_then(|judgement| Some(difference(history, judgement.luck?)));
        ReviewedMove {
            ply: ply + 1,
            turn: ["first", "second"][history.turn_at(ply).index()],
            mv: history.move_text_at(ply),
            best: judgement.filter(|_| !is_roll).map(|judgement| judgement.best.text.clone()),
            loss: judgement.map(|judgement| difference(history, judgement.loss())),
            score: judgement.map(|judgement| difference(history, even + judgement.score().to_f64())),
            proven: judgement.is_some_and(|judgement| judgement.proven),
            dice: history.info().has_chance.then_some(Luck { is_roll, luck }),
        }
    }
}
