//! One game between the two players of a match.

use std::time::Duration;

use anyhow::{Result, anyhow};
use nply::{Outcome, Side, Stop};
use web_time::Instant;

use crate::erased::{AnyHistory, AnyPlayer};

/// Where positions repeat, two players can wander for very long without a third occurrence.
pub const MAX_WANDERING_PLIES: usize = 1000;

/// A game that counts. Pairs hold the player named first, then its opponent.
pub struct FinishedGame {
    pub history: AnyHistory,
    /// `None` if it was too long, and so is a draw.
    pub outcome: Option<Outcome>,
    /// The side that resigned, if one did.
    pub resigned: Option<Side>,
    /// The side of the player named first.
    pub side: Side,
    pub time: [Duration; 2],
    pub moves: [u64; 2],
}

pub struct Referee<'a> {
    players: [Box<dyn AnyPlayer>; 2],
    names: [&'a str; 2],
}

impl<'a> Referee<'a> {
    pub fn new(players: [Box<dyn AnyPlayer>; 2], names: [&'a str; 2]) -> Referee<'a> {
        Referee { players, names }
    }

    /// Who has the first side and who the second, when the player named first has `side`.
    pub fn names_by_side(&self, side: Side) -> [&'a str; 2] {
        Side::BOTH.map(|seat| self.names[usize::from(seat != side)])
    }

    /// Plays on from `opening`, with the player named first on `side`. `None` if it was stopped.
    pub fn play(&mut self, opening: &AnyHistory, side: Side, stop: &Stop) -> Result<Option<FinishedGame>> {
        let mut history = opening.clone();
        let (mut time, mut moves) = ([Duration::ZERO; 2], [0; 2]);
        let last_ply = if opening.info().repeats { opening.plies() + MAX_WANDERING_PLIES } else { usize::MAX };
        while history.outcome().is_none() && history.plies() < last_ply {
            let mover = if history.turn() == side { 0 } else { 1 };
            let started = Instant::now();
            let choice = self.players[mover].move_or_resign(&history, stop, None);
            time[mover] += started.elapsed();
            moves[mover] += 1;
            // A hurried move says nothing about its player.
            if stop.is_stopped() {
                return Ok(None);
            }
            let Some(choice) = choice.transpose() else {
                let loser = history.turn();
                let (outcome, resigned) = (Some(Outcome::win(!loser)), Some(loser));
                return Ok(Some(FinishedGame { outcome, resigned, history, side, time, moves }));
            };
            choice.and_then(|mv| history.play(&mv)).map_err(|error| match error {
                nply::Error::Player(reason) => anyhow!(reason),
                error => anyhow!("{}: {error}", self.names[mover]),
            })?;
        }
        Ok(Some(FinishedGame { outcome: history.outcome(), resigned: None, history, side, time, moves }))
    }
}
