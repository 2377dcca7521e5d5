//! The soft limit: a search thinks longer while its best move changes.

use std::time::Duration;

pub(crate) struct Pace<M> {
    soft: Duration,
    best: Option<M>,
    /// One for each change of the best move, halved at every look since. It stays below 2.
    changes: f64,
}

impl<M: PartialEq> Pace<M> {
    pub(crate) fn new(soft: Duration) -> Pace<M> {
        Pace { soft, best: None, changes: 0.0 }
    }

    /// Takes in the `best` move so far, and says how long the whole search should now take.
    pub(crate) fn time_after(&mut self, best: Option<M>) -> Duration {
        let has_changed = self.best.is_some() && self.best != best;
        (self.best, self.changes) = (best, self.changes / 2.0 + f64::from(u8::from(has_changed)));
        Duration::try_from_secs_f64(self.soft.as_secs_f64() * (1.0 + self.changes)).unwrap_or(Duration::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_mind_buys_time_for_a_while() {
        let mut pace = Pace::new(Duration::from_secs(1));
        let times = ['a', 'a', 'b', 'c', 'c', 'c'].map(|best| pace.time_after(Some(best)).as_millis());
        assert_eq!(times, [1000, 1000, 2000, 2500, 1750, 1375]);
    }
}
