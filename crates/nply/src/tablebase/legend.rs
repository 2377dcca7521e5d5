//! What a table's codes stand for, and what that is worth under a no-progress rule.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use serde::{Deserialize, Serialize};

use super::body::Code;
use super::label::Label;
use crate::rules::countdown::Countdown;
use crate::{Game, Score, Value};

/// The meaning of each code, from 1 up.
pub(super) struct Legend {
    pub(super) labels: Vec<Label>,
    /// The [steps](Entry::steps) of each, in a table that knows a no-progress rule.
    pub(super) steps: Option<Vec<Vec<Label>>>,
}

/// What a tablebase holds. Symmetric positions count once, and finished games count too.
/// A win that a no-progress rule stops, however early it is begun, is a draw.
///
/// With dice it counts only the positions that are stored: those before a roll, and a few decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// All the positions.
    pub positions: u64,
    /// Those that the side to move wins.
    pub wins: u64,
    /// Those that it loses.
    pub losses: u64,
    /// The others.
    pub draws: u64,
    /// The most plies that best play takes to end a game that is not drawn, if no rule hurries it.
    pub longest: u32,
}

/// A code, and how far its position is from the next progress on the way to some lead, if that can be reached.
type Pair = (Code, Option<u32>);

impl Legend {
    pub(super) fn entry(&self, code: Code) -> Option<Entry<'_>> {
        let place = code.checked_sub(1)? as usize;
        let steps = self.steps.as_ref().and_then(|steps| steps.get(place)).map(Vec::as_slice);
        Some(Entry { bare: *self.labels.get(place)?, steps })
    }

    /// Counts the positions that have these `codes`.
    pub(super) fn summary(&self, codes: impl Iterator<Item = usize>) -> Summary {
        let (mut summary, mut counts) = (Summary::default(), vec![0; self.labels.len() + 1]);
        codes.for_each(|code| counts[code] += 1);
        for (code, count) in (0..).zip(counts).filter(|&(_, count)| count > 0) {
            let Some(entry) = self.entry(code) else { continue };
            let lead = entry.step(Countdown::NEVER).unwrap_or(entry.bare).lead;
            *match lead {
                1.. => &mut summary.wins,
                0 => &mut summary.draws,
                _ => &mut summary.losses,
            } += count;
            summary.positions += count;
            summary.longest = summary.longest.max(if lead == 0 { 0 } else { entry.bare.plies });
        }
        summary
    }

    /// Adds the steps to the lead `margin`, which is the narrowest so far. Returns the new code of each of `pairs`.
    pub(super) fn split(&mut self, margin: i16, pairs: impl Iterator<Item = Pair>) -> HashMap<Pair, Code, FixedState> {
        let mut codes: HashMap<Pair, Code, FixedState> = HashMap::default();
        pairs.for_each(|pair| *codes.entry(pair).or_default() = 0);
        let mut sorted: Vec<Pair> = codes.keys().copied().collect();
        sorted.sort_unstable();
        let (mut labels, mut all_steps) = (Vec::new(), Vec::new());
        for (code, plies) in sorted {
            let Some(Entry { bare, steps }) = self.entry(code) else { continue };
            let mut steps = steps.unwrap_or_default().to_vec();
            let nearer = plies.filter(|&plies| steps.last().is_none_or(|wider| plies < wider.plies));
            steps.extend(nearer.map(|plies| Label { lead: margin * bare.lead.signum(), plies }));
            labels.push(bare);
            all_steps.push(steps);
            codes.insert((code, plies), labels.len() as Code);
        }
        *self = Legend { labels, steps: Some(all_steps) };
        codes
    }
}

/// All that a table knows of a position.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    /// With no rule about progress.
    pub(crate) bare: Label,
    /// Each lead that can be forced under the rule, widest first, with the plies to the next progress or the end.
    /// A game without a margin has at most one: its distance to zeroing (DTZ).
    pub(crate) steps: Option<&'a [Label]>,
}

/// What best play leads to, and what its plies count.
#[derive(Clone, Copy)]
pub(crate) enum Plan {
    /// The shortest win of the bare game comes in time.
    ToEnd(Label),
    /// The winner, if there still is one, must first see to its next progress.
    ToProgress(Label),
}

impl Entry<'_> {
    /// The widest lead whose next progress comes in time. `None` if the table does not know the rule.
    pub(crate) fn step(self, countdown: Countdown) -> Option<Label> {
        Some(self.steps?.iter().copied().find(|step| countdown.allows(step.plies)).unwrap_or(Label::DRAW))
    }

    /// `None` if the rule may matter, and the table does not know it.
    pub(crate) fn plan<G: Game>(self, countdown: Countdown) -> Option<Plan> {
        // The loser of a game for points may put the end off by losing more.
        let plies = if G::HAS_MARGIN && self.bare.plies > 0 { u32::MAX } else { self.bare.plies };
        if countdown.allows(plies) { Some(Plan::ToEnd(self.bare)) } else { self.step(countdown).map(Plan::ToProgress) }
    }

    /// In a game that starts from its position.
    pub(super) fn score<G: Game>(self) -> Score {
        match self.plan::<G>(Countdown::fresh::<G>()).map(Plan::value::<G>) {
            Some(Some(value)) => Score::exact::<G>(value),
            Some(None) => Score::verdict_only(self.bare.nearest_value::<G>()),
            None => Score::estimate(self.bare.nearest_value::<G>()),
        }
    }
}

impl Plan {
    pub(crate) fn label(self) -> Label {
        let (Plan::ToEnd(label) | Plan::ToProgress(label)) = self;
        label
    }

    /// `None` for a win or a loss whose end is too far away, or is not known.
    pub(crate) fn value<G: Game>(self) -> Option<Value> {
        match self {
            Plan::ToProgress(label) if !G::HAS_MARGIN && label.lead != 0 => None,
            _ => self.label().value::<G>(),
        }
    }
}
