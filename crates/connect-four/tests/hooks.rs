//! The bounds and the solver's key, against the true value of every position below some late ones.

use std::collections::HashMap;

use nply::{Game, Value};
use nply_connect_four::ConnectFour;

/// Plain negamax, which asks no hook and keeps every value.
fn value_of(position: ConnectFour, values: &mut HashMap<ConnectFour, Value>) -> Value {
    if let Some(outcome) = position.outcome() {
        return outcome.value(position.turn(), 0);
    }
    if let Some(&value) = values.get(&position) {
        return value;
    }
    let later = |value: Value| match value.plies() {
        Some(plies) if value > Value::ZERO => Value::loss_in(plies + 1),
        Some(plies) => Value::win_in(plies + 1),
        None => Value::ZERO,
    };
    let value = position.moves().map(|mv| later(value_of(position.play(mv), values))).max().unwrap();
    values.insert(position, value);
    value
}

/// A random game in which nobody takes a win or allows one, up to so many `free` cells.
fn late_position(seed: &mut u64, free: u32) -> ConnectFour {
    let is_quiet = |position: &ConnectFour| {
        position.outcome().is_none() && position.moves().all(|mv| position.play(mv).outcome().is_none())
    };
    let mut position = ConnectFour::new();
    while position.plies_left() > Some(free) {
        let children: Vec<_> = position.moves().map(|mv| position.play(mv)).filter(is_quiet).collect();
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        position = children.get((*seed >> 33) as usize % children.len().max(1)).copied().unwrap_or_default();
    }
    position
}

#[test]
fn bounds_hold_the_value_and_positions_that_share_a_solver_key_have_one() {
    let (mut seed, mut values) = (1, HashMap::new());
    (0..150).for_each(|_| _ = value_of(late_position(&mut seed, 16), &mut values));
    let (mut by_key, mut follow_ups) = (HashMap::new(), 0);
    for (position, &value) in &values {
        let bounds = position.bounds(Value::ZERO);
        assert!(bounds.lower <= value && value <= bounds.upper, "{position:?} is worth {value}, outside {bounds:?}");
        follow_ups += usize::from(bounds.upper < Value::ZERO && bounds.lower < bounds.upper);
        assert_eq!(*by_key.entry(position.solver_key()).or_insert(value), value, "{position:?}");
        assert_eq!(position.symmetric(1).solver_key(), position.solver_key());
    }
    assert!(follow_ups > 1000 && 2 * by_key.len() < values.len(), "{follow_ups}, {} of {}", by_key.len(), values.len());
}
