//! Perft: the recursion that counts the nodes below one position.

use crate::cpu::Cpu;
use crate::{Game, Side, Stop};

/// What one ply holds: its nodes, the wins of each side, and the draws.
pub(super) type Tally<N> = [N; 4];

pub(super) const NODES: usize = 0;
pub(super) const DRAWS: usize = 3;

pub(super) const fn wins(side: Side) -> usize {
    1 + side.index()
}

/// A depth-first walk that keeps nothing but counts.
pub(super) struct Walk<'a, C> {
    pub(super) cpu: C,
    pub(super) outcomes: bool,
    pub(super) stop: &'a Stop,
}

impl<C: Cpu> Walk<'_, C> {
    /// Adds what lies below `position` to `plies`, the children's ply first.
    pub(super) fn below<G: Game>(&self, position: &G, plies: &mut [Tally<u64>]) {
        self.cpu.run(
            #[inline(always)]
            || match plies {
                [] => {}
                [children] if !self.outcomes => children[NODES] += position.moves().count() as u64,
                [children, last] if !self.outcomes => last_two_plies(position, children, last),
                _ if self.stop.is_stopped() => {}
                [children, deeper @ ..] => {
                    for mv in position.moves() {
                        let child = position.play(mv);
                        children[NODES] += 1;
                        match if self.outcomes { child.outcome() } else { None } {
                            Some(outcome) => children[outcome.winner().map_or(DRAWS, wins)] += 1,
                            None if deeper.is_empty() => {}
                            None => self.below(&child, deeper),
                        }
                    }
                }
            },
        );
    }
}

/// Nearly all the time goes here. The moves of the last ply are counted, never played.
#[inline(always)]
fn last_two_plies<G: Game>(position: &G, children: &mut Tally<u64>, last: &mut Tally<u64>) {
    let position = position.clone();
    let (mut played, mut replies) = (0, 0);
    for mv in position.moves() {
        played += 1;
        replies += position.play(mv).moves().count() as u64;
    }
    children[NODES] += played;
    last[NODES] += replies;
}
