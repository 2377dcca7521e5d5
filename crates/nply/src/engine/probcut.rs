//! ProbCut: a deep search is skipped when a shallow one is far enough from alpha to predict it.

use super::found::{Found, Trust};
use super::limits::Halt;
use super::worker::{Question, Worker};
use crate::cpu::Cpu;
use crate::{Game, Value, tune};

/// How many standard deviations from alpha a prediction must be, for each level of trust.
const DEVIATIONS: [f32; Trust::FULL_WIDTH.0 as usize] = [0.8, 1.1, 1.5, 2.0, 2.6, 3.3];

impl<G: Game> Worker<'_, G> {
    /// The likely answer to `question`, if the pass allows a guess and one is safe enough.
    #[inline(always)]
    pub(super) fn probcut<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        question: Question,
    ) -> Result<Option<Found>, Halt> {
        let Some(&deviations) = DEVIATIONS.get(usize::from(self.trust.0)) else { return Ok(None) };
        let deviations = deviations * tune(15, 100) as f32 / 100.0;
        let Question { alpha, ply, .. } = question;
        let deep = if SOLVE { position.plies_left().unwrap_or(0) } else { question.depth };
        if deep < if SOLVE { tune(16, 11) } else { tune(17, 3) } as u32 || self.textbook || alpha.plies().is_some() {
            return Ok(None);
        }
        let Some(model) = self.evaluator.error_model() else { return Ok(None) };
        // The same parity as the deep search, since evaluations often favour whoever moved last.
        let shallow =
            (deep - if SOLVE { tune(18, 8) } else { tune(19, 0) } as u32) / tune(20 + SOLVE as usize, 4) as u32 * 2
                + deep % 2;
        let shallow = shallow.min(deep - 2);
        let margin = (deviations * model.deviation(position, shallow, deep)) as i32;
        let static_margin = (deviations * model.deviation(position, 0, deep)) as i32;

        // The static value says which way a cut could go, and whether one is worth trying.
        self.tick()?;
        let lead = self.evaluator.evaluate(position).0 - alpha.0;
        let is_above = lead > 0;
        if lead.abs() < margin * tune(22, 50) / 100 {
            return Ok(None);
        }
        if lead.abs() < static_margin * tune(23, 150) / 100 {
            let threshold = Value::hundredths(alpha.0 + if is_above { margin } else { -margin });
            let found = self.scout::<false>(cpu, position, Question { alpha: threshold, depth: shallow, ply })?;
            if (found.value > threshold) != is_above {
                return Ok(None);
            }
        }
        Ok(Some(Found { value: if is_above { alpha.offset(1) } else { alpha }, trust: self.trust }))
    }
}
