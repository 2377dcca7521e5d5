//! A chess search as one writes it in an evening, on the example's rules and material.

use std::time::{Duration, Instant};

use cozy_chess::Move;
use nply::{Error, Game, History, Player, Thinking};

use super::Material;
use super::example::Chess;

const MATE: i32 = 30_000;

/// PVS with a table, history, a null move, late move reductions, futility and a check extension.
pub(super) struct Plain {
    table: Vec<(u64, Option<Move>, i32, i32, i8)>,
    history: [[i32; 64]; 64],
    path: Vec<u64>,
    nodes: u64,
    time: Duration,
    deadline: Instant,
    is_over: bool,
    best: Option<Move>,
}

impl Plain {
    pub(super) fn new(time: Duration) -> Plain {
        let (table, history) = (vec![(0, None, 0, 0, 0); 1 << 16], [[0; 64]; 64]);
        Plain { table, history, path: Vec::new(), nodes: 0, time, deadline: Instant::now(), is_over: false, best: None }
    }

    fn search(&mut self, game: &Chess, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        self.is_over |= self.nodes.is_multiple_of(512) && Instant::now() >= self.deadline;
        let (key, in_check) = (game.key(), game.is_forced());
        if self.is_over || ply > 0 && self.path.contains(&key) {
            return 0;
        }
        let depth = if in_check { depth.max(0) + 1 } else { depth };
        let slot = key as usize % self.table.len();
        let known = Some(self.table[slot]).filter(|entry| entry.0 == key);
        if let Some((_, _, at, value, bound)) = known
            && ply > 0
            && at >= depth
            && value.abs() < MATE - 200
            && (bound == 0 || bound > 0 && value >= beta || bound < 0 && value <= alpha)
        {
            return value;
        }
        let (material, floor, mut best, mut best_move) = (game.material(), alpha, -MATE + ply, None);
        if depth <= 0 {
            if material >= beta {
                return material;
            }
            (best, alpha) = (material, alpha.max(material));
        } else if !in_check && beta - alpha == 1 && material >= beta {
            if depth <= 4 && material - 100 * depth >= beta {
                return material;
            }
            if depth >= 2
                && let Some(passed) = game.null_move()
                && -self.search(&passed, depth - 3 - depth / 4, ply + 1, -beta, 1 - beta) >= beta
            {
                return beta;
            }
        }
        let rank = |mv: Move| match game.priority(mv, game) {
            _ if known.is_some_and(|entry| entry.1 == Some(mv)) => (i32::MAX, mv),
            0 => (self.history[mv.from as usize][mv.to as usize], mv),
            capture => ((1 << 30) + capture, mv),
        };
        let mut moves: Vec<_> =
            if depth > 0 { game.moves().map(rank).collect() } else { game.noisy_moves().map(rank).collect() };
        if moves.is_empty() {
            return if depth > 0 && !in_check { 0 } else { best };
        }
        moves.sort_unstable_by_key(|&(rank, _)| -rank);
        self.path.push(key);
        for (index, &(rank, mv)) in moves.iter().enumerate() {
            let (next, mut value) = (game.play(mv), alpha + 1);
            if index > 0 && depth > 0 {
                let is_late = index > 3 && depth > 2 && rank < 1 << 30 && !in_check;
                value = -self.search(
                    &next,
                    depth - 1 - i32::from(is_late) * (1 + index as i32 / 12),
                    ply + 1,
                    -alpha - 1,
                    -alpha,
                );
            }
            if value > alpha {
                value = -self.search(&next, depth - 1, ply + 1, -beta, -alpha);
            }
            if self.is_over {
                break;
            }
            if value > best {
                (best, best_move, alpha) = (value, Some(mv), alpha.max(value));
                self.best = if ply == 0 { best_move } else { self.best };
            }
            if alpha >= beta {
                self.history[mv.from as usize][mv.to as usize] += depth.max(0) * depth;
                break;
            }
        }
        self.path.pop();
        if !self.is_over {
            self.table[slot] = (key, best_move, depth, best, if best >= beta { 1 } else { -i8::from(best <= floor) });
        }
        best
    }
}

impl Player<Material> for Plain {
    fn choose(&mut self, history: &History<Material>, _: &mut Thinking<'_, Material>) -> Result<Move, Error> {
        let game = &history.position().0;
        (self.deadline, self.is_over) = (Instant::now() + self.time, false);
        (self.best, self.history) = (game.moves().next(), [[0; 64]; 64]);
        self.path = history.positions().iter().rev().skip(1).take(20).map(Material::key).collect();
        // As in nply, a single move is played at once.
        for depth in (1..40).filter(|_| game.moves().nth(1).is_some()) {
            if self.search(game, depth, 0, -MATE, MATE).abs() > MATE - 200 || self.is_over {
                break;
            }
        }
        self.best.ok_or(Error::GameOver)
    }
}
