//! One game between the two players of a match.

use std::time::Duration;

use anyhow::{Result, anyhow};
use nply::{Dice, Outcome, Side, Stop};
use web_time::Instant;

use crate::erased::{AnyGame, AnyHistory, AnyPlayer, AnyRecord, GameInfo};
use crate::time_control::TimeControl;

/// Where positions repeat, two players can wander for very long without a third occurrence.
const MAX_WANDERING_PLIES: usize = 1000;
/// With dice no repetition ends a game, and bad luck can make a fair one long.
const MAX_PLIES_WITH_DICE: usize = 20_000;

/// After so many plies, a game of a match is a draw.
pub fn longest_game(info: &GameInfo) -> usize {
    match (info.has_chance, info.repeats) {
        (true, _) => MAX_PLIES_WITH_DICE,
        (false, true) => MAX_WANDERING_PLIES,
        (false, false) => usize::MAX,
    }
}

/// A game that counts. Pairs hold the player named first, then its opponent.
pub struct FinishedGame {
    pub history: AnyHistory,
    /// `None` if it was too long, and so is a draw.
    pub outcome: Option<Outcome>,
    /// The side that resigned, if one did.
    pub resigned: Option<Side>,
    pub lost_on_time: Option<Side>,
    /// The side of the player named first.
    pub side: Side,
    pub time: [Duration; 2],
    pub moves: [u64; 2],
    /// The moves that took more than their clock had, and stood.
    pub late_moves: [u64; 2],
}

pub struct Referee<'a> {
    players: [Box<dyn AnyPlayer>; 2],
    names: [&'a str; 2],
    control: Option<TimeControl>,
    /// That of the dice of the latest pair of games.
    seed: u64,
    /// The time since some moment.
    now: Box<dyn Fn() -> Duration + Send>,
}

impl<'a> Referee<'a> {
    pub fn new(players: [Box<dyn AnyPlayer>; 2], names: [&'a str; 2]) -> Referee<'a> {
        let began = Instant::now();
        Referee { players, names, control: None, seed: 0, now: Box::new(move || began.elapsed()) }
    }

    /// Starts each game with these clocks.
    #[must_use]
    pub fn time_control(self, control: Option<TimeControl>) -> Referee<'a> {
        Referee { control, ..self }
    }

    /// Rolls other dice. Both games of a pair get the same.
    #[must_use]
    pub fn dice(self, seed: u64) -> Referee<'a> {
        Referee { seed, ..self }
    }

    /// Reads the time from `now` instead of the system.
    #[must_use]
    pub fn timed_by(self, now: impl Fn() -> Duration + Send + 'static) -> Referee<'a> {
        Referee { now: Box::new(now), ..self }
    }

    /// A game that it has `played`, to be saved.
    pub fn record(&self, game: &dyn AnyGame, played: &FinishedGame) -> Box<dyn AnyRecord> {
        let names = Side::BOTH.map(|seat| self.names[usize::from(seat != played.side)]);
        let mut record = game.record(&played.history, names);
        played.resigned.into_iter().for_each(|side| record.set_resigned(side));
        self.control.into_iter().for_each(|control| control.write(&mut *record, played.lost_on_time));
        record
    }

    /// Plays on from `opening`, with the player named first on `side`. `None` if it was stopped.
    /// A pair begins with the game in which that is the first side.
    pub fn play(&mut self, opening: &AnyHistory, side: Side, stop: &Stop) -> Result<Option<FinishedGame>> {
        let (history, mut clocks) = (opening.clone(), [self.control.map(TimeControl::clock); 2]);
        let (outcome, resigned, lost_on_time, time, moves, late_moves) = Default::default();
        let mut game = FinishedGame { history, outcome, resigned, lost_on_time, side, time, moves, late_moves };
        let last_ply = opening.plies().saturating_add(longest_game(opening.info()));
        self.seed = self.seed.wrapping_add(u64::from(side == Side::First));
        while game.history.outcome().is_none() && game.history.plies() < last_ply {
            if let Some(roll) = game.history.roll(Dice::new(self.seed))? {
                game.history.play(&roll)?;
                continue;
            }
            let turn = game.history.turn();
            let mover = usize::from(turn != side);
            let (player, clock) = (&mut self.players[mover], &mut clocks[mover]);
            let prepared = clock.map_or(Ok(()), |_| player.prepare());
            let started = (self.now)();
            let choice = prepared.and_then(|()| player.move_or_resign(&game.history, stop, *clock, None));
            let time = (self.now)() - started;
            game.time[mover] += time;
            game.moves[mover] += 1;
            // A hurried move says nothing about its player.
            if stop.is_stopped() {
                return Ok(None);
            }
            let is_late = clock.as_mut().is_some_and(|it| game.history.forced_pass().is_none() && !it.spend(time));
            let lost = Some(Outcome::win(!turn));
            if is_late && choice.is_ok() && player.can_lose_on_time() {
                return Ok(Some(FinishedGame { outcome: lost, lost_on_time: Some(turn), ..game }));
            }
            game.late_moves[mover] += u64::from(is_late);
            let Some(choice) = choice.transpose() else {
                return Ok(Some(FinishedGame { outcome: lost, resigned: Some(turn), ..game }));
            };
            choice.and_then(|mv| game.history.play(&mv)).map_err(|error| match error {
                nply::Error::Player(reason) => anyhow!(reason),
                error => anyhow!("{}: {error}", self.names[mover]),
            })?;
        }
        Ok(Some(FinishedGame { outcome: game.history.outcome(), ..game }))
    }
}
