//! ProbCut: a deep search is skipped when a shallow one is far enough from alpha to predict it.

use crate::platform::cpu::Cpu;
use crate::search::engine::node_result::{NodeResult, Trust};
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::worker::{Node, Worker};
use crate::{Game, Value};

/// How many standard deviations from alpha a prediction must be, for each level of trust.
const DEVIATIONS: [f32; Trust::FULL_WIDTH.0 as usize] = [0.8, 1.1, 1.5, 2.0, 2.6, 3.3];
/// A cut above alpha takes this share of them. It only dismisses the last move, which is most often right.
const SHARE_ABOVE: f32 = 0.7;

impl<G: Game> Worker<'_, G> {
    /// The likely result at `node`, if the pass allows a guess and one is safe enough. Its `estimate` may be known.
    #[inline(always)]
    pub(crate) fn probcut<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        estimate: Option<Value>,
    ) -> Result<Option<NodeResult>, Halt> {
        let Some(&deviations) = DEVIATIONS.get(usize::from(self.trust.0)) else { return Ok(None) };
        let Node { alpha, ply, .. } = node;
        let tuning = G::TUNING.pruning;
        let deep = if SOLVE { position.plies_left().unwrap_or(0) } else { node.depth };
        if deep < if SOLVE { tuning.probcut_plies } else { tuning.probcut_depth } || !self.may_guess(node) {
            return Ok(None);
        }
        let Some(model) = self.evaluator.error_model() else { return Ok(None) };
        let strength = if SOLVE { 100 } else { self.timed.probcut };
        if strength == 0 || position.is_forced() || self.is_noisy(position) {
            return Ok(None);
        }
        let deviations = deviations * (100.0 / strength as f32);
        // About half as deep, and with the same parity, since evaluations often favour whoever moved last.
        let shallow = (if SOLVE { deep - tuning.cheap_plies } else { deep }) / 4 * 2 + deep % 2;
        let margin = deviations * model.deviation(position, shallow, deep);
        let static_margin = (deviations * model.deviation(position, 0, deep)) as i32;

        // The static value says which way a cut could go, and whether one is worth trying.
        self.tick()?;
        let lead = estimate.unwrap_or_else(|| self.evaluate(position)).0 - alpha.0;
        let is_above = lead > 0;
        let margin = (if is_above && !SOLVE { SHARE_ABOVE * margin } else { margin }) as i32;
        if lead.abs() < if shallow == 0 { margin } else { margin / 2 } {
            return Ok(None);
        }
        if shallow > 0 && lead.abs() < 2 * static_margin {
            let threshold = Value::hundredths(alpha.0 + if is_above { margin } else { -margin });
            let found = self.null_window::<false>(cpu, position, Node { alpha: threshold, depth: shallow, ply })?;
            if (found.value > threshold) != is_above {
                return Ok(None);
            }
        }
        Ok(Some(self.guess(if is_above { alpha.offset(1) } else { alpha })))
    }
}
