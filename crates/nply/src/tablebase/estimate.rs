//! How many positions a game has at least, by the birthday problem.
//!
//! Two random games are at the same position after so many plies with a chance of at least one in the number of
//! positions. So if few pairs of many games meet, the positions are many. That holds however the moves are
//! chosen, so the games avoid their end: the longer they last, the less they meet.

use rand::seq::IndexedRandom;

use super::error::TablebaseError;
use super::identity::identity;
use super::task::Task;
use crate::Game;
use crate::platform::fingerprint::fingerprint;
use crate::platform::random::seeded;

/// Games are compared after every `STRIDE` plies, `STAGES` times.
const STRIDE: usize = 6;
const STAGES: usize = 8;
const MOST_MOVES: usize = 32;
/// How often a move is drawn before a game is given up as ending.
const TRIES: usize = 4;
const MOST_GAMES: usize = 1 << 19;
/// With this many meetings, more games would say little more.
const ENOUGH_MEETINGS: u64 = 30;

/// A number of positions that the game falls short of with a chance of about one in a million.
/// It is content with one that `is_too_many`.
pub(super) fn least_positions<G: Game>(
    start: &G,
    task: &Task<'_>,
    is_too_many: impl Fn(u64) -> bool,
) -> Result<u64, TablebaseError> {
    // Making a position's images can cost more than a whole game. So they count apart, and are divided out.
    let is_indexed = start.tablebase_size() > 0;
    let images = if is_indexed { 1 } else { start.symmetry_count().max(1) };
    // Their pairs outnumber the positions that fit, some 20 times over.
    let most_games = (task.memory.saturating_mul(images).isqrt() * 2).min(task.memory / (32 * STAGES)).min(MOST_GAMES);
    let (mut stages, mut random, mut moves) = ([const { Vec::new() }; STAGES], seeded(0), Vec::new());
    let (mut played, mut games) = (0, 256);
    loop {
        for _ in played..games {
            task.report(0, 0)?;
            let mut position = start.clone();
            for ply in 1..=STRIDE * STAGES {
                moves.clear();
                // Listing hundreds of moves costs more than a choice among the first few loses.
                moves.extend(position.moves().take(MOST_MOVES));
                let child = |_| moves.choose(&mut random).map(|&mv| position.play(mv));
                let Some(next) = (0..TRIES).filter_map(child).find(|child| child.outcome().is_none()) else { break };
                position = next;
                if ply % STRIDE == 0 {
                    stages[ply / STRIDE - 1].push(if is_indexed {
                        identity(&position)
                    } else {
                        fingerprint(&position)
                    });
                }
            }
        }
        let (least, meetings) = stages.iter_mut().map(|stage| bound(stage)).max().unwrap_or_default();
        let least = least / images as u64;
        if meetings >= ENOUGH_MEETINGS || games >= most_games || is_too_many(least) {
            return Ok(least);
        }
        (played, games) = (games, most_games.min(2 * games));
    }
}

/// What the `identities` of one stage show, and how many pairs of them meet.
fn bound(identities: &mut [u64]) -> (u64, u64) {
    let pairs = |count: usize| (count as u64).pow(2).saturating_sub(count as u64) / 2;
    identities.sort_unstable();
    let meetings: u64 = identities.chunk_by(|a, b| a == b).map(|run| pairs(run.len())).sum();
    (pairs(identities.len()) / (meetings + 5 * meetings.isqrt() + 14), meetings)
}
