//! The playout policy: which move a playout makes, by what earlier playouts have shown.

use std::hash::Hash;
use std::hint::select_unpredictable;

use super::playout::any_of;
use super::statistics::{CODES, Code, MANY_MOVES, Mast};
use crate::platform::random::Random;
use crate::rules::countdown::Countdown;
use crate::{Game, Outcome};

/// A threat is blocked once it has won so often. Each block uses up a win, so that one that has passed is forgotten.
const REAL_THREAT: u16 = 3;
const WORST_THREAT: u16 = 16;

/// A reply is played once it has won this much more often than it has lost, and the count goes no higher than the next.
const GOOD_REPLY: u16 = 2;
const BEST_REPLY: u16 = 4;

/// After so many plies with no progress, the sides are taken to be waiting.
const WAITING_PLIES: u32 = 2;

/// For each code, a move that has won playouts.
struct Winners<M> {
    moves: Vec<Option<M>>,
    /// Its own code, and how often it has won lately.
    counts: Box<[(Code, u16); CODES]>,
}

impl<M: Copy + Eq> Winners<M> {
    fn new() -> Winners<M> {
        Winners { moves: vec![None; CODES], counts: Box::new([(Code::default(), 0); CODES]) }
    }

    fn wins(&mut self, after: Code) -> &mut u16 {
        &mut self.counts[after.index()].1
    }

    /// The one for `after`, if it has at least so many `wins` and is one of `moves`.
    #[inline(always)]
    fn among(&self, after: Code, moves: &[M], wins: u16) -> Option<M> {
        self.moves[after.index()].filter(|mv| self.counts[after.index()].1 >= wins && moves.contains(mv))
    }

    /// Counts a win or a loss of `mv`, up to the `most` wins. Which it is, the CPU cannot predict.
    #[inline(always)]
    fn record(&mut self, after: Code, (mv, code): (M, Code), has_won: bool, most: u16) {
        let (kept, wins) = self.counts[after.index()];
        let (is_same, place) = (u16::from(kept == code), &mut self.moves[after.index()]);
        *select_unpredictable(has_won, place, &mut None) = Some(mv);
        let wins = select_unpredictable(has_won, (wins * is_same + 1).min(most), wins.saturating_sub(is_same));
        self.counts[after.index()] = (select_unpredictable(has_won, code, kept), wins);
    }
}

pub(super) struct Policy<G: Game> {
    pub(super) mast: Mast,
    /// Decisive moves, which won on the spot: by the code of the move that made the threat, a turn before.
    threats: Winners<G::Move>,
    /// Last good reply with forgetting (LGRF): by the code of the move that it answers.
    replies: Winners<G::Move>,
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
        Policy { mast: Mast::new(), threats: Winners::new(), replies: Winners::new() }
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
            best = select_unpredictable(average(rival) > most, rival, best);
            most = most.max(average(rival));
        }
        best
    }

    /// The mover's own threat if it wins, or else the opponent's, which the mover may block by playing it first.
    #[inline(always)]
    fn urgent(&mut self, line: &Line<G::Move>, position: &G, moves: &[G::Move]) -> Option<G::Move> {
        let [.., own, theirs] = line.codes[..] else { return None };
        if let Some(mv) = self.threats.among(own, moves, 1) {
            if position.play(mv).outcome().and_then(Outcome::winner) == Some(position.turn()) {
                return Some(mv);
            }
            *self.threats.wins(own) /= 2;
        }
        self.threats.among(theirs, moves, REAL_THREAT).inspect(|_| *self.threats.wins(theirs) -= 1)
    }

    #[inline(always)]
    fn good_reply(&self, line: &Line<G::Move>, moves: &[G::Move]) -> Option<G::Move> {
        self.replies.among(*line.codes.last()?, moves, GOOD_REPLY)
    }

    /// Learns from the playout, which ended in `outcome`.
    pub(super) fn learn(&mut self, line: &Line<G::Move>, outcome: Outcome) {
        let result = outcome.winner().map_or(0.0, |winner| 1.0 - 2.0 * winner.index() as f32);
        self.mast.record(&line.codes, result);
        if !line.is_steered {
            return;
        }
        let has_won = |code: Code| Some(code.side()) == outcome.winner();
        for (pair, &mv) in line.codes.windows(2).zip(&line.moves[1..]) {
            self.replies.record(pair[0], (mv, pair[1]), has_won(pair[1]), BEST_REPLY);
        }
        if let (&[.., threatening, _, decisive], Some(&mv)) = (&line.codes[..], line.moves.last())
            && has_won(decisive)
        {
            self.threats.record(threatening, (mv, decisive), true, WORST_THREAT);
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
