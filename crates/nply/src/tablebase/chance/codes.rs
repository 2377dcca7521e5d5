//! Means as codes of four bytes, and looking a position up among them.

use serde::{Deserialize, Serialize};

use super::schedule::Solution;
use crate::rules::chance::{final_mean, mean_seen_from};
use crate::tablebase::body::{Body, Bytes, Code, Layout};
use crate::tablebase::error::TablebaseError;
use crate::tablebase::legend::{Legend, Summary};
use crate::tablebase::table::{Contents, Tablebase};
use crate::tablebase::task::reserve;
use crate::{Game, Score, Value};

/// The code of a mean of 0. The others lie in equal steps from 1 to the largest.
const EVEN: f64 = (1u32 << 31) as f64;

/// What a table's codes stand for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::tablebase) struct Scale {
    /// The mean of the largest code.
    widest: u16,
    /// No mean is further than this from the truth.
    error: f64,
}

impl Scale {
    pub(in crate::tablebase) fn is_possible(self) -> bool {
        (1..=Value::MAX_POINTS).contains(&self.widest.into()) && (0.0..=f64::MAX).contains(&self.error)
    }

    #[inline]
    fn step(self) -> f64 {
        f64::from(self.widest) / (EVEN - 1.0)
    }

    #[inline]
    fn code(self, mean: f64) -> Code {
        (mean / self.step() + EVEN + 0.5).max(1.0) as Code
    }

    #[inline]
    fn mean(self, code: Code) -> f64 {
        (f64::from(code) - EVEN) * f64::from(self.widest) / (EVEN - 1.0)
    }
}

impl Solution {
    /// The table of states that have the game's own numbers.
    #[inline]
    pub(super) fn by_index(self) -> Result<Contents, TablebaseError> {
        let (scale, mut bytes) = (self.scale(), Vec::new());
        reserve(&mut bytes, self.count)?;
        bytes.extend(self.means().map(|mean| mean.map_or(0, |mean| scale.code(mean)).to_le_bytes()));
        Ok(self.contents(Body { layout: Layout::Fine, bytes: Bytes::Whole(bytes.into_flattened()) }, scale))
    }

    /// The table of states that have these `identities`.
    #[inline]
    pub(super) fn by_identity(self, identities: &[u64]) -> Result<Contents, TablebaseError> {
        let scale = self.scale();
        let codes: Vec<Code> = self.means().flatten().map(|mean| scale.code(mean)).collect();
        Ok(self.contents(Body::hashed(identities, &codes, Code::MAX as usize)?, scale))
    }

    #[inline]
    fn scale(&self) -> Scale {
        // A mean may be a hair too wide by its rounding.
        let widest = self.means().flatten().fold(1.0, |widest, mean| (mean.abs() - 1e-12).max(widest)).ceil() as u16;
        Scale { widest, error: self.error + Scale { widest, error: 0.0 }.step() }
    }

    fn contents(&self, body: Body, scale: Scale) -> Contents {
        let summary = Summary { positions: self.reached as u64, ..Summary::default() };
        Contents { scale: Some(scale), ..Contents::new(body, Legend { labels: Vec::new(), steps: None }, summary) }
    }
}

impl<G: Game> Tablebase<G> {
    pub(in crate::tablebase) fn expected_score(&self, position: &G) -> Result<Option<Score>, TablebaseError> {
        Ok(match position.outcome() {
            Some(outcome) => Some(Score::ended::<G>(outcome, position.turn())),
            None => self.mean(position)?.map(|mean| Score::expected::<G>(mean, Some(self.error_of_means()))),
        })
    }

    pub(crate) fn error_of_means(&self) -> f64 {
        self.contents.scale.map_or(0.0, |scale| scale.error)
    }

    /// The mean of an unfinished position. A decision that is not stored has that of its best move.
    pub(crate) fn mean(&self, position: &G) -> Result<Option<f64>, TablebaseError> {
        let stored = self.stored_mean(position)?;
        if stored.is_some() || position.is_chance() {
            return Ok(stored);
        }
        let mut best = None;
        for child in position.moves().map(|mv| position.play(mv)) {
            let end = child.outcome().map(|outcome| final_mean(outcome, child.turn()));
            let Some(mean) = end.map_or_else(|| self.stored_mean(&child), |end| Ok(Some(end)))? else {
                return Ok(None);
            };
            best = Some(mean_seen_from(position, &child, mean).max(best.unwrap_or(f64::MIN)));
        }
        Ok(best)
    }

    fn stored_mean(&self, position: &G) -> Result<Option<f64>, TablebaseError> {
        let code = self.contents.body.code(self.key(position)).map_err(|reason| self.contents.note_damage(reason))?;
        Ok(self.contents.scale.filter(|_| code != 0).map(|scale| scale.mean(code)))
    }
}
