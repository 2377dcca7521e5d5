//! The claims of a game with dice.

use std::collections::BTreeMap;

use super::line::{Line, moves_of};
use super::rule::{Checked, require};
use crate::rules::chance::{common_divisor, is_roll_due};
use crate::{Bounds, Game, Value};

/// The rolls at the end of the line can be rolled, and are declared.
pub(super) fn rolls<G: Game>(line: &Line<G>) -> Checked {
    let position = line.position();
    let has_rule = G::HAS_CHANCE && G::NO_PROGRESS_PLIES.is_some();
    require!(!has_rule, Chance, "`NO_PROGRESS_PLIES` cannot serve a game with dice");
    if !position.is_chance() || position.outcome().is_some() {
        return Ok(());
    }
    require!(G::HAS_CHANCE, Chance, "the position `is_chance`, but HAS_CHANCE is not set");
    let rolls = moves_of(position);
    require!(!rolls.is_empty(), Chance, "the position `is_chance`, but has no rolls");
    require!(rolls.iter().any(|&roll| position.chance_weight(roll) > 0), Chance, "every `chance_weight` is zero");
    for roll in rolls {
        let is_steady = position.chance_weight(roll) == position.clone().chance_weight(roll);
        require!(is_steady, Repeatable, "a second call of `chance_weight` gives {} another weight", line.name(roll));
        require!(!G::is_pass(roll), Chance, "the roll {} is a pass", line.name(roll));
    }
    Ok(())
}

/// The odds that a roll leads to each kind of position, in lowest terms. There are none unless a roll is due.
pub(super) fn odds<G: Game, K: Ord>(position: &G, kind: impl Fn(&G) -> K) -> BTreeMap<K, u64> {
    let mut odds = BTreeMap::new();
    for roll in if is_roll_due(position) { moves_of(position) } else { Vec::new() } {
        *odds.entry(kind(&position.play(roll))).or_default() += u64::from(position.chance_weight(roll));
    }
    let divisor = odds.values().copied().fold(0, common_divisor).max(1);
    odds.values_mut().for_each(|weight| *weight /= divisor);
    odds
}

/// Whether the game has a hook that only a search without dice asks.
pub(super) fn has_idle_hook<G: Game>(position: &G) -> bool {
    let has_claim = position.bounds(Value::ZERO) != Bounds::UNKNOWN || position.solve_directly(Value::ZERO).is_some();
    has_claim
        || !position.candidate_moves().eq(position.moves())
        || position.noisy_moves().next().is_some()
        || position.null_move().is_some()
        || position.solver_key().is_some()
}
