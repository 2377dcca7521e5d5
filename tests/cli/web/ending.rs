//! The end of a game, sounds, and the computer's pace.

use super::{BOTH, PHONE, Server, begin, cell, open, play, reload, saved, until_redrawn, wait_for_moves};
use crate::browser::Device;
use crate::support::example;

#[test]
#[ignore = "needs chromium"]
fn a_win_is_announced_and_one_tap_begins_a_rematch() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=tictactoe&position=XX./OO./...", server.url), PHONE);
    play(&mut page, "c1");
    assert_eq!([page.text("#verdict"), page.text("#ending b")], ["You win"; 2]);
    assert!(page.text("#ending span").contains("X wins") && page.shows_whole("#again"));
    page.click("#again");
    page.wait_for("near.textContent.startsWith('OYou') && ending.hidden");
    wait_for_moves(&mut page, 1);
}

#[test]
#[ignore = "needs chromium"]
fn a_resignation_is_asked_about_kept_and_taken_back() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=othello&moves=f5d6", server.url), PHONE);
    page.click("#resign");
    page.click("#notice button:last-child");
    assert!(!saved(&mut page).contains("resigned"));
    page.click("#resign");
    page.click("#notice button");
    page.wait_for_text("#verdict", "You lose");
    reload(&mut page);
    assert_eq!(page.text("#headline"), "Black resigns, and White wins.");
    assert!(saved(&mut page).contains("[Result \"0-1\"]"));
    until_redrawn(&mut page, |page| page.click("#undo"));
    until_redrawn(&mut page, |page| page.click("#redo"));
    assert!(page.text("#headline") == "Black to move." && saved(&mut page).contains("[Result \"*\"]"));
}

#[test]
#[ignore = "needs chromium"]
fn a_move_has_a_sound_until_that_is_turned_off() {
    const LISTEN: &str = "(own => { window.tones = 0; OscillatorNode.prototype.start = function (time) { \
                          tones++; own.call(this, time) } })(OscillatorNode.prototype.start)";
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    begin(&mut page, "Othello", BOTH);
    page.evaluate(LISTEN);
    play(&mut page, "f5");
    assert_eq!(page.evaluate("tones"), 1);
    page.click("#sound");
    reload(&mut page);
    page.evaluate(LISTEN);
    play(&mut page, "d6");
    assert_eq!(page.evaluate("`${tones} ${sound.ariaPressed}`"), "0 false");
}

#[test]
#[ignore = "needs chromium"]
fn a_run_of_computer_moves_is_shown_one_by_one() {
    let server = Server::of(&example("kalah", "web"));
    // Each of North's moves ends in its store, and so earns another.
    let mut page = open(&format!("{}#game=kalah&position=2,0,0,0,0,9,10/6,5,0,0,0,0,16+south", server.url), PHONE);
    page.evaluate(
        "window.times = {}; new MutationObserver(() => times[moves.children.length] ??= performance.now())\
         .observe(moves, { childList: true })",
    );
    page.click(&cell("South's pit 1"));
    page.wait_for("times[3]");
    assert!(page.evaluate("times[3] - times[2]").as_f64().unwrap() > 500.0);
    assert!(page.text("#news").contains("and moves again. North plays"), "{}", page.text("#news"));
}
