//! MultiPV for the best few moves: any other is only shown to be worse than they are.

use super::Run;
use super::root_state::RootState;
use crate::platform::sorting::sorted_by;
use crate::rules::values::seen_from;
use crate::search::engine::node_result::Trust;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::parallel::workers::Workers;
use crate::{Bounds, Game, Value};

/// How far a move is looked at.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// So many plies after it.
    Depth(u32),
    End(Trust),
}

impl<G: Game> Run<'_, '_, G> {
    /// Has `score` work on each target that is not done, unless it falls short of the lines that are wanted.
    pub(super) fn score_targets(
        &mut self,
        reach: Reach,
        score: &mut dyn FnMut(&mut Self, usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let outcome_only = self.outcome_only && matches!(reach, Reach::End(_));
        let lines = self.fewer_lines().filter(|_| !matches!(reach, Reach::Depth(0)));
        let order = if lines.is_some() { self.ranked() } else { (0..self.targets.len()).collect() };
        // The targets that have their score, best first.
        let mut scored: Vec<usize> = Vec::new();
        for index in order {
            if !self.targets[index].is_done(outcome_only) {
                if let Some(&last) = lines.and_then(|lines| scored.get(lines - 1)) {
                    let (least, may_guess) = (self.worth(last), !self.targets[last].is_solved());
                    if self.workers.falls_short(self.root, &mut self.targets[index], least, reach, may_guess)? {
                        continue;
                    }
                }
                score(self, index)?;
            }
            if lines.is_some() {
                scored.insert(scored.partition_point(|&other| self.worth(other) >= self.worth(index)), index);
            }
        }
        Ok(())
    }

    /// Whether the lines that are wanted are proven, and no other move can be better.
    pub(super) fn are_lines_proven(&self) -> bool {
        let Some(lines) = self.fewer_lines() else { return false };
        let order = self.ranked();
        let (best, others) = order.split_at(lines);
        let least = self.worth(best[lines - 1]);
        best.iter().all(|&index| self.targets[index].is_solved())
            && others.iter().all(|&index| bounds_for(self.root, &self.targets[index]).upper <= least)
    }

    /// How many lines are wanted, if that leaves some moves out.
    fn fewer_lines(&self) -> Option<usize> {
        self.lines.filter(|&lines| lines < self.targets.len() && !self.outcome_only)
    }

    fn ranked(&self) -> Vec<usize> {
        sorted_by((0..self.targets.len()).collect(), |&index| [-self.worth(index).0, 0, 0, 0])
    }

    /// A target's value for the side to move at the root. Distances count from the target.
    fn worth(&self, index: usize) -> Value {
        seen_from(self.root, &self.targets[index].position, self.targets[index].value())
    }
}

impl<G: Game> Workers<'_, G> {
    /// Whether `target` is worth less than `least` to the side to move at `root`, by one null-window search.
    /// If so, its estimate becomes the bound that shows it.
    pub(super) fn falls_short(
        &mut self,
        root: &G,
        target: &mut RootState<G>,
        least: Value,
        reach: Reach,
        may_guess: bool,
    ) -> Result<bool, Halt> {
        let (known, flip) = (bounds_for(root, target), root.turn() != target.position.turn());
        if known.lower >= least {
            return Ok(false);
        }
        if known.upper >= least {
            let alpha = if flip { -least } else { least.offset(-1) };
            let guesses = may_guess && self.leader.is_selective() && least.plies().is_none();
            let reply = match reach {
                Reach::Depth(depth) => {
                    let pass = target.pass(if guesses { Trust::PLAY } else { Trust::FULL_WIDTH });
                    self.search(&target.position, depth, (alpha, alpha.offset(1)), pass)?
                }
                Reach::End(trust) => self.test(&target.position, alpha, target.pass(trust))?,
            };
            let most = seen_from(root, &target.position, reply.found.value);
            if most >= least {
                return Ok(false);
            }
            let proven = match reach {
                _ if reply.found.trust == Trust::PROVEN => most,
                // A full-width search sees every win that is no further than its depth.
                Reach::Depth(depth) if reply.found.trust >= Trust::FULL_WIDTH && !G::HAS_MARGIN => {
                    most.max(Value::win_in(depth + 1))
                }
                _ => Value::MAX,
            };
            let refutation = reply.line.first().copied();
            refutation.into_iter().for_each(|mv| target.prefer(mv));
            target.narrow(Bounds::at_most(proven).flipped_if(flip), refutation);
            target.estimate = reply.found.value;
        }
        if let Reach::Depth(depth) = reach {
            target.depth = depth;
        }
        Ok(true)
    }
}

/// What is proven of `target`, for the side to move at `root`.
fn bounds_for<G: Game>(root: &G, target: &RootState<G>) -> Bounds {
    target.bounds.flipped_if(root.turn() != target.position.turn())
}
