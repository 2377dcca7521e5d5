//! The players that every game has.

use std::time::Duration;

use anyhow::{Context, Result};
use nply::players::{Blocker, Casual, First, Gracious, Level, Mcts, Perfect, Random, Search};
use nply::{Engine, Evaluator, Notation, Player, Query};

use super::Seat;
use super::settings::Settings;
use crate::App;
use crate::commands::train::load_weights;
use crate::options::{EngineArgs, limits};

pub(super) const NAMES: [&str; 11] =
    ["human", "level", "gracious", "perfect", "search", "mcts", "casual", "blocker", "random", "first", "gtp"];

/// How long `search` thinks when it is given no limit.
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// All that goes into a player but its name.
pub(super) struct Request<'a, G: Notation> {
    pub(super) app: &'a App<G>,
    /// The text after the name's colon.
    pub(super) options: &'a str,
    pub(super) engine: &'a EngineArgs,
    pub(super) seed: u64,
}

impl<G: Notation> Request<'_, G> {
    /// The seat of this name, if there is one.
    pub(super) fn seat(&self, name: &str) -> Option<Result<Seat<G>>> {
        Some(match name {
            "human" => self.plain(Seat::Human),
            "first" => self.plain(computer(First::new())),
            "random" => self.plain(computer(Random::new().seed(self.seed))),
            "blocker" => self.plain(computer(Blocker::new().seed(self.seed))),
            "casual" => self.plain(computer(Casual::new().seed(self.seed))),
            "level" => self.level(),
            "gracious" => self.gracious(),
            "perfect" => self.perfect(),
            "search" => self.search(),
            "mcts" => self.mcts(),
            "gtp" => crate::commands::engine::gtp_player(self.app, self.options).map(Seat::Computer),
            _ => return None,
        })
    }

    /// A seat that takes no options.
    fn plain(&self, seat: Seat<G>) -> Result<Seat<G>> {
        Settings::parse(self.options, &[]).map(|_| seat)
    }

    fn level(&self) -> Result<Seat<G>> {
        let (number, options) = self.options.split_once(',').unwrap_or((self.options, ""));
        let level = number.trim().parse().ok().and_then(Level::new).context("the levels are level:1 to level:10")?;
        let evaluator = self.evaluator(&Settings::parse(options, &["weights"])?)?;
        Ok(computer(level.evaluator(evaluator).memory(self.engine.memory()).seed(self.seed)))
    }

    fn gracious(&self) -> Result<Seat<G>> {
        let evaluator = self.evaluator(&Settings::parse(self.options, &["weights"])?)?;
        Ok(computer(Gracious::new().evaluator(evaluator).memory(self.engine.memory()).seed(self.seed)))
    }

    fn perfect(&self) -> Result<Seat<G>> {
        let settings = Settings::parse(self.options, &["time", "weights"])?;
        let perfect = Perfect::new(self.engine(&settings)?);
        Ok(computer(match settings.time()? {
            Some(time) => perfect.time(time),
            None => perfect,
        }))
    }

    fn search(&self) -> Result<Seat<G>> {
        let settings = Settings::parse(self.options, &["depth", "time", "nodes", "weights"])?;
        let query = match (settings.count("depth")?, settings.count("nodes")?, settings.time()?) {
            (None, None, None) => Query::new().time(SEARCH_TIME),
            (depth, nodes, time) => limits(depth, nodes, time),
        };
        Ok(computer(Search::new(self.engine(&settings)?, query)))
    }

    fn mcts(&self) -> Result<Seat<G>> {
        let settings = Settings::parse(self.options, &["playouts", "time"])?;
        let query = limits(None, settings.count("playouts")?, settings.time()?);
        Ok(computer(Mcts::new().memory(self.engine.memory()).seed(self.seed).query(query)))
    }

    fn engine(&self, settings: &Settings<'_>) -> Result<Engine<G>> {
        // Threads race, so `--seed` alone means one, unless a clock spoils the repetition anyway.
        let must_repeat = self.engine.seed.is_some() && self.engine.threads.is_none() && settings.time()?.is_none();
        let threads = if must_repeat { 1 } else { self.engine.threads() };
        Ok(Engine::new()
            .evaluator(self.evaluator(settings)?)
            .threads(threads)
            .memory(self.engine.memory())
            .seed(self.seed))
    }

    /// The player's own weights outrank `--weights`.
    fn evaluator(&self, settings: &Settings<'_>) -> Result<Evaluator<G>> {
        settings.weights().map_or_else(|| self.engine.evaluator(self.app), |path| load_weights(self.app, path))
    }
}

fn computer<G: Notation>(player: impl Player<G> + 'static) -> Seat<G> {
    Seat::Computer(Box::new(player))
}
