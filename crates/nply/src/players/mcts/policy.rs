//! The playout policy: which move a playout makes, by what earlier playouts have shown.

use rand::RngExt;

use super::statistics::{CODES, Code, MANY_MOVES, Mast};
use crate::random::Random;
use crate::{Game, Outcome};

/// A threat is blocked once it has won so often. Each block uses up a win, so that one that has passed is forgotten.
const REAL_THREAT: u8 = 3;

/// A decisive move: one that won on the spot, a turn after the move that it is kept for.
#[derive(Clone, Copy)]
struct Threat<M> {
    mv: M,
    /// How often it has won lately.
    wins: u8,
}

pub(super) struct Policy<G: Game> {
    pub(super) mast: Mast,
    /// By the code of the move that makes the threat.
    threats: Vec<Option<Threat<G::Move>>>,
    /// The moves of this playout, from the root.
    pub(super) codes: Vec<Code>,
    last: Option<G::Move>,
}

impl<G: Game> Policy<G> {
    pub(super) fn new() -> Policy<G> {
        Policy { mast: Mast::new(), threats: vec![None; CODES], codes: Vec::new(), last: None }
    }

    /// Notes that the playout goes on with `mv`.
    #[inline(always)]
    pub(super) fn note(&mut self, position: &G, mv: G::Move) -> G::Move {
        self.codes.push(Code::of(position.turn(), mv));
        *self.last.insert(mv)
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, position: &G, moves: &[G::Move], random: &mut Random) -> G::Move {
        let mut draw = || moves[((u64::from(random.random::<u32>()) * moves.len() as u64) >> 32) as usize];
        let mut best = draw();
        if moves.len() < MANY_MOVES {
            return best;
        }
        if let Some(urgent) = self.urgent(position, moves) {
            return urgent;
        }
        // A tournament: the more moves there are, the more are drawn, and the best of them is played.
        let average = |mv| self.mast.average(Code::of(position.turn(), mv));
        let mut most = average(best);
        for _ in 0..moves.len() / MANY_MOVES {
            let rival = draw();
            best = std::hint::select_unpredictable(average(rival) > most, rival, best);
            most = most.max(average(rival));
        }
        best
    }

    /// The mover's own threat if it wins, or else the opponent's, which the mover may block by playing it first.
    #[inline(always)]
    fn urgent(&mut self, position: &G, moves: &[G::Move]) -> Option<G::Move> {
        let [.., own, theirs] = self.codes[..] else { return None };
        let kept = &mut self.threats[own.index()];
        if let Some(Threat { mv, wins }) = kept.filter(|threat| moves.contains(&threat.mv)) {
            if position.play(mv).outcome().and_then(Outcome::winner) == Some(position.turn()) {
                return Some(mv);
            }
            *kept = (wins > 1).then_some(Threat { mv, wins: wins / 2 });
        }
        let threat = self.threats[theirs.index()]
            .as_mut()
            .filter(|threat| threat.wins >= REAL_THREAT && moves.contains(&threat.mv))?;
        threat.wins -= 1;
        Some(threat.mv)
    }

    /// Learns from the playout, which ended in `outcome`.
    pub(super) fn learn(&mut self, outcome: Outcome) {
        let result = outcome.winner().map_or(0.0, |winner| 1.0 - 2.0 * winner.index() as f32);
        self.mast.record(&self.codes, result);
        if let (&[.., threatening, _, decisive], Some(mv)) = (&self.codes[..], self.last)
            && decisive.sign() == result
        {
            let kept = &mut self.threats[threatening.index()];
            let wins = kept.filter(|threat| threat.mv == mv).map_or(0, |threat| threat.wins);
            *kept = Some(Threat { mv, wins: (wins + 1).min(16) });
        }
    }
}
