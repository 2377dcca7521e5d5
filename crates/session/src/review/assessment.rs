//! What a review found, and what follows from it.

use nply::{Outcome, Side, Value, Verdict};

use crate::erased::{AnyHistory, Move};
use crate::words::counted;

/// In a game with a margin, an estimate of less than this is no lead and no loss to speak of.
const CLEAR_MARGIN: f64 = 2.0;
/// With dice, the losses that earn `?` and `??`: in points of winning chance, and in points of a margin.
const MARKED_CHANCES: [f64; 2] = [2.0, 8.0];
const MARKED_MARGINS: [f64; 2] = [0.5, 2.0];

/// A game's moves, each judged against the best.
#[derive(Clone)]
pub struct Assessment {
    /// By ply. `None` for a move that was not judged.
    pub moves: Vec<Option<Judgement>>,
    /// How the last position stands.
    pub end: Option<Standing>,
    /// The best move there, if the game is not over.
    pub next: Option<Move>,
    /// Whether estimates are the mean of playouts, for want of an evaluation.
    pub is_by_playouts: bool,
    /// The plies of an opening that was given to the players. They count in no total.
    pub given_plies: usize,
}

/// One move against the best one. Both values are for its mover, and from searches of one depth.
#[derive(Clone)]
pub struct Judgement {
    pub side: Side,
    /// The move played, unless another is better.
    pub best: Move,
    /// How the game would go on after a better move. A stored review has that as a variation instead.
    pub sequel: Vec<Move>,
    pub best_value: Value,
    /// The value of the move played. It is never above the best one's.
    pub value: Value,
    /// Whether both values are exact.
    pub proven: bool,
    /// How the position stands after the move. What follows may prove it where `value` is an estimate.
    pub after: Standing,
    /// For a roll, which is never a mistake: how many points more than the average roll it is worth to its side.
    pub luck: Option<f64>,
    pub(super) has_margin: bool,
    pub(super) has_chance: bool,
    pub(super) is_by_playouts: bool,
}

/// What a position is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// For the first side.
    pub value: Value,
    pub proven: bool,
}

impl Standing {
    /// The standing that is worth `value` to `side`.
    pub fn new(side: Side, value: Value, proven: bool) -> Standing {
        Standing { value: if side == Side::First { value } else { -value }, proven }
    }

    pub fn at_end(outcome: Outcome) -> Standing {
        match (outcome.margin(Side::First), outcome.winner()) {
            (Some(margin), _) => Standing::new(Side::First, Value::points(margin), true),
            (None, Some(winner)) => Standing::new(winner, Value::win_in(0), true),
            (None, None) => Standing::new(Side::First, Value::ZERO, true),
        }
    }

    pub fn value_for(self, side: Side) -> Value {
        if side == Side::First { self.value } else { -self.value }
    }
}

impl Judgement {
    /// The score of the move for its mover: that of the position [after](Judgement::after) it, a ply sooner.
    pub fn score(&self) -> Value {
        a_ply_sooner(self.after.value_for(self.side))
    }

    /// The best score less that of the move played, on the scale of [`Value::to_f64`].
    pub fn loss(&self) -> f64 {
        to_hundredths(self.best_value.to_f64() - self.value.to_f64())
    }

    /// Whether another move was better.
    pub fn is_mistake(&self) -> bool {
        self.value < self.best_value
    }

    /// The loss in points, unless a forced win or loss is involved.
    pub fn points_lost(&self) -> Option<f64> {
        (self.best_value.plies().is_none() && self.value.plies().is_none()).then(|| self.loss())
    }

    /// Whether the move changed who stands to win.
    pub fn changes_result(&self) -> bool {
        !self.has_chance && self.prospect(self.best_value) != self.prospect(self.value)
    }

