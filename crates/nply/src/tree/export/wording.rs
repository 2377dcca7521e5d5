//! A tree's values and its search, in words.

use crate::tree::alpha_beta::{Bound, Cutoff, Limit, Visit};
use crate::{Score, Side, Value};

pub(super) struct Wording<'t> {
    pub(super) game: &'static str,
    pub(super) depth: usize,
    pub(super) sides: [&'static str; 2],
    pub(super) root_side: Side,
    /// Where there are estimates or margins, 0 stays a number.
    pub(super) is_zero_a_draw: bool,
    pub(super) has_chance: bool,
    /// Whether values are winning chances.
    pub(super) counts_chances: bool,
    pub(super) is_best_first: bool,
    /// By a node's id.
    pub(super) mention: Box<dyn Fn(usize) -> Mention + 't>,
}

/// The move that leads to a node.
pub(super) struct Mention {
    pub(super) mv: String,
    pub(super) ply: u32,
    pub(super) is_by_max: bool,
}

impl Wording<'_> {
    /// What the tree is and how to read its values, in a line.
    pub(super) fn title(&self) -> String {
        let order = if self.is_best_first { ", best move first" } else { "" };
        let meaning = match (self.has_chance, self.counts_chances) {
            (false, _) => "",
            (true, true) => ": the chance of winning",
            (true, false) => ": the expected margin",
        };
        format!("{} to depth {}{order}, values for {}{meaning}", self.game, self.depth, self.side(true))
    }

    /// The name of MAX, or else of MIN.
    pub(super) fn side(&self, is_max: bool) -> &'static str {
        self.sides[if is_max { self.root_side } else { !self.root_side }.index()]
    }

    /// `+1.25`, `53.06%`, `draw` or `win at ply 5`, which says where a distance counts from.
    pub(super) fn value(&self, value: Value) -> String {
        match (value.plies(), value > Value::ZERO) {
            (Some(0), true) => "won".to_owned(),
            (Some(0), false) => "lost".to_owned(),
            (Some(ply), true) => format!("win at ply {ply}"),
            (Some(ply), false) => format!("loss at ply {ply}"),
            (None, _) if self.counts_chances => format!("{:.2}%", 50.0 + value.to_f64()),
            (None, _) if value == Value::ZERO && self.is_zero_a_draw => "draw".to_owned(),
            (None, _) => value.to_string(),
        }
    }

    /// The minimax value, with how sure it is.
    pub(super) fn score(&self, score: Score) -> String {
        if score.plies() == Some(0) || (self.has_chance && score.verdict().is_none()) {
            self.value(score.value())
        } else {
            score.to_string()
        }
    }

    /// As data has it: a winning chance is from 0 to 1.
    pub(super) fn number(&self, value: Value) -> f64 {
        if self.counts_chances { f64::from(5000 + value.0) / 10_000.0 } else { value.to_f64() }
    }

    /// `≤ +1.25`.
    pub(super) fn returned(&self, visit: &Visit) -> String {
        let sign = match visit.bound {
            Bound::Exact => "",
            Bound::Lower => "≥ ",
            Bound::Upper => "≤ ",
        };
        format!("{sign}{}", self.value(visit.returned))
    }

    /// Alpha and beta on entry.
    pub(super) fn window(&self, visit: &Visit) -> [String; 2] {
        let end = |limit: Option<Limit>, open: &str| limit.map_or(open.to_owned(), |limit| self.value(limit.value));
        [format!("α {}", end(visit.alpha, "-∞")), format!("β {}", end(visit.beta, "+∞"))]
    }

    /// Why moves of the visited node are skipped, if any are.
    pub(super) fn reason(&self, visit: &Visit) -> Option<String> {
        let Cutoff { cause, skipped } = visit.cutoff?;
        let (cause, [max, min]) = ((self.mention)(cause), [true, false].map(|is_max| self.side(is_max)));
        let limit = if cause.is_by_max { visit.beta? } else { visit.alpha? };
        let (mv, source) = (cause.mv, (self.mention)(limit.source));
        let [here, elsewhere] = [visit.returned, limit.value].map(|value| self.noun(value));
        let source = format!("{} at ply {}", source.mv, source.ply);
        let rest = if skipped == 1 { "the other move is".to_owned() } else { format!("the other {skipped} moves are") };
        Some(if cause.is_by_max {
            format!(
                "With {mv}, {max} gets {here} or better, but {min} can already hold {max} to {elsewhere} (β) \
                 by {source}, so {min} has no need to allow this, whatever {rest} worth."
            )
        } else {
            format!(
                "With {mv}, {min} holds {max} to {here} or worse, but {max} can already get {elsewhere} (α) \
                 by {source}, so {max} has no need to come here, whatever {rest} worth."
            )
        })
    }

    /// A value as a part of a sentence.
    fn noun(&self, value: Value) -> String {
        let text = self.value(value);
        if text.starts_with(char::is_alphabetic) { format!("a {text}") } else { text }
    }
}
