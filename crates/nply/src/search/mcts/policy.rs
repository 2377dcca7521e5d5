//! The playout policy: which move a playout makes, by what earlier playouts have shown.

use std::hash::Hash;

use super::playout::any_of;
use super::statistics::{CODES, Code, MANY_MOVES, Mast};
use crate::platform::random::Random;
use crate::rules::countdown::Countdown;
use crate::{Game, Outcome};

/// A threat is blocked once it has won so often. Each block uses up a win, so that one that has passed is forgotten.
const REAL_THREAT: u8 = 3;

/// A reply is played once it has won this much more often than it has lost, and the count goes no higher than the next.
const GOOD_REPLY: u8 = 2;
const BEST_REPLY: u8 = 4;

/// After so many plies with no progress, the sides are taken to be waiting.
const WAITING_PLIES: u32 = 2;

/// A move that has won playouts.
#[derive(Clone, Copy)]
struct Winner<M> {
    mv: M,
    /// How often it has won lately.
    wins: u8,
}

pub(super) struct Policy<G: Game> {
    pub(super) mast: Mast,
    /// Decisive moves, which won on the spot: by the code of the move that made the threat, a turn before.
    threats: Vec<Option<Winner<G::Move>>>,
    /// Last good reply with forgetting (LGRF): by the code of the move that it answers.
    replies: Vec<Option<Winner<G::Move>>>,
}

/// The moves of one playout, from the root.
pub(super) struct Line<M> {
    pub(super) codes: Vec<Code>,
    moves: Vec<M>,
    /// Whether it has had a choice among many moves.
    is_steered: bool,
}

impl<M: Copy + Hash> Line<M> {
    pub(super) fn new() -> Line<M> {
        Line { codes: Vec::new(), moves: Vec::new(), is_steered: false }
    }

    pub(super) fn clear(&mut self) {
        self.codes.clear();
        self.moves.clear();
        self.is_steered = false;
    }

    /// Notes that the playout goes on with `mv`.
    #[inline(always)]
    pub(super) fn note(&mut self, position: &impl Game, mv: M) -> M {
        self.codes.push(Code::of(position.turn(), mv));
        self.moves.push(mv);
        mv
    }
}

impl<G: Game> Policy<G> {
    pub(super) fn new() -> Policy<G> {
        Policy { mast: Mast::new(), threats: vec![None; CODES], replies: vec![None; CODES] }
    }

    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        line: &mut Line<G::Move>,
        position: &G,
        moves: &[G::Move],
        random: &mut Random,
    ) -> G::Move {
        let mut best = any_of(moves, random);
        if moves.len() < MANY_MOVES {
            return best;
        }
        line.is_steered = true;
        if let Some(mv) = self.urgent(line, position, moves).or_else(|| self.good_reply(line, moves)) {
            return mv;
        }
        // A tournament: the more moves there are, the more are drawn, and the best of them is played.
        let average = |mv| self.mast.average(Code::of(position.turn(), mv));
        let mut most = average(best);
        for _ in 0..moves.len() / MANY_MOVES {
            let rival = any_of(moves, random);
            best = std::hint::select_unpredictable(average(rival) > most, rival, best);
            most = most.max(average(rival));
        }
        best
    }

    /// The mover's own threat if it wins, or else the opponent's, which the mover may block by playing it first.
    #[inline(always)]
    fn urgent(&mut self, line: &Line<G::Move>, position: &G, moves: &[G::Move]) -> Option<G::Move> {
        let [.., own, theirs] = line.codes[..] else { return None };
        let kept = &mut self.threats[own.index()];
        if let Some(Winner { mv, wins }) = kept.filter(|threat| moves.contains(&threat.mv)) {
            if position.play(mv).outcome().and_then(Outcome::winner) == Some(position.turn()) {
                return Some(mv);
            }
            *kept = (wins > 1).then_some(Winner { mv, wins: wins / 2 });
        }
        let threat = self.threats[theirs.index()]
            .as_mut()
            .filter(|threat| threat.wins >= REAL_THREAT && moves.contains(&threat.mv))?;
        threat.wins -= 1;
        Some(threat.mv)
    }

    #[inline(always)]
    fn good_reply(&self, line: &Line<G::Move>, moves: &[G::Move]) -> Option<G::Move> {
        let reply = self.replies[line.codes.last()?.index()]?;
        (reply.wins >= GOOD_REPLY && moves.contains(&reply.mv)).then_some(reply.mv)
    }

    /// Learns from the playout, which ended in `outcome`.
    pub(super) fn learn(&mut self, line: &Line<G::Move>, outcome: Outcome) {
        let result = outcome.winner().map_or(0.0, |winner| 1.0 - 2.0 * winner.index() as f32);
        self.mast.record(&line.codes, result);
        if !line.is_steered {
            return;
        }
        for (pair, &mv) in line.codes.windows(2).zip(&line.moves[1..]) {
            let kept = &mut self.replies[pair[0].index()];
            let wins = kept.filter(|reply| reply.mv == mv).map(|reply| reply.wins);
            if pair[1].sign() == result {
                *kept = Some(Winner { mv, wins: (wins.unwrap_or(0) + 1).min(BEST_REPLY) });
            } else if let Some(wins) = wins {
                *kept = (wins > 1).then_some(Winner { mv, wins: wins - 1 });
            }
        }
        if let (&[.., threatening, _, decisive], Some(&mv)) = (&line.codes[..], line.moves.last())
            && decisive.sign() == result
        {
            let kept = &mut self.threats[threatening.index()];
            let wins = kept.filter(|threat| threat.mv == mv).map_or(0, |threat| threat.wins);
            *kept = Some(Winner { mv, wins: (wins + 1).min(16) });
        }
    }
}

/// `mv` or, if the sides are waiting and it loses at once, the next of `moves` that does not.
///
/// Where waiting draws, one careless move in a long wait would decide most playouts. Often only one side can make it:
/// with a king each in checkers, the other never stands next to its opponent after its own move.
#[inline(always)]
pub(super) fn with_care<G: Game>(position: &G, countdown: Countdown, moves: &[G::Move], mv: G::Move) -> G::Move {
    if G::NO_PROGRESS_PLIES.is_none_or(|limit| limit - countdown.0 < WAITING_PLIES) {
        return mv;
    }
    let is_lost = |end: G| end.outcome().and_then(Outcome::winner) == Some(!position.turn());
    let is_safe = |&mv: &G::Move| {
        let child = position.play(mv);
        child.turn() == position.turn() || !child.moves().any(|reply| is_lost(child.play(reply)))
    };
    let from_there = moves.iter().copied().cycle().skip_while(|&other| other != mv).take(moves.len());
    { from_there }.find(is_safe).unwrap_or(mv)
}
