//! What a review found, and what follows from it.

use nply::{Game, History, Outcome, Side, Value, Verdict};

use crate::output::counted;

/// A game's moves, each judged against the best.
pub(crate) struct Assessment<G: Game> {
    /// By ply. `None` for a move that was not judged.
    pub(crate) moves: Vec<Option<Judgement<G>>>,
    /// How the last position stands.
    pub(crate) end: Option<Standing>,
    /// The best move there, if the game is not over.
    pub(crate) next: Option<G::Move>,
}

/// One move against the best one. Both values are for its mover, and from searches of one depth.
pub(crate) struct Judgement<G: Game> {
    pub(crate) side: Side,
    /// The move played, unless another is better.
    pub(crate) best: G::Move,
    pub(crate) best_value: Value,
    /// The value of the move played. It is never above the best one's.
    pub(crate) value: Value,
    /// Whether both values are exact.
    pub(crate) proven: bool,
}

/// What a position is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    /// For the first side.
    pub(crate) value: Value,
    pub(crate) proven: bool,
}

impl Standing {
    /// The standing that is worth `value` to `side`.
    pub(super) fn new(side: Side, value: Value, proven: bool) -> Standing {
        Standing { value: if side == Side::First { value } else { -value }, proven }
    }

    pub(super) fn at_end(outcome: Outcome) -> Standing {
        match (outcome.margin(Side::First), outcome.winner()) {
            (Some(margin), _) => Standing::new(Side::First, Value::points(margin), true),
            (None, Some(winner)) => Standing::new(winner, Value::win_in(0), true),
            (None, None) => Standing::new(Side::First, Value::ZERO, true),
        }
    }

    pub(super) fn value_for(self, side: Side) -> Value {
        if side == Side::First { self.value } else { -self.value }
    }
}

impl<G: Game> Judgement<G> {
    /// How the position stands after the move.
    pub(crate) fn after(&self) -> Standing {
        let value = match self.value.plies() {
            Some(plies) if self.value > Value::ZERO => Value::win_in(plies.saturating_sub(1)),
            Some(plies) => Value::loss_in(plies.saturating_sub(1)),
            None => self.value,
        };
        Standing::new(self.side, value, self.proven)
    }

    /// The best score less that of the move played, on the scale of [`Value::to_f64`].
    pub(crate) fn loss(&self) -> f64 {
        to_hundredths(self.best_value.to_f64() - self.value.to_f64())
    }

    /// Whether another move was better.
    pub(crate) fn is_mistake(&self) -> bool {
        self.value < self.best_value
    }

    /// The loss in points, unless a forced win or loss is involved.
    pub(super) fn points_lost(&self) -> Option<f64> {
        (self.best_value.plies().is_none() && self.value.plies().is_none()).then(|| self.loss())
    }

    /// Whether the move changed who stands to win.
    pub(super) fn changes_result(&self) -> bool {
        prospect::<G>(self.best_value) != prospect::<G>(self.value)
    }

    /// `4`, `0.25`, `win to draw` or `2 plies`. Empty for a best move.
    pub(crate) fn loss_text(&self) -> String {
        let name = |value: Value| match prospect::<G>(value) {
            Verdict::Draw if !self.proven => "open".to_owned(),
            verdict => verdict.to_string(),
        };
        match self.points_lost() {
            _ if !self.is_mistake() => String::new(),
            Some(points) if self.proven => format!("{points}"),
            Some(points) => format!("{points:.2}"),
            None if self.changes_result() => format!("{} to {}", name(self.best_value), name(self.value)),
            None => counted(self.loss() as u64, "ply"),
        }
    }
}

/// The result that `value` points to. Without a margin, an estimate points to none.
fn prospect<G: Game>(value: Value) -> Verdict {
    match value {
        _ if value == Value::ZERO || (!G::HAS_MARGIN && value.plies().is_none()) => Verdict::Draw,
        _ if value > Value::ZERO => Verdict::Win,
        _ => Verdict::Loss,
    }
}

/// Drops the noise of binary fractions.
fn to_hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl<G: Game> Assessment<G> {
    pub(super) fn unjudged(history: &History<G>) -> Assessment<G> {
        Assessment { moves: history.moves().iter().map(|_| None).collect(), end: None, next: None }
    }

    /// The judged moves of `side`.
    pub(crate) fn of(&self, side: Side) -> impl Iterator<Item = &Judgement<G>> {
        self.moves.iter().flatten().filter(move |judgement| judgement.side == side)
    }

    /// The sum of the losses of `side`.
    pub(crate) fn total(&self, side: Side) -> f64 {
        to_hundredths(self.of(side).map(Judgement::loss).sum())
    }

    /// The ply, from 0, of the move that decided the game: the last with which the side
    /// that ends behind changed the result or, failing that, its costliest.
    pub(crate) fn turning_point(&self) -> Option<usize> {
        let end = self.end?;
        let judged = self.moves.iter().enumerate().filter_map(|(ply, judgement)| Some((ply, judgement.as_ref()?)));
        let mistakes = judged.filter(|(_, judgement)| {
            judgement.is_mistake() && prospect::<G>(end.value_for(judgement.side)) != Verdict::Win
        });
        let last_change = mistakes.clone().rfind(|(_, judgement)| judgement.changes_result());
        last_change.or_else(|| mistakes.max_by(|a, b| a.1.loss().total_cmp(&b.1.loss()))).map(|(ply, _)| ply)
    }
}
