//! The state of a running check, and the order in which it tests a position.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::idle::Usage;
use super::keys::Seen;
use super::line::Line;
use super::notation::Reader;
use super::prover::Prover;
use super::rule::{Checked, Fault, message_of};
use super::{Check, Rule, contracts, dice, play};
use crate::{Evaluator, Game};

/// What a check covered without finding a fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The random games played.
    pub games: u32,
    /// The positions examined.
    pub positions: u64,
    /// The positions in which a speed hook made a claim, and plain search proved it right.
    pub confirmed: u64,
    /// The positions in which a speed hook made a claim too deep for plain search to decide.
    pub undecided: u64,
    /// A sentence for each hook or constant that does nothing, because another is missing.
    pub idle: Vec<&'static str>,
}

pub(super) struct Examiner<'a, G: Game> {
    pub(super) check: &'a Check<G>,
    pub(super) line: Line<G>,
    pub(super) seen: Seen<G>,
    pub(super) prover: Prover<G>,
    pub(super) report: Report,
    /// Two of them, which are shown different positions, so that any state they keep differs.
    evaluators: Option<[Evaluator<G>; 2]>,
    reader: Reader,
    usage: Usage,
}

impl<'a, G: Game> Examiner<'a, G> {
    pub(super) fn new(check: &'a Check<G>) -> Examiner<'a, G> {
        let write = check.text.as_ref().map_or((|_, mv| format!("{mv:?}")) as fn(&G, _) -> _, |text| text.move_text);
        Examiner {
            check,
            line: Line { positions: vec![check.start.clone()], moves: Vec::new(), write },
            seen: Seen::new(),
            prover: Prover::new(),
            report: Report::default(),
            evaluators: None,
            reader: Reader::new(check.seed),
            usage: Usage::default(),
        }
    }

    /// Runs `work`, and turns a panic of the game into a fault.
    pub(super) fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Checked) -> Checked {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            let detail = format!("the game panicked: {}", message_of(panic.as_ref()));
            Err(Fault { rule: Rule::NoPanic, detail })
        })
    }

    /// Tests the position at the end of the line against every rule that needs no search.
    pub(super) fn examine(&mut self) -> Checked {
        dice::rolls(&self.line)?;
        let children = contracts::children(&mut self.line)?;
        contracts::repetition(&mut self.line, &children)?;
        contracts::symmetries(&self.line, &children)?;
        let evaluators = self.evaluators.get_or_insert_with(|| [G::evaluator(), G::evaluator()]);
        contracts::evaluation(self.line.position(), &children, evaluators)?;
        self.seen.meet_with_children(&mut self.line, &children, &mut evaluators[0])?;
        contracts::hints(&self.line, &children)?;
        contracts::tablebase_index(&self.line, &children)?;
        play::noisy_moves(&mut self.line)?;
        play::null_move(self.line.position())?;
        play::playout_move(self.line.position(), &children)?;
        play::progress(&mut self.line, &children)?;
        self.usage.note(self.line.position(), &children);
        if let Some(text) = &self.check.text {
            (text.examine)(&mut self.reader, &self.line, &children)?;
        }
        if let Some(picture) = &self.check.picture {
            picture.examine(&self.line, &children)?;
        }
        Ok(())
    }

    /// The tests that belong to no one position.
    pub(super) fn finish(&mut self) -> Checked {
        self.line.replay(&[]);
        self.report.idle = self.usage.idle_hooks(&self.check.start);
        self.check.text.as_ref().map_or(Ok(()), |text| (text.finish)(&mut self.reader, &self.line))
    }
}
