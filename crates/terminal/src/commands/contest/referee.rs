//! One game between the two players of a match.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use nply::{History, Notation, Outcome, Player, Side, Stop, Thinking};

use crate::seats::move_or_resign;

/// Where positions repeat, two players can wander for very long without a third occurrence.
pub(super) const MAX_WANDERING_PLIES: usize = 1000;

/// A game that counts. Pairs hold the player named first, then its opponent.
pub(super) struct FinishedGame<G: Notation> {
    pub(super) history: History<G>,
    /// `None` if it was too long, and so is a draw.
    pub(super) outcome: Option<Outcome>,
    /// The side that resigned, if one did.
    pub(super) resigned: Option<Side>,
    /// The side of the player named first.
    pub(super) side: Side,
    pub(super) time: [Duration; 2],
    pub(super) moves: [u64; 2],
}

pub(super) struct Referee<'a, G: Notation> {
    players: [Box<dyn Player<G>>; 2],
    names: [&'a str; 2],
}

impl<'a, G: Notation> Referee<'a, G> {
    pub(super) fn new(players: [Box<dyn Player<G>>; 2], names: [&'a str; 2]) -> Referee<'a, G> {
        Referee { players, names }
    }

    /// Who has the first side and who the second, when the player named first has `side`.
    pub(super) fn names_by_side(&self, side: Side) -> [&'a str; 2] {
        Side::BOTH.map(|seat| self.names[usize::from(seat != side)])
    }

    /// Plays on from `opening`, with the player named first on `side`. `None` if it was stopped.
    pub(super) fn play(&mut self, opening: &History<G>, side: Side, stop: &Stop) -> Result<Option<FinishedGame<G>>> {
        let mut history = opening.clone();
        let (mut time, mut moves) = ([Duration::ZERO; 2], [0; 2]);
        let last_ply = if G::REPEATS { opening.moves().len() + MAX_WANDERING_PLIES } else { usize::MAX };
        while history.outcome().is_none() && history.moves().len() < last_ply {
            let mover = if history.position().turn() == side { 0 } else { 1 };
            let started = Instant::now();
            let choice = move_or_resign(self.players[mover].as_mut(), &history, &mut Thinking::new(stop.clone()));
            time[mover] += started.elapsed();
            moves[mover] += 1;
            // A hurried move says nothing about its player.
            if stop.is_stopped() {
                return Ok(None);
            }
            let Some(choice) = choice.transpose() else {
                let loser = history.position().turn();
                let (outcome, resigned) = (Some(Outcome::win(!loser)), Some(loser));
                return Ok(Some(FinishedGame { outcome, resigned, history, side, time, moves }));
            };
            choice.and_then(|mv| history.play(mv)).map_err(|error| match error {
                nply::Error::Player(reason) => anyhow!(reason),
                error => anyhow!("{}: {error}", self.names[mover]),
            })?;
        }
        Ok(Some(FinishedGame { outcome: history.outcome(), resigned: None, history, side, time, moves }))
    }
}

#[cfg(test)]
mod tests {
    use nply::Error;
    use nply_gobblers::Gobblers;

    use super::*;

    /// Plays these moves, round and round.
    struct Shuffler(std::iter::Cycle<std::array::IntoIter<&'static str, 2>>);

    impl Player<Gobblers> for Shuffler {
        fn choose(
            &mut self,
            history: &History<Gobblers>,
            _: &mut Thinking<'_, Gobblers>,
        ) -> Result<nply_gobblers::Move, Error> {
            Ok(history.position().parse_move(self.0.next().unwrap()).unwrap())
        }
    }

    #[test]
    fn the_third_occurrence_of_a_position_draws() {
        let mut opening = History::new(Gobblers::new());
        opening.play_list("La1 Lc3").unwrap();
        let players = [["a1-b1", "b1-a1"], ["c3-b3", "b3-c3"]]
            .map(|moves| Box::new(Shuffler(moves.into_iter().cycle())) as Box<dyn Player<Gobblers>>);
        let game = Referee::new(players, ["a", "b"]).play(&opening, Side::First, &Stop::new()).unwrap().unwrap();
        assert_eq!((game.outcome, game.moves), (Some(Outcome::DRAW), [4, 4]));
    }
}
