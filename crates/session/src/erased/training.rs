//! Training and weights, for any game that has a drawing or lists features.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use nply::training::{Features, Model, Weights, WeightsError, model_of};
use nply::{Drawing, Error, Notation, Stop};
use nply_learn::{Round, Trainer};

use super::resources::{AnyEvaluator, Resources};

/// A [`Trainer`] without its type.
pub trait AnyTrainer {
    fn round(&mut self) -> Result<Option<Round>, Error>;
    /// The weights so far, as a file.
    fn file(&mut self) -> Result<Vec<u8>, Error>;
}

impl<G: Notation> AnyTrainer for Trainer<G> {
    fn round(&mut self) -> Result<Option<Round>, Error> {
        Trainer::round(self)
    }

    fn file(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.weights()?.as_bytes().to_vec())
    }
}

/// What to train from, and for how long.
#[derive(Clone)]
pub struct Plan {
    /// `None` is that of the earlier weights, or else the best that the game can have.
    pub model: Option<Model>,
    /// A weights file to go on from.
    pub earlier: Option<Vec<u8>>,
    pub time: Option<Duration>,
    pub games: Option<u64>,
    pub stop: Stop,
}

/// A trainer, and how many games its weights have seen already.
pub(super) type Started = (Box<dyn AnyTrainer>, u64);

type Read<G> = fn(Vec<u8>, &G) -> Result<Weights<G>, WeightsError>;

/// One kind of model, for code that cannot require the trait that it needs.
struct Method<G: Notation> {
    model: Model,
    /// The lowest plays best.
    rank: u8,
    read: Read<G>,
    trainer: fn(G) -> Trainer<G>,
    /// A pointer, so that a game with no model compiles no trainer.
    erase: fn(Trainer<G>) -> Box<dyn AnyTrainer>,
}

/// The models that a game can have, the best first.
pub(super) struct Training<G: Notation> {
    methods: Vec<Method<G>>,
}

impl<G: Notation> Training<G> {
    pub(super) fn none() -> Training<G> {
        Training { methods: Vec::new() }
    }

    pub(super) fn add_features(&mut self)
    where
        G: Features,
    {
        let read = |file, start: &G| Weights::from_bytes(file).and_then(|it| it.ensure_suits(start).map(|()| it));
        self.add(Model::Linear, 3, read, Trainer::new);
        self.add(Model::FeatureNetwork, if G::BEAT_THE_DRAWING { 0 } else { 2 }, read, Trainer::feature_network);
    }

    pub(super) fn add_drawing(&mut self)
    where
        G: Drawing,
    {
        self.add(Model::BoardNetwork, 1, Weights::for_board, Trainer::board_network);
        self.add(Model::PatternNetwork, 1, Weights::for_board, Trainer::pattern_network);
    }

    fn add(&mut self, model: Model, rank: u8, read: Read<G>, trainer: fn(G) -> Trainer<G>) {
        self.methods.push(Method { model, rank, read, trainer, erase: |trainer| Box::new(trainer) });
        self.methods.sort_by_key(|method| method.rank);
    }

    /// The method for `model`, or else the best one, whose reader says what is wrong with a file.
    fn method(&self, model: Option<Model>) -> Result<&Method<G>> {
        let method = self.methods.iter().find(|method| Some(method.model) == model).or(self.methods.first());
        let reason = "has no evaluation that can be trained: the game has no drawing, and lists no features";
        method.ok_or_else(|| anyhow!("{} {reason}", G::game_name()))
    }

    pub(super) fn usual_model(&self) -> Result<Model> {
        Ok(self.method(None)?.model)
    }

    pub(super) fn load(&self, start: &G, file: Vec<u8>) -> Result<AnyEvaluator> {
        let method = self.method(model_of(&file).ok())?;
        Ok(Arc::new((method.read)(file, start)?.evaluator()))
    }

    pub(super) fn start(&self, start: &G, plan: Plan, resources: &Resources) -> Result<Started> {
        let stored = plan.earlier.as_deref().and_then(|file| model_of(file).ok());
        let method = self.method(stored.or(plan.model))?;
        let earlier = plan.earlier.map(|file| (method.read)(file, start)).transpose()?;
        ensure_wanted(method.model, plan.model, earlier.is_some(), G::game_name())?;
        let trainer = (method.trainer)(start.clone()).threads(resources.threads).memory(resources.memory);
        let trainer = earlier.iter().fold(trainer.seed(resources.seed_or_random()).stop(plan.stop), Trainer::resume);
        let trainer = plan.time.into_iter().fold(trainer, Trainer::time);
        let trainer = plan.games.into_iter().fold(trainer, Trainer::games);
        Ok(((method.erase)(trainer), earlier.map_or(0, |weights| weights.progress().games)))
    }
}

fn ensure_wanted(found: Model, wanted: Option<Model>, is_stored: bool, game: &str) -> Result<()> {
    let Some(wanted) = wanted.filter(|&wanted| wanted != found) else { return Ok(()) };
    ensure!(!is_stored, "the weights are for the model `{}`, not `{}`", found.name(), wanted.name());
    let lack = if wanted.reads_board() { "has no drawing" } else { "lists no features" };
    Err(anyhow!("{game} cannot have the model `{}`: the game {lack}", wanted.name()))
}