    /// `??` for a result thrown away, `?` for another loss that is more than the noise of estimates, or nothing.
    pub fn mark(&self) -> &'static str {
        if self.has_chance {
            let marked = if self.has_margin { MARKED_MARGINS } else { MARKED_CHANCES };
            return ["", "?", "??"][marked.into_iter().filter(|&least| self.loss() >= least).count()];
        }
        let is_certain = self.proven || self.points_lost().is_none();
        // What followed may have proven a loss that the search of this move did not see.
        let is_lost = self.value.to_f64() <= -CLEAR_MARGIN || (self.after.proven && self.score() < Value::ZERO);
        let is_swing =
            self.has_margin && self.best_value.to_f64() >= CLEAR_MARGIN && self.loss() >= CLEAR_MARGIN && is_lost;
        let noise = match (self.has_margin, self.is_by_playouts) {
            (true, _) => CLEAR_MARGIN,
            (false, false) => 1.0,
            (false, true) => 0.25,
        };
        match () {
            () if (self.changes_result() && is_certain) || is_swing => "??",
            () if self.is_mistake() && (is_certain || self.loss() >= noise) => "?",
            () => "",
        }
    }

    /// `e1 was better. Loss: 4 (exact).`, or that the move is the best.
    pub fn verdict(&self) -> String {
        let kind = if self.proven { "exact" } else { "estimated" };
        if let Some(luck) = self.luck_text() {
            format!("luck {luck} ({kind}).")
        } else if self.is_mistake() {
            format!("{} was better. Loss: {} ({kind}).", self.best.text, self.loss_text())
        } else {
            format!("the best move ({kind}).")
        }
    }

    /// `+3.25`, for a roll.
    pub fn luck_text(&self) -> Option<String> {
        self.luck.map(|luck| format!("{:+.2}", to_hundredths(luck)))
    }

    /// `4`, `0.25`, `win to draw` or `2 plies`. Empty for a best move.
    pub fn loss_text(&self) -> String {
        let name = |value: Value| match self.prospect(value) {
            Verdict::Draw if !self.proven => "open".to_owned(),
            verdict => verdict.to_string(),
        };
        match self.points_lost() {
            _ if !self.is_mistake() => String::new(),
            Some(points) if self.proven && !self.has_chance => format!("{points}"),
            Some(points) => format!("{points:.2}"),
            None if self.changes_result() => format!("{} to {}", name(self.best_value), name(self.value)),
            None => counted(self.loss() as u64, "ply"),
        }
    }

    /// `-4` or `-0.3`, for a list of moves.
    pub fn short_loss(&self) -> Option<String> {
        let loss = self.points_lost().filter(|_| self.is_mistake())?;
        Some(if (self.proven && !self.has_chance) || loss >= 1.95 {
            format!("-{loss:.0}")
        } else {
            format!("-{:.1}", loss.max(0.1))
        })
    }

    /// The result that `value` points to. Without a margin, an estimate points to none.
    fn prospect(&self, value: Value) -> Verdict {
        match value {
            _ if value == Value::ZERO || (!self.has_margin && value.plies().is_none()) => Verdict::Draw,
            _ if value > Value::ZERO => Verdict::Win,
            _ => Verdict::Loss,
        }
    }
}

/// The same value, counted from one ply before.
pub(super) fn a_ply_sooner(value: Value) -> Value {
    match value.plies() {
        Some(plies) if value > Value::ZERO => Value::win_in(plies + 1),
        Some(plies) => Value::loss_in(plies + 1),
        None => value,
    }
}

/// The same value, counted from one ply after.
pub(super) fn a_ply_later(value: Value) -> Value {
    match value.plies() {
        Some(plies) if value > Value::ZERO => Value::win_in(plies.saturating_sub(1)),
        Some(plies) => Value::loss_in(plies.saturating_sub(1)),
        None => value,
    }
}

/// Drops the noise of binary fractions.
fn to_hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Assessment {
    pub fn unjudged(history: &AnyHistory) -> Assessment {
        let moves = vec![None; history.plies()];
        Assessment { moves, end: None, next: None, is_by_playouts: false, given_plies: 0 }
    }

    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(Option::is_some)
    }

    /// The judged moves that count, each with its ply.
    pub fn counted(&self) -> impl DoubleEndedIterator<Item = (usize, &Judgement)> + Clone {
        let chosen = self.moves.iter().enumerate().skip(self.given_plies);
        chosen.filter_map(|(ply, judgement)| Some((ply, judgement.as_ref()?)))
    }

    /// Those of `side`.
    pub fn of(&self, side: Side) -> impl Iterator<Item = &Judgement> {
        self.counted().map(|(_, judgement)| judgement).filter(move |judgement| judgement.side == side)
    }

    /// The sum of the losses of `side`.
    pub fn total(&self, side: Side) -> f64 {
        to_hundredths(self.of(side).map(Judgement::loss).sum())
    }

    /// The sum of the luck of the rolls of `side`.
    pub fn luck(&self, side: Side) -> f64 {
        to_hundredths(self.of(side).filter_map(|judgement| judgement.luck).sum())
    }

    /// The ply, from 0, of the move that decided the game: the last with which the side
    /// that ends behind changed the result or, failing that, its costliest.
    pub fn turning_point(&self) -> Option<usize> {
        let end = self.end?;
        let mistakes = self.counted().filter(|(_, judgement)| {
            judgement.is_mistake() && judgement.prospect(end.value_for(judgement.side)) != Verdict::Win
        });
        let last_change = mistakes.clone().rfind(|(_, judgement)| judgement.changes_result());
        last_change.or_else(|| mistakes.max_by(|a, b| a.1.loss().total_cmp(&b.1.loss()))).map(|(ply, _)| ply)
    }
}
