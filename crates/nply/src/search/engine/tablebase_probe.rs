//! Tablebase probes: what the tables say of a position in this game, and the line that goes with it.

use super::cycles::drawn_line::drawn_line;
use crate::rules::countdown::Countdown;
use crate::rules::repetition::Repetitions;
use crate::tablebase::{Entry, Label, Plan, Tablebase};
use crate::{Bounds, Game, Side, Value};

/// No line is longer, even if a game's moves of progress go round in a circle.
const LONGEST_LINE: usize = 20_000;

pub(super) struct TablebaseProbe<'a, G> {
    tables: &'a [Tablebase<G>],
    repetitions: Option<&'a Repetitions<G>>,
    /// The positions that the game's past has turned into draws: who is to move, and what they would be worth.
    spoiled: Vec<(Side, Entry<'a>)>,
}

impl<'a, G: Game> TablebaseProbe<'a, G> {
    pub(super) fn new(tables: &'a [Tablebase<G>], repetitions: Option<&'a Repetitions<G>>) -> TablebaseProbe<'a, G> {
        let tablebases = TablebaseProbe { tables, repetitions, spoiled: Vec::new() };
        let drawing = repetitions.into_iter().flat_map(Repetitions::positions);
        let spoiled = drawing.filter_map(|position| Some((position.turn(), tablebases.entry(position)?))).collect();
        TablebaseProbe { spoiled, ..tablebases }
    }

    /// A probe that meets damage is a miss, and the search then ends in an error.
    pub(super) fn has_failed(&self) -> bool {
        self.tables.iter().any(|table| table.ensure_whole().is_err())
    }

    fn entry(&self, position: &G) -> Option<Entry<'a>> {
        self.tables.iter().find_map(|table| table.entry(position).ok()?)
    }

    /// Best play by the tables, unless the game's past may be in its way.
    ///
    /// The way to a win leads only through nearer ones, so it is clear if none of those is spoiled.
    fn plan(&self, position: &G, entry: Entry<'_>, countdown: Countdown) -> Option<Plan> {
        let plan = entry.plan::<G>(countdown)?;
        let (winner, win) = for_winner(position.turn(), plan.label());
        let is_in_the_way = |&(turn, spoiled): &(Side, Entry<'_>)| {
            let own = |label| Some(for_winner(turn, label)).filter(|&(side, _)| side == winner).map(|(_, own)| own);
            match plan {
                Plan::ToEnd(_) => own(spoiled.bare).is_some_and(|own| own > win),
                Plan::ToProgress(_) => (spoiled.steps.into_iter().flatten())
                    .any(|&step| own(step).is_some_and(|own| own.lead >= win.lead && own.plies < win.plies)),
            }
        };
        (win == Label::DRAW || !self.spoiled.iter().any(is_in_the_way)).then_some(plan)
    }

    /// The true value of `position`, `ply` plies below the root, if a table has it.
    #[inline(never)]
    pub(super) fn value(&self, position: &G, ply: u32, countdown: Countdown) -> Option<Value> {
        Some(self.plan(position, self.entry(position)?, countdown)?.value::<G>()?.delayed(ply as i32))
    }

    /// The value in the bare game, where a table proves that the same side wins, but perhaps later.
    pub(super) fn win_in_time(&self, position: &G, countdown: Countdown) -> Option<Value> {
        let entry = self.entry(position)?;
        self.plan(position, entry, countdown).filter(|plan| plan.label() != Label::DRAW)?;
        entry.bare.value::<G>()
    }

    /// Where a value lies that the tables do not settle: between a draw and that of the bare game.
    #[inline(never)]
    pub(super) fn bounds(&self, position: &G, ply: u32) -> Bounds {
        let bare = self.entry(position).and_then(|entry| entry.bare.value::<G>());
        let range = |bare: Value| Bounds { lower: bare.min(Value::ZERO), upper: bare.max(Value::ZERO) };
        bare.map_or(Bounds::UNKNOWN, |bare| range(bare.delayed(ply as i32)))
    }

    /// The best moves of `position`, in `order` if one is given.
    pub(super) fn best_moves(&self, position: &G, countdown: Countdown, order: Option<&[G::Move]>) -> Vec<G::Move> {
        let Some(plan) = self.entry(position).and_then(|entry| entry.plan::<G>(countdown)) else { return Vec::new() };
        // The bare game breaks ties, so that a side that the rule has stopped still tries its hardest.
        let worth = |mv: G::Move| {
            let child = position.play(mv);
            let (entry, flip) = (self.entry(&child)?, child.turn() != position.turn());
            let bare = entry.bare.earlier(flip);
            if let Plan::ToEnd(_) = plan {
                return Some((bare, bare));
            }
            let step = entry.step(countdown.after(position, mv))?;
            Some((if position.is_progress(mv) { Label { plies: 0, ..step } } else { step }.earlier(flip), bare))
        };
        let mut moves = order.map_or_else(|| position.moves().collect(), <[_]>::to_vec);
        let best = moves.iter().filter_map(|&mv| worth(mv)).filter(|&(label, _)| label.lead == plan.label().lead).max();
        moves.retain(|&mv| best.is_some() && worth(mv) == best);
        moves
    }

    /// Best play from a position that the tables settle, to the end of the game or to a repetition.
    /// The `earlier` positions led to it, and its own moves are preferred in `order`.
    pub(super) fn line(
        &self,
        earlier: &[G],
        start: &G,
        mut countdown: Countdown,
        mut order: Option<&[G::Move]>,
    ) -> Vec<G::Move> {
        let (mut position, mut line) = (start.clone(), Vec::new());
        while !countdown.is_over() && line.len() < LONGEST_LINE {
            let Some(&mv) = self.best_moves(&position, countdown, order).first() else { break };
            if self.entry(&position).is_some_and(|entry| entry.bare == Label::DRAW) {
                let holding = &|it: &G| self.best_moves(it, Countdown::NEVER, None);
                line.extend(drawn_line(earlier, &position, countdown, order.and(Some(mv)), self.repetitions, holding));
                break;
            }
            line.push(mv);
            (countdown, position, order) = (countdown.after(&position, mv), position.play(mv), None);
            if self.repetitions.is_some_and(|repetitions| repetitions.draws(&position)) {
                break;
            }
        }
        line
    }
}

/// The side that `label` favours where `turn` is to move, and the label as that side sees it.
fn for_winner(turn: Side, label: Label) -> (Side, Label) {
    (if label.lead < 0 { !turn } else { turn }, Label { lead: label.lead.abs(), ..label })
}
