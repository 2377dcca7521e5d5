//! Perft: the recursion that counts the nodes below one position.

use arrayvec::ArrayVec;

use crate::platform::cpu::{Cpu, compiled_for};
use crate::{Game, Side, Stop};

/// What one ply holds: its nodes, the wins of each side, and the draws.
pub(super) type Tally<N> = [N; 4];

pub(super) const NODES: usize = 0;
pub(super) const DRAWS: usize = 3;

pub(super) const fn wins(side: Side) -> usize {
    1 + side.index()
}

/// So many children are expanded at a time.
pub(super) const BATCH: usize = 16;

/// A depth-first walk that keeps nothing but counts.
pub(super) struct Walk<'a, C> {
    pub(super) cpu: C,
    pub(super) outcomes: bool,
    pub(super) stop: &'a Stop,
}

impl<C: Cpu> Walk<'_, C> {
    /// Adds what lies below `position` to `plies`, the children's ply first.
    pub(super) fn below<G: Game>(&self, position: &G, plies: &mut [Tally<u64>]) {
        compiled_for!(self.cpu, || match plies {
            [] => {}
            [children] if !self.outcomes => children[NODES] += position.moves().count() as u64,
            [children, last] if !self.outcomes => last_two_plies(position, children, last),
            _ if self.stop.is_stopped() => {}
            [children, parents, last] if !self.outcomes => self.last_three_plies(position, [children, parents, last]),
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
        });
    }

    /// Nearly all the time goes here. Each ply has a loop of its own over a batch of positions, so that the CPU
    /// can work on several at once. It is never inlined, which keeps the batches out of the recursion's frames.
    #[inline(never)]
    fn last_three_plies<G: Game>(&self, position: &G, plies: [&mut Tally<u64>; 3]) {
        compiled_for!(self.cpu, || {
            let (mut children, mut parents) = (ArrayVec::<G, BATCH>::new(), ArrayVec::<G, { BATCH * BATCH }>::new());
            let (mut moves, mut counts) = (position.moves().fuse(), [0u64; 3]);
            loop {
                while !children.is_full()
                    && let Some(mv) = moves.next()
                {
                    children.push(position.play(mv));
                }
                if children.is_empty() {
                    break;
                }
                counts[0] += children.len() as u64;
                for child in &children {
                    // A copy can stay in registers while its moves are played.
                    let child = child.clone();
                    for mv in child.moves() {
                        if let Err(full) = parents.try_push(child.play(mv)) {
                            counts[1] += 1;
                            counts[2] += full.element().moves().count() as u64;
                        }
                    }
                }
                counts[1] += parents.len() as u64;
                for parent in &parents {
                    counts[2] += parent.moves().count() as u64;
                }
                children.clear();
                parents.clear();
            }
            plies.into_iter().zip(counts).for_each(|(ply, count)| ply[NODES] += count);
        });
    }
}

/// The moves of the last ply are counted, never played.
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
