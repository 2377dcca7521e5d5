//! Training and weights, for any game that lists features.

use std::time::Duration;

use nply::training::{Features, Weights, WeightsError};
use nply::{Error, Stop};
use nply_learn::{Round, Trainer};

use super::resources::{AnyEvaluator, Resources};

/// A [`Trainer`] without its type.
pub trait AnyTrainer {
    fn round(&mut self) -> Result<Option<Round>, Error>;
    /// The weights so far, as a file.
    fn file(&mut self) -> Result<Vec<u8>, Error>;
}

impl<G: Features> AnyTrainer for Trainer<G> {
    fn round(&mut self) -> Result<Option<Round>, Error> {
        Trainer::round(self)
    }

    fn file(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.weights()?.as_bytes().to_vec())
    }
}

/// What to train from, and for how long.
pub struct Plan {
    /// A weights file to go on from.
    pub earlier: Option<Vec<u8>>,
    pub time: Option<Duration>,
    pub games: Option<u64>,
    pub stop: Stop,
}

/// A trainer, and how many games its weights have seen already.
pub(super) type Started = (Box<dyn AnyTrainer>, u64);

/// What needs [`Features`], for code that cannot require the trait.
pub(super) struct Training<G> {
    pub(super) load: fn(&G, Vec<u8>) -> Result<AnyEvaluator, WeightsError>,
    pub(super) start: fn(&G, Plan, &Resources) -> Result<Started, WeightsError>,
}

impl<G: Features> Training<G> {
    pub(super) fn new() -> Training<G> {
        Training { load: |position, file| Ok(AnyEvaluator::new(read(position, file)?.evaluator())), start }
    }
}

fn read<G: Features>(position: &G, file: Vec<u8>) -> Result<Weights<G>, WeightsError> {
    let weights = Weights::from_bytes(file)?;
    weights.ensure_suits(position).map(|()| weights)
}

fn start<G: Features>(position: &G, plan: Plan, resources: &Resources) -> Result<Started, WeightsError> {
    let earlier = plan.earlier.map(|file| read(position, file)).transpose()?;
    let trainer = Trainer::new(position.clone()).threads(resources.threads).memory(resources.memory);
    let trainer = earlier.iter().fold(trainer.seed(resources.seed_or_random()).stop(plan.stop), Trainer::resume);
    let trainer = plan.time.into_iter().fold(trainer, Trainer::time);
    let trainer = plan.games.into_iter().fold(trainer, Trainer::games);
    Ok((Box::new(trainer), earlier.map_or(0, |weights| weights.progress().games)))
}
