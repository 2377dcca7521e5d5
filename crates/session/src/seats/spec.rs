//! A player as it is written: `NAME` or `NAME:OPTIONS`.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result};
use nply::Query;

use super::options::Options;
use crate::erased::BuiltIn;
use crate::limits::limits;

pub const HUMAN: &str = "human";
pub const PERFECT: (&str, &str) = ("perfect", "Plays a proven best move, or after 5 s its best estimate");
pub(super) const GRACIOUS: (&str, &str) = ("gracious", "Lets you win without being seen to");
pub const LEVELS: RangeInclusive<u32> = 1..=10;
pub const MIDDLE_LEVEL: u32 = 5;

/// Each player that every game has, as it is written, and what it does.
pub(super) const BUILT_IN: [(&str, &str); 13] = [
    ("human", "You, at the keyboard"),
    ("level:N", "From 1, a beginner, to 10"),
    GRACIOUS,
    PERFECT,
    ("best:OPTIONS", "The strongest search for its weights, or for none: time=100ms,nodes=N,weights=FILE"),
    ("search:OPTIONS", "The engine: depth=N,time=100ms,nodes=N,quiescence=off,weights=FILE"),
    ("mcts:OPTIONS", "Monte Carlo tree search: playouts=N,time=100ms"),
    ("uct:OPTIONS", "The same as in the textbook, with random playouts"),
    ("puct:OPTIONS", "MCTS that evaluates and makes no playouts: playouts=N,time=100ms,weights=FILE"),
    ("casual", "Wins if it can, blocks if it must, or else plays at random"),
    ("blocker", "Blocks if it must, or else plays at random"),
    ("random", "Any legal move"),
    ("first", "The first legal move"),
];

pub(super) const NO_SUCH_LEVEL: &str = "the levels are level:1 to level:10";

/// How long `search` and `best` think when they are given no limit and have no clock.
const SEARCH_TIME: Duration = Duration::from_secs(1);

pub fn level_spec(level: u32) -> String {
    format!("level:{level}")
}

/// A player that has been parsed. Nothing has been opened or started for it yet.
#[derive(Clone, Debug)]
pub struct Spec {
    pub(super) text: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Human,
    BuiltIn {
        player: BuiltIn,
        /// The name of a file.
        weights: Option<String>,
        is_timed: bool,
    },
    /// By its place among the game's own players.
    Own {
        place: usize,
        options: String,
    },
    /// By its place among the host's outside engines.
    Outside {
        place: usize,
        options: String,
    },
}

impl Spec {
    /// As it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn level(&self) -> Option<u32> {
        if let Kind::BuiltIn { player: BuiltIn::Level(level), .. } = self.kind { Some(level) } else { None }
    }

    /// The text of the player of `level`, with the weights of this one.
    pub fn at_level(&self, level: u32) -> String {
        match &self.kind {
            Kind::BuiltIn { weights: Some(file), .. } => format!("{},weights={file}", level_spec(level)),
            _ => level_spec(level),
        }
    }

    /// Whether seating it opens no file and starts no command. A game's own player may do either with an option.
    pub fn is_self_contained(&self) -> bool {
        match &self.kind {
            Kind::Human => true,
            Kind::BuiltIn { weights, .. } => weights.is_none(),
            Kind::Own { options, .. } => options.is_empty(),
            Kind::Outside { .. } => false,
        }
    }
}

type Reader = dyn Fn(&Options<'_>) -> Result<BuiltIn>;

/// The player of this name that every game has, if there is one.
pub(super) fn built_in(name: &str, text: &str) -> Result<Option<Kind>> {
    let (text, keys, player): (_, &[_], &Reader) = match name {
        HUMAN => return Options::parse(text, &[]).map(|_| Some(Kind::Human)),
        "first" => (text, &[], &|_| Ok(BuiltIn::First)),
        "random" => (text, &[], &|_| Ok(BuiltIn::Random)),
        "blocker" => (text, &[], &|_| Ok(BuiltIn::Blocker)),
        "casual" => (text, &[], &|_| Ok(BuiltIn::Casual)),
        "gracious" => (text, &["weights"], &|_| Ok(BuiltIn::Gracious)),
        "perfect" => (text, &["time", "weights"], &|options| Ok(BuiltIn::Perfect(options.time()?))),
        "best" => (text, &["time", "nodes", "weights"], &|options| search(options).map(BuiltIn::Best)),
        "search" => (text, &["depth", "time", "nodes", "quiescence", "weights"], &|it| search(it).map(BuiltIn::Search)),
        "puct" => (text, &["playouts", "time", "weights"], &|options| playouts(options).map(BuiltIn::Puct)),
        "mcts" => (text, &["playouts", "time"], &|options| playouts(options).map(BuiltIn::Mcts)),
        "uct" => (text, &["playouts", "time"], &|options| playouts(options).map(BuiltIn::Uct)),
        "level" => {
            let (number, rest) = text.split_once(',').unwrap_or((text, ""));
            let level = number.trim().parse().ok().filter(|level| LEVELS.contains(level)).context(NO_SUCH_LEVEL)?;
            (rest, &["weights"], &move |_| Ok(BuiltIn::Level(level)))
        }
        _ => return Ok(None),
    };
    let options = Options::parse(text, keys)?;
    let (player, weights) = (player(&options)?, options.weights().map(str::to_owned));
    Ok(Some(Kind::BuiltIn { player, weights, is_timed: options.time()?.is_some() }))
}

fn search(options: &Options<'_>) -> Result<Query> {
    let query = match (options.count("depth")?, options.count("nodes")?, options.time()?) {
        (None, None, None) => Query::new().default_time(SEARCH_TIME),
        (depth, nodes, time) => limits(depth, nodes, time),
    };
    Ok(options.switch("quiescence")?.into_iter().fold(query, Query::quiescence))
}

fn playouts(options: &Options<'_>) -> Result<Query> {
    Ok(limits(None, options.count("playouts")?, options.time()?))
}
