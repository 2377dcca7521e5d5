//! The timed search's guesses, at their boldest and on an evaluation that is noise: none may pass for a proof.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{CASES, Maze, Setup, assert_true_if_proven, setups};
use crate::{Game, Parameter};

fn proves_only_the_truth<const MARGIN: bool, const CYCLES: bool>(setup: Setup, boldest: u16) {
    let maze = Maze::<MARGIN, CYCLES>::sized(setup.seed, setup.hooks, 30..70);
    let choose = |tuning, (bit, parameter): (u32, &Parameter)| {
        parameter.set(tuning, if boldest >> bit & 1 == 1 { parameter.most } else { parameter.least })
    };
    let mut engine = setup.engine().tuning((0..).zip(Parameter::ALL).fold(Maze::<MARGIN, CYCLES>::TUNING, choose));
    // One engine, so that its table and what it has learned meet many searches.
    for start in maze.everywhere().step_by(3) {
        assert_true_if_proven(&start, &engine.search(&start, &setup.query().nodes(600)).unwrap());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: CASES / 6, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_tuning_makes_a_false_proof(setup in setups(), boldest: u16) {
        proves_only_the_truth::<true, false>(setup, boldest);
        proves_only_the_truth::<false, false>(setup, boldest);
        proves_only_the_truth::<false, true>(setup, boldest);
    }
}
