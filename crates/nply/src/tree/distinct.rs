//! Counting the different positions at each ply.

use super::layer::{Layer, Merge, Merged};
use super::survey::within_max_plies;
use super::{Survey, SurveyError};
use crate::Game;

impl Survey {
    /// How many different positions each ply has, or how many up to [symmetry](Survey::symmetry).
    ///
    /// Whole positions are compared, so the numbers are exact. All plies but the
    /// last are stored, two at a time, and must fit in [memory](Survey::memory).
    pub fn distinct<G: Game>(&self, root: &G) -> Result<Vec<u64>, SurveyError> {
        let mut counts = Vec::new();
        let mut parents = Layer::new(root.clone(), ());
        let mut new_share = 1.0;
        for ply in 1..=self.depth {
            let children = parents.children(self)?;
            if children == 0 || self.stop.is_stopped() {
                break;
            }
            let merge = Merge { survey: self, ply, children, symmetry: self.symmetry, keep: ply < self.depth };
            match merge.run(&parents)? {
                Merged::Done { layer, distinct } => {
                    counts.push(distinct);
                    (parents, new_share) = (layer, distinct as f64 / children as f64);
                }
                Merged::TooLarge { distinct } => {
                    let new_share = distinct.map_or(new_share, |distinct| distinct / children as f64);
                    return self.refuse(root, ply, parents.len() as f64, children as f64, new_share);
                }
                Merged::Stopped => break,
            }
        }
        Ok(within_max_plies(counts)?)
    }

    /// The error for a `ply` that does not fit. It supposes that `new_share` of the children stay different below.
    fn refuse<G: Game, T>(
        &self,
        root: &G,
        ply: u32,
        mut parents: f64,
        mut children: f64,
        new_share: f64,
    ) -> Result<T, SurveyError> {
        let least = Layer::<G, ()>::least_memory;
        let fits = if least(parents, children, None) <= self.memory as f64 { ply } else { ply - 1 };
        let rough = self.rough_estimate(root)?;
        let mut bytes: f64 = 0.0;
        for ply in ply..=self.depth {
            let kept = (ply < self.depth).then_some(children * new_share);
            bytes = bytes.max(least(parents, children, kept));
            let Some([this, next]) = rough.get(ply as usize - 1..=ply as usize) else { break };
            parents = children * new_share;
            children = parents * (next.nodes.mean / this.nodes.mean);
        }
        Err(SurveyError::TooLarge { bytes, extrapolated: fits + 1 < self.depth, fits })
    }
}
