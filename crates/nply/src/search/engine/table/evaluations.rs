//! A thread's evaluation cache. Deepening, ProbCut and move ordering all come back to the same positions.

use crate::{Evaluator, Game, Value};

/// It stays in the second-level cache.
const SLOTS: usize = 1 << 16;
/// A slot holds a value in so many low bits, and a key's other bits above them.
const VALUE_BITS: u32 = 18;
const _: () = assert!(100 * Value::MAX_POINTS < 1 << (VALUE_BITS - 1));

/// The last estimate for each slot. It holds nothing until it is opened.
#[derive(Default)]
pub(crate) struct EvaluationCache(Option<Box<[u64; SLOTS]>>);

impl EvaluationCache {
    pub(crate) fn open(&mut self) {
        if self.0.is_none() {
            self.0 = vec![0; SLOTS].try_into().ok();
        }
    }

    /// What `evaluator` makes of `position`. It must always be the same one.
    #[inline(always)]
    pub(crate) fn evaluate<G: Game>(&mut self, evaluator: &mut Evaluator<G>, position: &G) -> Value {
        let Some(slots) = &mut self.0 else { return evaluator.evaluate(position) };
        let key = evaluator.key(position);
        let slot = &mut slots[key as usize % SLOTS];
        if (*slot ^ key) >> VALUE_BITS != 0 {
            *slot = key >> VALUE_BITS << VALUE_BITS | evaluator.evaluate(position).0 as u64 & ((1 << VALUE_BITS) - 1);
        }
        Value((*slot as i32) << (32 - VALUE_BITS) >> (32 - VALUE_BITS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::hash::mix;
    use crate::{Outcome, Side};

    /// Positions share a key in pairs.
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Number(u64);

    impl Game for Number {
        type Move = ();

        fn turn(&self) -> Side {
            Side::First
        }

        fn moves(&self) -> impl Iterator<Item = ()> {
            std::iter::once(())
        }

        fn play(&self, (): ()) -> Number {
            Number(self.0 + 1)
        }

        fn outcome(&self) -> Option<Outcome> {
            None
        }

        fn key(&self) -> u64 {
            self.0 / 2
        }
    }

    #[test]
    fn it_gives_the_estimates_of_its_evaluator() {
        for ignores_keys in [false, true] {
            let estimate = move |number| Value((mix(number >> u32::from(!ignores_keys)) % 240_000) as i32 - 120_000);
            let mut evaluator = Evaluator::from_fn(move |position: &Number| estimate(position.0));
            evaluator.traits.ignores_keys = ignores_keys;
            let mut cache = EvaluationCache::default();
            cache.open();
            for position in (0..8 * SLOTS as u64).map(|step| Number(mix(step) % (4 * SLOTS as u64))) {
                assert_eq!(cache.evaluate(&mut evaluator, &position), evaluator.evaluate(&position));
            }
        }
    }
}
