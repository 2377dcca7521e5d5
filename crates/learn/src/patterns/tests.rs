//! The network that learns against the one that plays, and what is found out about a board.

use nply::maths::softmax;
use nply::training::patterns::PatternLayout;
use nply::training::{BoardInputs, Model, Weights};
use nply::{Drawing, Stop};
use nply_connect_four::ConnectFour;
use nply_gobblers::Gobblers;

use super::windows::{Family, Planner};
use super::{Patterns, pilot, survey};
use crate::Trainer;
use crate::model::{Batch, Target, Trainable};
use crate::tests::{positions, train};

fn assert_both_agree<G: Drawing + Default>(weights: &Weights<G>) {
    let ((file, inputs), mut evaluator) = (weights.parts(), weights.evaluator());
    let stored = file.patterns().unwrap();
    let mut network = Patterns::new(stored.layout.clone(), Some(&stored), inputs.picture().unwrap(), Target::Result);
    let (mut list, mut largest) = (inputs.lister(false), (0f32, 0f32));
    for position in positions::<G>() {
        let (mut batch, mut shares) = (Batch::default(), Vec::new());
        let value = evaluator.evaluate_with_policy(&position, &mut shares).to_f64() as f32;
        assert_eq!(evaluator.evaluate(&position), weights.evaluator().evaluate(&position));
        softmax(&mut shares);
        batch.add(&mut list, &position, 0.0, None);
        assert!((network.forward(batch.iter().next().unwrap(), 0) - value).abs() < 0.06);
        let learned = network.pass.policy(&network.layers, stored.layout.map.roles).0;
        assert!(learned.iter().zip(&shares).all(|(learned, played)| (learned - played).abs() < 0.02));
        let spread = shares.iter().fold(0.0, |most, share| share.max(most)) * shares.len() as f32;
        largest = (largest.0.max(value.abs()), largest.1.max(spread));
    }
    assert!(largest.0 > 0.5 && largest.1 > 1.5, "it has learned nothing: {largest:?}");
    assert!(network.body() == file.body());
}

/// Gobblers has reserves, several kinds of piece, and moves from one cell to another.
#[test]
fn a_network_that_is_resumed_gives_the_values_and_the_policy_that_it_played_with() {
    assert_both_agree(&train(Trainer::pattern_network(ConnectFour::new()), 1200));
    assert_both_agree(&train(Trainer::pattern_network(Gobblers::new()), 1200));
}

#[test]
fn the_survey_and_the_pilot_find_what_a_board_is_like() {
    let inputs = BoardInputs::of(&ConnectFour::new(), Model::PatternNetwork);
    let picture = inputs.picture().unwrap();
    let map = survey::survey(&ConnectFour::new(), &*inputs, picture);
    assert_eq!((map.cells(), map.roles, map.symmetries.count_ones()), (42, 1, 2));
    assert!(map.sees_legal && !map.has_fixed_spots && map.cells_of_places[0] == map.cells_of_places[1]);
    let chosen = pilot::layouts(&ConnectFour::new(), (&*inputs, picture), 2000, &Stop::new());
    assert_eq!(chosen.last(), Some(&Planner::new(&map, picture).layout(&[Family::Lines])));

    let inputs = BoardInputs::of(&Gobblers::new(), Model::PatternNetwork);
    let map = survey::survey(&Gobblers::new(), &*inputs, inputs.picture().unwrap());
    assert_eq!((map.cells(), map.states[0], map.roles, map.symmetries), (9 + 6, 7, 2, 0xff));
    assert!(map.has_fixed_spots);
}

#[test]
fn a_cell_sees_its_region_and_no_other() {
    let inputs = BoardInputs::of(&ConnectFour::new(), Model::PatternNetwork);
    let mut picture = inputs.picture().unwrap().clone();
    let map = survey::survey(&ConnectFour::new(), &*inputs, &picture);
    assert!(!Planner::new(&map, &picture).families().contains(&Family::Regions));
    picture.regions = (0..42).map(|cell| cell % 7).collect();
    let PatternLayout { windows, .. } = Planner::new(&map, &picture).layout(&[Family::Regions]);
    assert_eq!(windows.len(), 42);
    assert!(windows.iter().all(|it| it.cells.len() == 6 && it.cells.iter().all(|cell| cell % 7 == it.centre % 7)));
}
