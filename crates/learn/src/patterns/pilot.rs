//! Choosing a network's windows. In a pilot run, the parts of each family of windows learn by themselves who wins
//! random games, as a linear model. The families that explain far less than the best one are left out.

use std::collections::{BTreeSet, HashMap};

use nply::maths::expected_result;
use nply::training::Inputs;
use nply::training::patterns::{PatternLayout, RowIndex};
use nply::{Game, Picture, Stop};

use super::geometry::Geometry;
use super::parts::parts_of;
use super::survey::survey;
use super::windows::{Family, Planner};
use crate::game_profile::random_game;
use crate::model::{Batch, Example};
use crate::random::random_for;

/// More games than this tell no more.
const MOST_GAMES: u64 = 8000;
/// Random play shows most in a game's last positions.
const LAST_POSITIONS: usize = 4;
/// AdaGrad: the size of a weight's first step.
const RATE: f32 = 0.02;
/// A family stays if it explains this share of what the best one does,
const ENOUGH: f32 = 0.7;
/// or if the best explains less than this share of the errors that are left without windows.
const CLEAR_GAIN: f32 = 0.02;

/// The layouts that suit a game, by so many random `games`: the best first, and then ever smaller ones.
pub(crate) fn layouts<G: Game>(
    start: &G,
    (inputs, picture): (&dyn Inputs<G>, &Picture),
    games: u64,
    stop: &Stop,
) -> Vec<PatternLayout> {
    let (map, mut list, mut random) = (survey(start, inputs, picture), inputs.lister(true), random_for(0, 1));
    let planner = Planner::new(&map, picture);
    let mut pilot = Pilot::new(&planner, Geometry::new(&map, super::size(picture)));
    let (games, mut batch) = (games.min(MOST_GAMES), Batch::default());
    for number in (0..games).take_while(|_| !stop.is_stopped()) {
        let game = random_game(start, &mut random);
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        batch.clear();
        for position in game.positions().iter().rev().take(LAST_POSITIONS) {
            batch.add(
                &mut list,
                position,
                winner.map_or(0.0, |it| if it == position.turn() { 1.0 } else { -1.0 }),
                None,
            );
        }
        pilot.learn(&batch, 2 * number >= games);
    }
    let families = pilot.families(!picture.regions.is_empty());
    (1..=families.len()).rev().map(|count| planner.layout(&families[..count])).collect()
}

struct Pilot {
    index: RowIndex,
    /// The model with no windows, and one for each family.
    bare: Linear,
    models: Vec<(Family, Linear)>,
    cells: usize,
}

impl Pilot {
    fn new(planner: &Planner<'_>, geometry: Geometry) -> Pilot {
        let (bare, model) = (planner.layout(&[]), |layout: &PatternLayout| Linear::new(layout, &geometry));
        let models = planner.families().into_iter().map(|it| (it, model(&planner.layout(&[it])))).collect();
        Pilot { index: RowIndex::new(&bare), bare: model(&bare), models, cells: bare.map.cells() }
    }

    /// Learns from the positions of one game. If it `counts`, they are first a test.
    fn learn(&mut self, game: &Batch, counts: bool) {
        let board = |example: Example<'_>| {
            let mut states = vec![0; self.cells];
            example
                .slots
                .iter()
                .filter_map(|&it| self.index.meaning(it))
                .for_each(|(cell, state)| states[cell] = state);
            (states, example.label)
        };
        let boards: Vec<(Vec<u32>, f32)> = game.iter().map(board).collect();
        for model in self.models.iter_mut().map(|(_, model)| model).chain([&mut self.bare]) {
            model.learn(&boards, counts);
        }
    }

    /// Those that stay, the best first. Regions that are only a guess must be the best.
    fn families(&self, has_marked_regions: bool) -> Vec<Family> {
        let mut gains: Vec<(Family, f32)> =
            self.models.iter().map(|(family, model)| (*family, self.bare.squares - model.squares)).collect();
        gains.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (best, is_clear) = (gains[0], gains[0].1 > CLEAR_GAIN * self.bare.squares);
        let stays = |&(family, gain): &(Family, f32)| match family {
            Family::Regions if !has_marked_regions => is_clear && best.0 == family,
            _ => !is_clear || gain >= ENOUGH * best.1,
        };
        gains.into_iter().filter(stays).map(|(family, _)| family).collect()
    }
}

/// A weight for each state of each cell, and for each pattern of each shape of part, wherever that lies.
struct Linear {
    /// Where each part's weights begin, and its cells with their numbers of states.
    parts: Vec<(u32, Vec<(usize, u32)>)>,
    /// Each with the sum of the squares of its gradients.
    weights: Vec<(f32, f32)>,
    /// The sum of the squares of the errors that count.
    squares: f32,
}

impl Linear {
    fn new(layout: &PatternLayout, geometry: &Geometry) -> Linear {
        let mut groups: BTreeSet<Vec<u16>> = (0..layout.map.cells() as u16).map(|cell| vec![cell]).collect();
        for window in &layout.windows {
            for places in parts_of(&geometry.offsets(window), geometry) {
                groups.insert(places.iter().map(|&it| window.cells[it]).collect::<BTreeSet<_>>().into_iter().collect());
            }
        }
        let (mut tables, mut count) = (HashMap::new(), 0);
        let part = |cells: Vec<u16>| {
            let offsets: Vec<_> = cells.iter().map(|&cell| geometry.offset(cells[0].into(), cell.into())).collect();
            let key = (offsets, (cells.len() == 1).then_some(cells[0]));
            let first = *tables.entry(key).or_insert_with(|| {
                count += layout.map.patterns(&cells);
                count - layout.map.patterns(&cells)
            });
            (first as u32, cells.into_iter().map(|it| (it.into(), layout.map.states[usize::from(it)].into())).collect())
        };
        let parts = groups.into_iter().map(part).collect();
        Linear { parts, weights: vec![(0.0, 1e-3); count], squares: 0.0 }
    }

    fn learn(&mut self, boards: &[(Vec<u32>, f32)], counts: bool) {
        let mut gradients = Vec::with_capacity(boards.len() * self.parts.len());
        for (states, label) in boards {
            let weight = |(first, cells): &(u32, Vec<(usize, u32)>)| {
                (first + cells.iter().fold(0, |pattern, &(cell, base)| pattern * base + states[cell])) as usize
            };
            let first = gradients.len();
            gradients.extend(self.parts.iter().map(|part| (weight(part), 0.0)));
            let sum: f32 = gradients[first..].iter().map(|&(weight, _)| self.weights[weight].0).sum();
            let error = label - expected_result(sum);
            gradients[first..].iter_mut().for_each(|(_, gradient)| *gradient = error);
            self.squares += if counts { error * error } else { 0.0 };
        }
        for (weight, gradient) in gradients {
            let (weight, squares) = &mut self.weights[weight];
            *squares += gradient * gradient;
            *weight += RATE * gradient / squares.sqrt();
        }
    }
}
