//! Random numbers that follow from the seed.

use rand::SeedableRng;

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// The generator for one numbered piece of work, so that no result depends on which thread does it.
pub(crate) fn random_for(seed: u64, piece: u64) -> Random {
    Random::seed_from_u64(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ piece)
}
