//! The one random generator, so that a seed means the same on every platform.

use rand::SeedableRng;

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}
