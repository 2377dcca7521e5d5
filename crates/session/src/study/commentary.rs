//! What every front end says on the analysis board.

use nply::Side;

use super::board::Study;
use crate::describe;
use crate::erased::AnyHistory;
use crate::words::capitalized;

impl Study {
    /// The move on show and the review's verdict on it or, in practice, the task.
    pub fn caption(&self) -> String {
        if let Some((practice, mistake)) = self.task() {
            let (played, loss) = (move_name(self.game(), practice.ply()), mistake.loss_text());
            let task = if practice.is_answered() { "" } else { " Find a better move." };
            return format!("Mistake {}. {played}, loss: {loss}.{task}", practice.progress());
        }
        let Some(ply) = self.here().plies().checked_sub(1) else { return "The start.".to_owned() };
        let played = move_name(self.here(), ply) + &self.steps()[ply + 1].mark;
        match self.judgement(ply) {
            _ if self.is_in_variation() => format!("{played}, in a variation."),
            _ if self.here().is_forced_pass_at(ply) => format!("{played}: it has no move."),
            Some(judgement) => format!("{played}: {}", judgement.verdict()),
            None => format!("{played}."),
        }
    }

    /// The result and its cause, if the position on show is the end.
    pub fn ending(&self) -> Option<String> {
        let result = match self.here() {
            end if end.is_same(self.game()) => describe::recorded_result(self.record(), end),
            here => describe::result(here),
        };
        let result = capitalized(&result?) + ".";
        Some([result].into_iter().chain(describe::ending(self.here())).collect::<Vec<_>>().join(" "))
    }

    /// The moves that the record has in place of the one on show.
    pub fn alternatives(&self) -> Vec<&str> {
        let Some(ply) = self.here().plies().checked_sub(1).filter(|_| self.practice.is_none()) else {
            return Vec::new();
        };
        let played = self.here().move_text_at(ply);
        self.steps()[ply].next.iter().map(String::as_str).filter(|other| *other != played).collect()
    }

    pub fn opening(&self) -> Option<&'static str> {
        self.names().name(self.here())
    }

    /// The turning point and each side's total, if there is a review.
    pub fn summary(&self) -> Option<String> {
        let (game, assessment) = (self.game(), self.assessment());
        let (first, _) = assessment.counted().next()?;
        let counts_points = game.info().has_margin || game.info().has_chance;
        let total = |side: Side| {
            let mistakes = assessment.of(side).filter(|it| !it.mark().is_empty()).count();
            let total = if counts_points { format!("{:.1}", assessment.total(side)) } else { mistakes.to_string() };
            format!("{} {total}", game.side(side))
        };
        let turning_point = assessment.turning_point().map(|ply| format!("move {}", game.move_number(ply + 1)));
        let turning_point = turning_point.as_deref().unwrap_or("none");
        let label = if counts_points { "Total loss" } else { "Mistakes" };
        let scope = if first > 0 { format!("After move {}. ", game.move_number(first)) } else { String::new() };
        let luck = Side::BOTH.map(|side| format!("{} {:+.1}", game.side(side), assessment.luck(side))).join(", ");
        let luck = if game.info().has_chance { format!(" Luck: {luck}.") } else { String::new() };
        Some(format!("{scope}Turning point: {turning_point}. {label}: {}.{luck}", Side::BOTH.map(total).join(", ")))
    }
}

/// `Move 34, White e1`.
fn move_name(history: &AnyHistory, ply: usize) -> String {
    let side = history.side(history.turn_at(ply));
    if history.is_pass_at(ply) {
        format!("{side} passes")
    } else if history.is_roll_at(ply) {
        format!("{side} rolls {}", history.move_text_at(ply))
    } else {
        format!("Move {}, {side} {}", history.move_number(ply + 1), history.move_text_at(ply))
    }
}
