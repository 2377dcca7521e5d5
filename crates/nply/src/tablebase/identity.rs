//! What a tablebase knows a position by. Files depend on all of this, so it can never change.

use std::collections::HashMap;

use super::error::TablebaseError;
use super::label::Label;
use crate::Game;
use crate::platform::fingerprint::{fingerprint, spread};
use crate::rules::chance::is_roll_due;

/// A number that a position shares with its symmetric images alone, spread over all 64 bits.
#[inline(always)]
pub(crate) fn identity<G: Game>(position: &G) -> u64 {
    if has_number(position) {
        return spread(position.tablebase_index());
    }
    let mut least = fingerprint(position);
    for index in 1..position.symmetry_count() {
        least = least.min(fingerprint(&position.symmetric(index)));
    }
    // The least of several leans towards zero.
    spread(least)
}

/// Whether the game's index numbers `position`. With dice it may leave some out.
#[inline(always)]
pub(crate) fn has_number<G: Game>(position: &G) -> bool {
    position.tablebase_size() > 0 && (!G::HAS_CHANCE || position.tablebase_index() != u64::MAX)
}

/// A sample of the rules and of the identities, from a few games that begin at `start`.
/// Neither the order of the moves nor their text plays a part, and a no-progress rule only `with_rule`.
pub(super) fn signature<G: Game>(start: &G, with_rule: bool) -> u64 {
    let rule = G::NO_PROGRESS_PLIES.filter(|_| with_rule);
    let mut signature = spread(start.tablebase_size()) ^ identity(start) ^ u64::from(rule.unwrap_or(0));
    for _ in 0..4 {
        let mut position = start.clone();
        for _ in 0..64 {
            let child = |mv| {
                let child = position.play(mv);
                let is_progress = rule.is_some() && position.is_progress(mv);
                let marks = u64::from(child.turn() == position.turn()) | u64::from(is_progress) << 1;
                let odds = if is_roll_due(&position) { 1 + u64::from(position.chance_weight(mv)) } else { 0 };
                (spread(signature ^ identity(&child) ^ marks ^ odds << 2), child)
            };
            let children: Vec<(u64, G)> = position.moves().map(child).collect();
            let lead = position.outcome().map_or(0, |outcome| Label::of(outcome, position.turn()).lead);
            signature = children.iter().fold(spread(signature ^ lead as u64), |sum, child| sum.wrapping_add(child.0));
            let Some((_, next)) = children.into_iter().min_by_key(|child| child.0) else { break };
            position = next;
        }
    }
    signature
}

/// Fails if, among the first positions, `Hash` leaves out something that `Eq` looks at.
/// Rust allows that, and a table would then take one position for another.
pub(super) fn ensure_distinct<G: Game>(start: &G) -> Result<(), TablebaseError> {
    const EXAMINED: usize = 2000;
    let (mut positions, mut places) = (vec![start.clone()], HashMap::from([(fingerprint(start), 0)]));
    let mut next = 0;
    while start.tablebase_size() == 0 && next < positions.len() && positions.len() < EXAMINED {
        let parent = positions[next].clone();
        for child in parent.moves().map(|mv| parent.play(mv)) {
            let place = *places.entry(fingerprint(&child)).or_insert(positions.len());
            match positions.get(place) {
                None => positions.push(child),
                Some(known) if *known == child => {}
                Some(_) => return Err(TablebaseError::Indistinct("the game's `Hash` is the same for two positions")),
            }
        }
        next += 1;
    }
    Ok(())
}
