//! The playout policy: which move a playout makes, by what earlier playouts have shown.

use rand::Rng;

use super::statistics::{CODES, Code, Mast};
use crate::players::tune::P;
use crate::random::Random;
use crate::{Game, Outcome};

pub(super) struct Policy<G: Game> {
    pub(super) mast: Mast,
    /// Last good reply with forgetting (LGRF): the answer to each move in the last playout that it won.
    replies: Vec<Option<G::Move>>,
    finishers: Vec<Option<G::Move>>,
    killers: [Option<G::Move>; 2],
    /// The moves of this playout, from the root.
    moves: Vec<G::Move>,
    pub(super) codes: Vec<Code>,
}

impl<G: Game> Policy<G> {
    pub(super) fn new() -> Policy<G> {
        Policy {
            mast: Mast::new(),
            replies: vec![None; CODES],
            finishers: vec![None; CODES],
            killers: [None; 2],
            moves: Vec::new(),
            codes: Vec::new(),
        }
    }

    pub(super) fn begin(&mut self) {
        self.moves.clear();
        self.codes.clear();
    }

    #[inline(always)]
    pub(super) fn note(&mut self, position: &G, mv: G::Move) -> G::Move {
        self.moves.push(mv);
        self.codes.push(Code::of(position.turn(), mv));
        mv
    }

    #[inline(always)]
    pub(super) fn choose(&self, position: &G, moves: &[G::Move], random: &mut Random) -> G::Move {
        if let [only] = *moves {
            return only;
        }
        let p = &*P;
        let side = position.turn();
        let wins = |mv: &G::Move| {
            moves.contains(mv) && position.play(*mv).outcome().is_some_and(|it| it.winner() == Some(side))
        };
        if p[7] == 1.0
            && let Some(mv) = self.killers[side.index()].filter(wins)
        {
            return mv;
        }
        if p[7] >= 2.0
            && let [.., own, last] = self.codes[..]
        {
            if let Some(mv) = self.finishers[own.index()].filter(wins) {
                return mv;
            }
            if p[7] >= 3.0
                && let Some(mv) = self.finishers[last.index()].filter(|mv| moves.contains(mv))
            {
                return mv;
            }
        }
        let mut bits = random.next_u64();
        if ((bits & 0xff) as f32) < p[5] * 256.0
            && let Some(mv) =
                self.codes.last().and_then(|last| self.replies[last.index()]).filter(|mv| moves.contains(mv))
        {
            return mv;
        }
        let mut draw = || {
            bits = bits.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
            moves[((bits >> 32) * moves.len() as u64 >> 32) as usize]
        };
        let mut best = draw();
        let mut most = self.mast.average(Code::of(side, best));
        for _ in 0..(p[3] + p[4] * moves.len() as f32) as usize {
            let rival = draw();
            let average = self.mast.average(Code::of(side, rival));
            best = std::hint::select_unpredictable(average > most, rival, best);
            most = most.max(average);
        }
        best
    }

    /// Learns from the playout, which ended in `outcome`.
    pub(super) fn learn(&mut self, outcome: Outcome) {
        let result = outcome.winner().map_or(0.0, |winner| 1.0 - 2.0 * winner.index() as f32);
        self.mast.record(&self.codes, result);
        let Some(winner) = outcome.winner() else { return };
        if P[5] > 0.0 {
            for (pair, &mv) in self.codes.windows(2).zip(self.moves.iter().skip(1)) {
                let reply = &mut self.replies[pair[0].index()];
                if pair[1].sign() == result {
                    *reply = Some(mv);
                } else if *reply == Some(mv) {
                    *reply = None;
                }
            }
        }
        if let [.., own, _, last] = self.codes[..]
            && last.sign() == result
        {
            self.killers[winner.index()] = self.moves.last().copied();
            self.finishers[own.index()] = self.moves.last().copied();
        }
    }
}
