//! Playing in a browser, with the server.

use super::{BOTH, PHONE, Server, begin, cell, open, play_every_game, play_to_the_end, wait_for_board, wait_for_moves};
use crate::browser::Device;
use crate::support::example;

#[test]
#[ignore = "needs chromium"]
fn every_game_is_played_to_its_end_on_a_desktop() {
    play_every_game(&Server::new().url, Device::Desktop);
}

#[test]
#[ignore = "needs firefox"]
fn games_are_played_to_their_end_in_firefox() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Firefox);
    for title in ["Tic-tac-toe", "Connect Four"] {
        begin(&mut page, title, 0);
        play_to_the_end(&mut page);
    }
}

#[test]
#[ignore = "needs chromium"]
fn every_game_is_played_to_its_end_on_a_phone() {
    play_every_game(&Server::new().url, PHONE);
}

#[test]
#[ignore = "needs chromium"]
fn a_plugged_in_game_has_the_page_too() {
    for name in ["hex", "kalah", "mnk"] {
        let server = Server::of(&example(name, "web"));
        let mut page = open(&server.url, PHONE);
        begin(&mut page, "", 1);
        play_to_the_end(&mut page);
    }
}

#[test]
#[ignore = "needs chromium and firefox"]
fn a_gobbler_is_dragged_from_the_reserve_and_what_it_covers_is_shown() {
    let server = Server::new();
    for device in [Device::Desktop, Device::Firefox, PHONE] {
        let mut page = open(&server.url, device);
        begin(&mut page, "Gobblet Gobblers", BOTH);
        for (piece, moves) in [("S", 1), ("l", 2)] {
            page.drag(&format!("[data-spot={piece}]"), &cell("b2"));
            wait_for_moves(&mut page, moves);
        }
        assert_eq!((page.count("#board .covered"), page.count("[aria-label*='over Orange small']")), (1, 1));
    }
}

#[test]
#[ignore = "needs chromium"]
fn keys_make_moves_and_take_them_back_and_motion_is_as_wanted() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    begin(&mut page, "Othello", BOTH);
    page.evaluate(
        "window.motions = 0; { const own = Element.prototype.animate; \
         Element.prototype.animate = function (...all) { motions++; return own.apply(this, all) } } 0",
    );
    page.evaluate("rules.focus()");
    // Past the upper player's menu.
    for key in ["Tab", "Tab", "ArrowLeft", "ArrowDown", "Enter"] {
        page.press(key);
    }
    wait_for_moves(&mut page, 1);
    assert_eq!((page.text("#moves .move span").as_str(), page.evaluate("motions").as_u64()), ("c4", Some(0)));
    page.prefer_motion("no-preference");
    page.type_into("#typed", "c3");
    page.press("Enter");
    wait_for_moves(&mut page, 2);
    assert_ne!(page.evaluate("motions"), 0);

    page.click("#undo");
    page.wait_for_text("#headline", "White to move");
    page.press("h");
    page.wait_for("document.querySelectorAll('#board .score').length == 3");
    page.press("r");
    page.wait_for_text("#headline", "Black to move");
}

#[test]
#[ignore = "needs chromium"]
fn a_reload_a_second_tab_and_a_stopped_server_lose_nothing() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    begin(&mut page, "Othello", BOTH);
    page.click(&cell("d3"));
    wait_for_moves(&mut page, 1);
    let first = page.new_tab();
    page.go_to(&server.url);
    wait_for_board(&mut page);
    page.click(&cell("c3"));
    wait_for_moves(&mut page, 2);

    page.switch_to(first);
    page.click(&cell("e3"));
    wait_for_moves(&mut page, 2);
    page.reload();
    wait_for_board(&mut page);
    assert_eq!(page.evaluate("location.hash"), "#game=othello&moves=d3e3");
    assert_eq!(page.evaluate("localStorage.length"), 2);

    drop(server);
    page.click(".playable");
    page.wait_for_text("#lost", "The server has stopped");
    page.click("#save");
    page.wait_for("written.value.includes('d3 e3')");
}

#[test]
#[ignore = "needs chromium"]
fn a_link_holds_the_position_and_a_wrong_one_gets_its_cause() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=tictactoe&position=XX./OO./...", server.url), PHONE);
    page.click(&cell("c1"));
    page.wait_for_text("#headline", "X wins");
    assert_eq!(page.count("#board .decisive"), 3);
    page.go_to(&format!("{}#game=othello&moves=d3a1", server.url));
    page.wait_for_text("#notice", "a1");
}

#[test]
#[ignore = "needs chromium"]
fn the_dice_are_shown_and_neither_undo_nor_a_reload_buys_a_new_roll() {
    let server = Server::new();
    let position = "....../......../....XX+0%2B5+7%2B0+blue+1";
    let mut page = open(&format!("{}#game=ur&position={position}", server.url), Device::Desktop);
    assert_eq!((page.text("#board .roll").as_str(), page.count("#board .rosette")), ("1", 5));
    let bear_off = |page: &mut crate::browser::Browser| {
        page.click(&cell("g3"));
        page.click(&cell("f3"));
        page.wait_for("document.querySelectorAll('#moves .move').length >= 2 && !document.querySelector('.undone')");
        page.evaluate("document.querySelectorAll('#moves .move')[1].textContent")
    };
    let roll = bear_off(&mut page);
    for _ in 0..3 {
        page.wait_for("document.querySelector('.playable')");
        page.click("#undo");
        page.wait_for("document.querySelectorAll('#moves .move:not(.undone)').length == 0");
        super::reload(&mut page);
        assert_eq!(bear_off(&mut page), roll);
    }
}
