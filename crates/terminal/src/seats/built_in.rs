//! The players that every game has.

use std::time::Duration;

use anyhow::{Context, Result};
use nply::players::{Blocker, Casual, First, Gracious, Level, Mcts, Perfect, Random, Search};
use nply::{Engine, Evaluator, Notation, Player, Query};

use super::Seat;
use super::options::Options;
use crate::options::{EngineArgs, limits};
use crate::{App, protocols};

/// Each player as it is written, and what it does.
pub(super) const PLAYERS: [(&str, &str); 11] = [
    ("human", "You, at the keyboard"),
    ("level:N", "From 1, a beginner, to 10"),
    ("gracious", "Lets you win without being seen to"),
    ("perfect", "Plays a proven best move, or after 5 s its best estimate"),
    ("search:OPTIONS", "The engine: depth=N,time=100ms,nodes=N,weights=FILE"),
    ("mcts:OPTIONS", "Monte Carlo tree search: playouts=N,time=100ms"),
    ("casual", "Wins if it can, blocks if it must, or else plays at random"),
    ("blocker", "Blocks if it must, or else plays at random"),
    ("random", "Any legal move"),
    ("first", "The first legal move"),
    ("gtp:COMMAND", "An outside engine that speaks GTP"),
];

/// How long `search` thinks when it is given no limit.
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// All that goes into a player but its name.
pub(super) struct Recipe<'a, G: Notation> {
    pub(super) app: &'a App<G>,
    /// The text after the name's colon.
    pub(super) options: &'a str,
    pub(super) engine: &'a EngineArgs,
    pub(super) seed: u64,
}

impl<G: Notation> Recipe<'_, G> {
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
            "gtp" => protocols::gtp_player(self.app, self.options).map(Seat::Computer),
            _ => return None,
        })
    }

    /// A seat that takes no options.
    fn plain(&self, seat: Seat<G>) -> Result<Seat<G>> {
        Options::parse(self.options, &[]).map(|_| seat)
    }

    fn level(&self) -> Result<Seat<G>> {
        let (number, options) = self.options.split_once(',').unwrap_or((self.options, ""));
        let level = number.trim().parse().ok().and_then(Level::new).context("the levels are level:1 to level:10")?;
        let evaluator = self.evaluator(&Options::parse(options, &["weights"])?)?;
        Ok(computer(level.evaluator(evaluator).memory(self.engine.memory()).seed(self.seed)))
    }

    fn gracious(&self) -> Result<Seat<G>> {
        let evaluator = self.evaluator(&Options::parse(self.options, &["weights"])?)?;
        Ok(computer(Gracious::new().evaluator(evaluator).memory(self.engine.memory()).seed(self.seed)))
    }

    fn perfect(&self) -> Result<Seat<G>> {
        let options = Options::parse(self.options, &["time", "weights"])?;
        let perfect = Perfect::new(self.engine(&options)?);
        Ok(computer(match options.time()? {
            Some(time) => perfect.time(time),
            None => perfect,
        }))
    }

    fn search(&self) -> Result<Seat<G>> {
        let options = Options::parse(self.options, &["depth", "time", "nodes", "weights"])?;
        let query = match (options.count("depth")?, options.count("nodes")?, options.time()?) {
            (None, None, None) => Query::new().time(SEARCH_TIME),
            (depth, nodes, time) => limits(depth, nodes, time),
        };
        Ok(computer(Search::new(self.engine(&options)?, query)))
    }

    fn mcts(&self) -> Result<Seat<G>> {
        let options = Options::parse(self.options, &["playouts", "time"])?;
        let query = limits(None, options.count("playouts")?, options.time()?);
        Ok(computer(Mcts::new().memory(self.engine.memory()).seed(self.seed).query(query)))
    }

    fn engine(&self, options: &Options<'_>) -> Result<Engine<G>> {
        // Threads race, so `--seed` alone means one, unless a clock spoils the repetition anyway.
        let must_repeat = self.engine.seed.is_some() && self.engine.threads.is_none() && options.time()?.is_none();
        let threads = if must_repeat { 1 } else { self.engine.threads() };
        Ok(Engine::new()
            .evaluator(self.evaluator(options)?)
            .threads(threads)
            .memory(self.engine.memory())
            .seed(self.seed))
    }

    /// The player's own weights outrank `--weights`.
    fn evaluator(&self, options: &Options<'_>) -> Result<Evaluator<G>> {
        options.weights().map_or_else(|| self.engine.evaluator(self.app), |path| self.app.load_weights(path))
    }
}

fn computer<G: Notation>(player: impl Player<G> + 'static) -> Seat<G> {
    Seat::Computer(Box::new(player))
}
