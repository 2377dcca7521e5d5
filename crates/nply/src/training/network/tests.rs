//! Every kernel, updated step by step, against the formula.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use super::*;
use crate::Value;
use crate::platform::cpu::Portable;
use crate::platform::random::seeded;
use crate::training::reader::Reader;

const SLOTS: usize = 21;

/// Its numbers take any value, so that sums overflow too.
fn network(seed: u64, units: usize) -> Network<'static> {
    let mut random = seeded(seed);
    let present = (random.random::<u32>() % (1 << SLOTS)).to_le_bytes()[..3].to_vec();
    let count: u32 = present.iter().map(|bits| bits.count_ones()).sum();
    let rows: Vec<u8> = (0..count as usize * units).map(|_| random.random()).collect();
    let (shift, smaller) = (random.random_range(8..20), random.random_range(0..8));
    let mut list = || (0..units).map(|_| random.random::<i16>() >> smaller).collect::<Vec<_>>();
    let heads = (0..2).map(|phase| Head { knees: list(), slopes: list(), skips: list(), bias: 70_000 * phase - 9 });
    Network { heads: heads.collect(), scales: vec![0.5; units], present: present.into(), rows: rows.into(), shift }
}

fn by_the_formula(network: &Network<'_>, inputs: u32, phase: usize) -> Value {
    let (units, head) = (network.scales.len(), &network.heads[phase]);
    let total = (0..units).map(|unit| {
        let rows = network.slots().zip(network.rows.chunks(units)).filter(|(slot, _)| inputs >> slot & 1 == 1);
        let sum: i64 = rows.map(|(_, row)| i64::from(row[unit] as i8)).sum();
        i64::from(head.slopes[unit]) * sum.max(head.knees[unit].into()) + i64::from(head.skips[unit]) * sum
    });
    Value::hundredths((total.sum::<i64>() + i64::from(head.bias)) as i32 >> network.shift)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn updates_on_any_kernel_give_the_formula(seed: u64, blocks in 1..4usize, boards: [u32; 6]) {
        let written = network(seed, blocks * BLOCK);
        let bytes = written.to_bytes();
        let tables = Tables::new(&Network::read(&mut Reader(&bytes), SLOTS, 2).unwrap());
        let (mut best, mut portable, mut before) = (Accumulator::default(), Accumulator::default(), 0);
        for inputs in boards {
            let slots = |set: u32| (0..SLOTS as u32).filter(|slot| set >> slot & 1 == 1).collect::<Vec<_>>();
            let (added, removed, phase) = (slots(inputs & !before), slots(before & !inputs), (inputs >> 31) as usize);
            let expected = by_the_formula(&written, inputs, phase);
            prop_assert_eq!(best.update(&tables, &added, &removed, phase), expected);
            prop_assert_eq!(portable.update_by(Portable, &tables, &added, &removed, phase), expected);
            before = inputs;
        }
    }
}
