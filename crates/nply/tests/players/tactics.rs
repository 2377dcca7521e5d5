//! Wins and threats, across extra turns and the threefold rule.

use nply::players::{Blocker, Casual, First, Gracious, Level, Mcts, Perfect, Random, Search};
use nply::{Engine, History, Query};

use crate::games::{Map, choices};

fn blocker(history: &History<Map>) -> String {
    choices(history, |seed| Blocker::new().seed(seed))
}

fn casual(history: &History<Map>) -> String {
    choices(history, |seed| Casual::new().seed(seed))
}

fn gracious(history: &History<Map>) -> String {
    choices(history, |seed| Gracious::new().seed(seed))
}

/// What each of the players that search does.
fn searchers(history: &History<Map>) -> [String; 4] {
    [
        choices(history, |seed| Search::new(Engine::new().seed(seed), Query::new().depth(8))),
        choices(history, |seed| Perfect::new(Engine::new().seed(seed))),
        choices(history, |seed| Level::new(7).unwrap().seed(seed)),
        choices(history, |seed| Mcts::new().seed(seed).query(Query::new().nodes(500))),
    ]
}

#[test]
fn first_and_random_do_not_look() {
    let history = Map::after(&["a2=1"], "");
    assert_eq!(choices(&history, |_| First::new()), "2");
    assert_eq!(choices(&history, |seed| Random::new().seed(seed)), "12=");
}

#[test]
fn the_fewest_winning_replies_are_left() {
    assert_eq!(blocker(&Map::after(&["aBCD", "B2E", "C2=", "D21", "E2"], "")), "CD");
}

#[test]
fn only_the_blocker_passes_over_a_win() {
    let history = Map::after(&["a1BC", "B=", "C2"], "");
    assert_eq!([blocker(&history), casual(&history), gracious(&history)], ["1B", "1", "1"]);
}

#[test]
fn losing_on_the_spot_is_worse_than_any_threat() {
    let history = Map::after(&["a2B", "B2="], "");
    assert_eq!([blocker(&history), casual(&history), gracious(&history)], ["B", "B", "B"]);
}

#[test]
fn an_extra_turn_is_the_movers_own() {
    // After `b` the mover goes on and wins; after `c` it must go on and leave a win.
    let history = Map::after(&["abcD", "b1=", "cE", "D=", "E2"], "");
    assert_eq!([blocker(&history), casual(&history), gracious(&history)], ["Db", "b", "b"]);
    assert_eq!(searchers(&history), ["b"; 4]);
}

#[test]
fn a_turn_that_never_ends_is_no_hang() {
    assert_eq!(casual(&Map::after(&["aabc", "babc", "cabc"], "")), "abc");
}

#[test]
fn gracious_blocks_but_leaves_a_way_to_win() {
    // `B` loses at once, `C` leads to a loss that cannot be blocked, and `D` to a draw.
    assert_eq!(gracious(&Map::after(&["aBCD", "B2", "Ce", "eF", "F2", "Dg", "g="], "")), "C");
}

#[test]
fn a_lost_game_is_saved_by_repetition() {
    // The opponent could have won at `B` twice, and a third visit draws.
    const PLACES: &[&str] = &["Bac2", "aBD", "cBD", "De", "eF", "F2"];
    assert_eq!(searchers(&Map::after(PLACES, "a")), ["D"; 4]);
    assert_eq!(searchers(&Map::after(PLACES, "aBc")), ["B"; 4]);
    assert_eq!(blocker(&Map::after(PLACES, "a")), "D");
    assert_eq!(blocker(&Map::after(PLACES, "aBc")), "BD");
}

#[test]
fn a_won_game_is_not_thrown_away_by_repetition() {
    // The short way from `x` passes `c`, and the long way does not.
    const PLACES: &[&str] = &["c1DE", "Dc", "Ex", "xBF", "Bc", "Fg", "gH", "Hi", "i1"];
    assert_eq!(searchers(&Map::after(PLACES, "Ex")), ["B"; 4]);
    assert_eq!(searchers(&Map::after(PLACES, "DcEx")), ["F"; 4]);
}
