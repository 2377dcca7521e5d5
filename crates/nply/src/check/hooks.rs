//! The hooks that make claims about a position's value, held against plain search.

use super::Rule;
use super::examiner::Examiner;
use super::line::{Line, MOST_MOVES, moves_of};
use super::prover::Prover;
use super::rule::{Checked, Fault, require};
use crate::{Bounds, Game, Value};

/// The depths of the searches for a proof, which end sooner when their budget does.
const DEPTHS: [u32; 12] = [1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30, 48];
/// The most thresholds that a hook is asked about in one position.
const MOST_THRESHOLDS: usize = 300;

/// How many positions plain search may visit for one claim.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Quick = 100,
    Deep = 5000,
}

/// What became of a position's claims. Of two findings, the greater stands for both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    NoClaim,
    Confirmed,
    Undecided,
}

/// Tests the hooks at the end of the examiner's line.
pub(super) fn examine<G: Game>(examiner: &mut Examiner<'_, G>, effort: Effort) -> Checked<Finding> {
    let mut trial = HookTest { line: &mut examiner.line, prover: &mut examiner.prover, effort };
    let position = trial.line.position().clone();
    let candidates = trial.candidates()?;
    let is_over = position.outcome().is_some();
    let bounds =
        trial.claims(Rule::Bounds, &|threshold| if is_over { Bounds::UNKNOWN } else { position.bounds(threshold) })?;
    let direct = trial.claims(Rule::SolveDirectly, &|threshold| match position.solve_directly(threshold) {
        Some(answer) if answer > threshold => Bounds::at_least(answer),
        Some(answer) => Bounds::at_most(answer),
        None => Bounds::UNKNOWN,
    })?;
    Ok(candidates.max(bounds).max(direct))
}

struct HookTest<'a, G: Game> {
    line: &'a mut Line<G>,
    prover: &'a mut Prover<G>,
    effort: Effort,
}

impl<G: Game> HookTest<'_, G> {
    /// Tries to refute the boldest claims of `hook`, one each way.
    fn claims(&mut self, rule: Rule, hook: &dyn Fn(Value) -> Bounds) -> Checked<Finding> {
        let mover = self.line.position().turn();
        let [lower, upper] = boldest_claims(hook, G::HAS_MARGIN);
        let mut finding = Finding::NoClaim;
        // "At least X" is wrong if the opponent gets more than -X, and "at most X" if the mover gets more than X.
        for (claim, side, claimed, proved) in
            [(lower, !mover, "at least", "at most"), (upper, mover, "at most", "at least")]
        {
            let Some(Claim { value, threshold }) = claim else { continue };
            let floor = if side == mover { value } else { -value };
            match self.deepen(|trial, depth| trial.prover.ask(trial.line, side, floor, depth)) {
                Some(answer) if answer > floor => {
                    let truth = if side == mover { answer } else { -answer };
                    let detail = format!(
                        "for the threshold {threshold} it claims {claimed} {value}, but plain search proves {proved} {truth}"
                    );
                    return Err(Fault { rule, detail });
                }
                Some(_) => finding = finding.max(Finding::Confirmed),
                None => finding = Finding::Undecided,
            }
        }
        Ok(finding)
    }

    fn candidates(&mut self) -> Checked<Finding> {
        let (position, write) = (self.line.position().clone(), self.line.write);
        let (legal, name) = (moves_of(&position), |mv| write(&position, mv));
        let kept: Vec<G::Move> = self.line.position().candidate_moves().take(MOST_MOVES).collect();
        if kept == legal {
            return Ok(Finding::NoClaim);
        }
        for (index, mv) in kept.iter().enumerate() {
            require!(legal.contains(mv), CandidateMoves, "{mv:?} is a candidate, but not a legal move");
            require!(!kept[..index].contains(mv), CandidateMoves, "{} is a candidate twice", name(*mv));
        }
        require!(!kept.is_empty(), CandidateMoves, "there is no candidate, but the game is not over");
        let left_out: Vec<G::Move> = legal.into_iter().filter(|mv| !kept.contains(mv)).collect();
        if left_out.is_empty() {
            return Ok(Finding::NoClaim);
        }
        match self.deepen(|trial, depth| trial.better_move(&left_out, &kept, depth)) {
            Some(Some(mv)) => {
                let detail =
                    format!("{} is left out, but plain search proves it better than every candidate", name(mv));
                Err(Fault { rule: Rule::CandidateMoves, detail })
            }
            Some(None) => Ok(Finding::Confirmed),
            None => Ok(Finding::Undecided),
        }
    }

    /// One of the moves `left_out` that beats all those `kept`, or that there is none, if `depth` plies can tell.
    fn better_move(&mut self, left_out: &[G::Move], kept: &[G::Move], depth: u32) -> Option<Option<G::Move>> {
        let mover = self.line.position().turn();
        let mut ask = |moves: &[G::Move], side, floor| self.prover.ask_among(self.line, moves, side, floor, depth);
        // The two kinds of move outbid each other. `matched` is what the kept ones are sure to get.
        let (mut bid, mut matched) = (Value::MIN, Value::MIN);
        loop {
            let floor = bid.max(matched);
            bid = ask(left_out, mover, floor)?;
            if bid <= floor {
                return (bid <= matched).then_some(None);
            }
            match ask(kept, !mover, -bid) {
                Some(answer) if answer > -bid => {
                    let floor = bid.offset(-1);
                    return left_out.iter().copied().find(|&mv| ask(&[mv], mover, floor) > Some(floor)).map(Some);
                }
                Some(answer) => matched = -answer,
                None => {}
            }
        }
    }

    /// The first answer to `question` as it is asked more and more deeply.
    fn deepen<T>(&mut self, mut question: impl FnMut(&mut Self, u32) -> Option<T>) -> Option<T> {
        self.prover.budget = self.effort as u32;
        // A margin is seldom certain before the very end, so short searches would only use up the budget.
        let depths = if G::HAS_MARGIN && !G::REPEATS { &DEPTHS[DEPTHS.len() - 1..] } else { &DEPTHS };
        depths.iter().find_map(|&depth| if self.prover.budget == 0 { None } else { question(self, depth) })
    }
}

/// One end of a range that a hook gave, and the threshold that it was asked about.
#[derive(Clone, Copy)]
struct Claim {
    value: Value,
    threshold: Value,
}

/// The highest lower bound and the lowest upper bound that `hook` gives, for
/// thresholds all over the scale and right beside its own answers, where slips are likeliest.
fn boldest_claims(hook: &dyn Fn(Value) -> Bounds, has_margin: bool) -> [Option<Claim>; 2] {
    let rung = |n: u32| if has_margin { Value::points(n as i32) } else { Value::win_in(n) };
    let ladder = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 63, 128, 512].into_iter().flat_map(|n| [rung(n), -rung(n)]);
    let mut thresholds: Vec<Value> = ladder.chain([Value::hundredths(-1), Value::ZERO]).collect();
    let step = if has_margin { Value::points(1).0 } else { 2 };
    let (mut known, mut claims) = (Bounds::UNKNOWN, [None; 2]);
    for index in 0..MOST_THRESHOLDS {
        let Some(&threshold) = thresholds.get(index) else { break };
        let Bounds { lower, upper } = hook(threshold);
        for (claim, value, is_bolder) in [(0, lower, lower > known.lower), (1, upper, upper < known.upper)] {
            if is_bolder {
                claims[claim] = Some(Claim { value, threshold });
                thresholds.extend([-step, -step / 2, -1, 0, step / 2, step].map(|steps| value.offset(steps)));
            }
        }
        known = known.and(Bounds { lower, upper });
    }
    claims
}
