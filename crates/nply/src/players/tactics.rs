//! What anyone sees at a glance: a win this turn, and a win left to the opponent.

use super::choosing::cheapest;
use crate::rules::chance::is_roll_due;
use crate::rules::countdown::Countdown;
use crate::rules::history::has_past;
use crate::rules::repetition::Repetitions;
use crate::rules::values::drawn;
use crate::{Game, History, Outcome, Side};

/// How many moves of one turn are followed, where a side may move again.
const LONGEST_TURN: u32 = 8;
/// How many positions within extra turns are looked at, for each move that is judged.
const EXTRA_POSITIONS: u32 = 2000;
/// The danger of a move that loses on the spot, which is worse than any number of winning replies.
const LOST: usize = usize::MAX;

/// Looks one turn ahead for each side. A turn is several moves where the rules give extra ones.
pub(super) struct Tactics<G> {
    repetitions: Option<Repetitions<G>>,
    /// Where a no-progress rule is about to draw the game.
    stalled: Vec<G>,
    extra_positions: u32,
    /// How many moves it has tried.
    pub(super) nodes: u64,
}

impl<G: Game> Tactics<G> {
    pub(super) fn after(history: &History<G>) -> Tactics<G> {
        Tactics { repetitions: Repetitions::after(history), stalled: stalled(history), extra_positions: 0, nodes: 0 }
    }

    /// How the game ends if it reaches `position`.
    pub(super) fn outcome(&self, position: &G) -> Option<Outcome> {
        let repeats = || self.repetitions.as_ref().is_some_and(|repetitions| repetitions.draws(position));
        let is_drawn = || has_past::<G>() && (repeats() || self.stalled.contains(position));
        position.outcome().or_else(|| is_drawn().then(drawn::<G>))
    }

    /// The moves that win this turn or, if there is none, the safest.
    pub(super) fn obvious_moves(&mut self, position: &G) -> Vec<G::Move> {
        let winning = self.winning_moves(position);
        if winning.is_empty() { self.safest_moves(position) } else { winning }
    }

    /// The moves that win this turn, and soonest.
    pub(super) fn winning_moves(&mut self, position: &G) -> Vec<G::Move> {
        let wins = position.moves().filter_map(|mv| {
            self.extra_positions = EXTRA_POSITIONS;
            Some((mv, self.moves_to_win(position, mv, LONGEST_TURN)?))
        });
        cheapest(wins, |(_, moves)| moves).into_iter().map(|(mv, _)| mv).collect()
    }

    /// The moves that leave the opponent the fewest winning replies.
    pub(super) fn safest_moves(&mut self, position: &G) -> Vec<G::Move> {
        cheapest(position.moves(), |mv| {
            self.extra_positions = EXTRA_POSITIONS;
            self.danger(position.turn(), &position.play(mv), LONGEST_TURN)
        })
    }

    /// In how many moves, `mv` the first, the side to move wins without giving up the turn.
    fn moves_to_win(&mut self, position: &G, mv: G::Move, moves_left: u32) -> Option<u32> {
        self.nodes += 1;
        let child = position.play(mv);
        if let Some(outcome) = self.outcome(&child) {
            return (outcome.winner() == Some(position.turn())).then_some(1);
        }
        if child.turn() != position.turn() || is_roll_due(&child) || !self.may_follow(&child, moves_left) {
            return None;
        }
        child.moves().filter_map(|next| self.moves_to_win(&child, next, moves_left - 1)).min().map(|moves| moves + 1)
    }

    /// How many winning replies `side` leaves by moving to `position` and finishing its turn with care.
    fn danger(&mut self, side: Side, position: &G, moves_left: u32) -> usize {
        match self.outcome(position) {
            Some(outcome) if outcome.winner() == Some(!side) => LOST,
            Some(_) => 0,
            // Each roll that lets the opponent win counts as one reply.
            None if is_roll_due(position) && self.may_follow(position, moves_left) => {
                let rolls = position.moves().filter(|&roll| position.chance_weight(roll) > 0);
                rolls.filter(|&roll| self.danger(side, &position.play(roll), moves_left - 1) > 0).count()
            }
            None if is_roll_due(position) => 0,
            None if position.turn() != side => {
                position.moves().filter(|&reply| self.moves_to_win(position, reply, LONGEST_TURN).is_some()).count()
            }
            None if self.may_follow(position, moves_left) => {
                position.moves().map(|mv| self.danger(side, &position.play(mv), moves_left - 1)).min().unwrap_or(0)
            }
            None => 0,
        }
    }

    /// Whether to look into the extra turn at `position`. Long turns branch too much to see them all.
    fn may_follow(&mut self, position: &G, moves_left: u32) -> bool {
        let allowed = moves_left > 1 && self.extra_positions > 0;
        self.extra_positions = self.extra_positions.saturating_sub(position.moves().count() as u32);
        allowed
    }
}

/// Where the game is drawn for lack of progress, if that is within two plies.
/// Further on, the same position could be reached both in time and too late.
fn stalled<G: Game>(history: &History<G>) -> Vec<G> {
    let Countdown(plies @ 1..=2) = history.countdown() else { return Vec::new() };
    let (mut earlier, mut reached) = (Vec::new(), vec![history.position().clone()]);
    for _ in 0..plies {
        let stalls = |position: &G| {
            position.moves().filter(|&mv| !position.is_progress(mv)).map(|mv| position.play(mv)).collect::<Vec<G>>()
        };
        let next = reached.iter().flat_map(stalls).filter(|position| position.outcome().is_none()).collect();
        earlier.append(&mut std::mem::replace(&mut reached, next));
    }
    reached.retain(|position| !earlier.contains(position));
    reached
}
