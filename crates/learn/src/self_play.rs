//! Playing a game against oneself, and labelling its positions.

use nply::{Engine, Error, Game, History, Query, Stop, Value};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::random::Random;

/// A position, and what it turned out to be worth to its side to move, in points.
#[derive(Clone)]
pub(crate) struct Sample<G> {
    pub(crate) position: G,
    pub(crate) label: f32,
}

/// What a win is worth in a game that counts no margin.
pub(crate) const WIN_POINTS: f32 = 10.0;
/// How much of a label comes from the rest of the game, and not from the position's own search.
const LAMBDA: f32 = 0.7;
/// How often a move is random. A search must judge bad moves too, so training must see them.
const EXPLORATION: f64 = 0.06;
/// With this many plies left, the game is solved.
const SOLVED_PLIES: u32 = 11;
/// The nodes that such a solve may take.
const SOLVE_NODES: u64 = 100_000;
/// A game that has not ended by now is cut off.
const LONGEST_GAME: usize = 1000;

struct Step {
    value: f32,
    /// The next position tells nothing more about this one: the move was random, or the value is proven.
    stands_alone: bool,
}

/// Plays one game from `start`, searching each move to `depth`, and labels its positions by TD(λ).
pub(crate) fn play<G: Game>(
    start: &G,
    engine: &mut Engine<G>,
    depth: u32,
    random: &mut Random,
    stop: &Stop,
) -> Result<Vec<Sample<G>>, Error> {
    let mut history = History::new(start.clone());
    let mut steps = Vec::new();
    let random_plies = random.random_range(0..=start.plies_left().map_or(8, |plies| plies / 5)) as usize;
    while history.outcome().is_none() && steps.len() < LONGEST_GAME && !stop.is_stopped() {
        let position = history.position().clone();
        let explores = steps.len() < random_plies || random.random_bool(EXPLORATION);
        let analysis = if position.plies_left().is_some_and(|plies| plies <= SOLVED_PLIES) {
            engine.solve(&position, &Query::new().nodes(SOLVE_NODES))?
        } else {
            engine.search(&position, &Query::new().depth(depth).quiescence(true))?
        };
        let is_proven = analysis.score.is_proven();
        let line = match position.moves().choose(random) {
            Some(mv) if explores => vec![mv],
            // Every position of a proven line has the same value, so none needs a search.
            _ if is_proven => analysis.line,
            _ => analysis.line[..1].to_vec(),
        };
        for mv in line {
            let value = points(analysis.score.value()) * sign(&position, history.position());
            steps.push(Step { value, stands_alone: explores || is_proven });
            history.play(mv)?;
        }
    }
    Ok(label(&history, &steps))
}

fn label<G: Game>(history: &History<G>, steps: &[Step]) -> Vec<Sample<G>> {
    let mut samples: Vec<Sample<G>> = Vec::with_capacity(steps.len());
    for (position, step) in history.positions().iter().zip(steps).rev() {
        let label = match samples.last() {
            Some(next) if !step.stands_alone => {
                (1.0 - LAMBDA) * step.value + LAMBDA * next.label * sign(position, &next.position)
            }
            _ => step.value,
        };
        samples.push(Sample { position: position.clone(), label });
    }
    samples
}

/// 1 if the same side moves in both positions, else -1.
fn sign<G: Game>(one: &G, other: &G) -> f32 {
    if one.turn() == other.turn() { 1.0 } else { -1.0 }
}

fn points(value: Value) -> f32 {
    let points = value.to_f64() as f32;
    if value.plies().is_some() { WIN_POINTS.copysign(points) } else { points }
}
