//! Short matches between weights, or against none.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};
use nply::training::{BestSearch, model_of};
use nply::{Query, Side, Stop};
use rand::SeedableRng;
use serde::Serialize;

use crate::erased::{AnyGame, BuiltIn, RandomSource, Resources};
use crate::matches::{Referee, Tally};

/// Both players' time for a move, in a timed match.
pub const MOVE_TIME: Duration = Duration::from_millis(1);
const PLAYER_MEMORY: usize = 1 << 20;
/// Players may repeat themselves, so a match needs many openings; and short ones, for a short game.
const RANDOM_PLIES: Range<usize> = 2..8;
/// A lead is clear at so many standard deviations, once there have been this many games.
const CLEAR_LEAD: f64 = 2.5;
const FEWEST_GAMES: u32 = 10;

/// The result of one match, for its first player.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MatchScore {
    /// From 0 to 1, a draw being half.
    pub score: f64,
    pub games: u32,
}

/// What each player gets for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// [`MOVE_TIME`].
    Timed,
    /// About as many nodes as that allows, so that the match repeats exactly.
    Counted,
}

impl Effort {
    /// The limit for a player that visits so many `nodes` in the time.
    fn query(self, nodes: u64) -> Query {
        if self == Effort::Timed { Query::new().time(MOVE_TIME) } else { Query::new().nodes(nodes) }
    }
}

pub(super) struct Contestant(BuiltIn, Resources);

impl Contestant {
    /// The weights in `file` with `search`, within `query`.
    pub(super) fn within(game: &dyn AnyGame, file: &[u8], search: BestSearch, query: Query) -> Result<Contestant> {
        let resources = Resources { seed: Some(0), ..Resources::within(PLAYER_MEMORY) };
        let kind = match search {
            BestSearch::AlphaBeta => BuiltIn::Search(query),
            BestSearch::Puct => BuiltIn::Puct(query),
            BestSearch::Playouts => return Ok(Contestant(BuiltIn::Mcts(query), resources)),
        };
        Ok(Contestant(kind, Resources { weights: Some(game.weights(file.to_vec())?), ..resources }))
    }

    pub(super) fn new(game: &dyn AnyGame, file: &[u8], search: BestSearch, effort: Effort) -> Result<Contestant> {
        let nodes = match (search, model_of(file)?.usual_search()) {
            (BestSearch::AlphaBeta, BestSearch::AlphaBeta) => 5000,
            (BestSearch::AlphaBeta, _) => 500,
            _ => 300,
        };
        Contestant::within(game, file, search, effort.query(nodes))
    }

    /// With the search that its model is made for.
    pub(super) fn usual(game: &dyn AnyGame, file: &[u8], effort: Effort) -> Result<Contestant> {
        Contestant::new(game, file, model_of(file)?.usual_search(), effort)
    }
}

/// Plays pairs of games from random openings until the match `is_over`. `None` after `stop`.
pub(super) fn play(
    game: &dyn AnyGame,
    players: [&Contestant; 2],
    is_over: &dyn Fn(&Tally) -> bool,
    stop: &Stop,
) -> Result<Option<Tally>> {
    let seat = |Contestant(kind, resources): &Contestant| game.player(kind, resources).context("no such player");
    let mut referee = Referee::new([seat(players[0])?, seat(players[1])?], ["the weights", "their opponent"]);
    let (mut random, mut tally) = (RandomSource::seed_from_u64(0), Tally::new(0));
    for plies in RANDOM_PLIES.cycle() {
        if is_over(&tally) {
            break;
        }
        let mut opening = game.start();
        while let Some(mv) = opening.random_move(&mut random).filter(|_| opening.plies() < plies) {
            opening.play(&mv)?;
        }
        for side in Side::BOTH {
            let Some(game) = referee.play(&opening, side, stop)? else { return Ok(None) };
            tally.add(&game);
        }
    }
    Ok(Some(tally))
}

/// The first player's lead in standard deviations, once that is clear or the match has had so many `moves`.
pub(super) fn lead(game: &dyn AnyGame, players: [&Contestant; 2], moves: u64, stop: &Stop) -> Result<Option<f64>> {
    let lead = |tally: &Tally| {
        let (wins, losses) = (f64::from(tally.total().wins), f64::from(tally.total().losses));
        (wins - losses) / (wins + losses).max(1.0).sqrt()
    };
    // A game that its opening ends has no moves.
    let is_long = |tally: &Tally| tally.moves.iter().sum::<u64>().max(tally.games().into()) >= moves;
    let is_over = |tally: &Tally| tally.games() >= FEWEST_GAMES && (lead(tally).abs() >= CLEAR_LEAD || is_long(tally));
    Ok(play(game, players, &is_over, stop)?.as_ref().map(lead))
}

pub(super) fn score(tally: Option<Tally>) -> Option<MatchScore> {
    tally.and_then(|tally| Some(MatchScore { score: tally.total().score()?, games: tally.games() }))
}
