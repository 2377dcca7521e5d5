//! The board answers every click and key, and does what was meant.

use serde_json::json;

use super::{BOTH, DESKTOPS, PHONE, Server, begin, cell, open, paste, play, until_redrawn, visit, wait_for_moves};
use crate::browser::{Browser, Device, Phase};
use crate::support::example;

/// Black must play 2x9x18.
const DOUBLE_JUMP: &str = "#game=checkers&position=B:W6,14,32:B2,4";

/// Whether a piece is drawn on this cell.
fn shows_piece_on(page: &mut Browser, name: &str) -> bool {
    let at = page.middle(&cell(name));
    let (x, y) = (&at["x"], &at["y"]);
    let is_there =
        format!("({{ left, right, top, bottom }}) => left < {x} && {x} < right && top < {y} && {y} < bottom");
    page.evaluate(&format!(
        "[...board.querySelectorAll('.piece')].map(it => it.getBoundingClientRect()).some({is_there})"
    )) == true
}

#[test]
#[ignore = "needs chromium"]
fn a_refused_move_gets_its_reason_in_every_game() {
    let (server, kalah) = (Server::new(), Server::of(&example("kalah", "web")));
    let mut page = Browser::new(PHONE);
    for (server, link, clicks, reason) in [
        (&server, DOUBLE_JUMP, &["4"][..], "Black must capture: 2x9x18."),
        (&server, "#game=checkers", &["1"], "That piece has no move."),
        (&server, "#game=checkers", &["22"], "That piece is White's, and Black is to move."),
        (&server, "#game=checkers", &["9", "18"], "The piece cannot go there."),
        (&server, "#game=othello", &["a1"], "it flips no disc"),
        (&server, "#game=tictactoe&moves=b2", &["b2"], "b2 is taken."),
        (&server, "#game=connect_four&moves=111111", &["column 1, row 3"], "That column is full."),
        (
            &server,
            "#game=gobblers&moves=Lb2",
            &["Blue small in reserve", "b2"],
            "A Small cannot cover the Large on b2.",
        ),
        (&kalah, "#game=kalah", &["North's pit 2"], "South has no move there; South's moves are 1, 2,"),
    ] {
        visit(&mut page, &format!("{}{link}", server.url));
        clicks.iter().for_each(|name| page.click(&cell(name)));
        page.wait_for_text("#news", reason);
        assert!(page.count(".urged .legal") > 0 && page.shows_whole("#news"), "{reason}");
    }
}

#[test]
#[ignore = "needs chromium and firefox"]
fn a_forced_capture_is_marked_and_its_piece_follows_each_jump() {
    for device in [Device::Desktop, Device::Firefox, PHONE] {
        let server = Server::new();
        let mut page = open(&format!("{}{DOUBLE_JUMP}", server.url), device);
        assert_eq!(page.text("#headline"), "Black to move, and must capture.");
        assert_ne!(page.evaluate("getComputedStyle(board.querySelector('.legal')).stroke"), "none");
        page.drag(&cell("2"), &cell("9"));
        assert!(shows_piece_on(&mut page, "9") && !shows_piece_on(&mut page, "2"));
        page.drag(&cell("9"), &cell("18"));
        page.wait_for_text("#moves", "2x9x18");
    }
}

#[test]
#[ignore = "needs chromium"]
fn escape_and_a_right_click_cancel_a_drag() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=checkers", server.url), Device::Desktop);
    let (from, to) = (page.middle(&cell("9")), page.middle(&cell("13")));
    for is_escape in [true, false] {
        page.stroke(&[(Phase::Press, &from), (Phase::Move, &to)]);
        assert!(shows_piece_on(&mut page, "13"));
        if is_escape {
            page.press("Escape");
        } else {
            for (kind, buttons) in [("mousePressed", 3), ("mouseReleased", 1)] {
                let event = json!({ "type": kind, "x": to["x"], "y": to["y"], "button": "right", "buttons": buttons });
                page.devtools("Input.dispatchMouseEvent", event);
            }
        }
        page.stroke(&[(Phase::Release, &to)]);
        assert!(shows_piece_on(&mut page, "9") && !shows_piece_on(&mut page, "13") && page.count(".held") == 0);
    }
    page.drag(&cell("11"), &cell("15"));
    page.wait_for_text("#moves .move", "11-15");
}

#[test]
#[ignore = "needs chromium"]
fn a_double_click_plays_one_move() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    begin(&mut page, "Connect Four", BOTH);
    // Chromium stops answering after an event that is older than the page.
    page.wait_for("performance.now() > 2500");
    let (at, now) = (page.middle(&cell("column 4, row 1")), page.evaluate("Date.now() / 1000").as_f64().unwrap());
    // The events state their times, so a slow machine changes nothing.
    let click = |page: &mut Browser, seconds: f64| {
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                json!({ "type": kind, "x": at["x"], "y": at["y"], "button": "left", "timestamp": now + seconds });
            page.devtools("Input.dispatchMouseEvent", event);
        }
    };
    until_redrawn(&mut page, |page| click(page, -2.0));
    click(&mut page, -1.8);
    until_redrawn(&mut page, |page| page.click(&cell("column 1, row 6")));
    assert_eq!(page.evaluate("location.hash"), "#game=connect_four&moves=41");
    until_redrawn(&mut page, |page| click(page, -1.0));
    assert_eq!(page.evaluate("location.hash"), "#game=connect_four&moves=414");
}

#[test]
#[ignore = "needs chromium and firefox"]
fn the_keys_work_wherever_the_focus_was() {
    for device in DESKTOPS {
        let server = Server::new();
        let mut page = open(&format!("{}#game=othello", server.url), device);
        page.click("#typed");
        play(&mut page, "f5");
        wait_for_moves(&mut page, 2);
        page.press("u");
        page.wait_for_text("#news", "Took back");
        for (key, news) in [("r", "Brought back"), ("ArrowLeft", "Took back")] {
            page.evaluate("far.querySelector('select').focus()");
            page.press(key);
            page.wait_for_text("#news", news);
        }
        assert_eq!(page.evaluate("far.querySelector('select').value"), "level:5");

        page.press("n");
        until_redrawn(&mut page, |page| page.press("Enter"));
        assert_eq!(page.count("#moves .move"), 0);
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_turned_board_is_not_carried_into_the_next_game() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=othello", server.url), Device::Desktop);
    page.press("f");
    assert_eq!(page.text("#near b"), "White");
    begin(&mut page, "Othello", 0);
    assert_eq!(page.text("#near b"), "Black");
}

#[test]
#[ignore = "needs chromium and firefox"]
fn a_reload_stops_the_servers_search() {
    for device in DESKTOPS {
        let server = Server::new();
        let mut page = open(&format!("{}#game=othello", server.url), device);
        // The search seems to go on until the page is left, however slow the machine is.
        page.evaluate(
            "((own, send) => { window.fetch = (path, ...rest) => path.includes('?') \
             ? new Promise(() => sessionStorage.job = path.split('?')[1]) : own(path, ...rest); \
             navigator.sendBeacon = path => send.call(navigator, sessionStorage.sent = path) })(fetch, navigator.sendBeacon)",
        );
        play(&mut page, "f5");
        page.wait_for("sessionStorage.job");
        page.reload();
        assert_eq!(page.evaluate("sessionStorage.sent == 'stop?' + sessionStorage.job"), true);
    }
}

#[test]
#[ignore = "needs chromium"]
fn an_error_is_shown_above_a_dialog_without_popovers() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    page.evaluate("for (const name of ['show', 'hide', 'toggle']) delete HTMLElement.prototype[name + 'Popover']");
    page.press("o");
    page.type_into("#pasted", "z9 z8");
    page.click("#load");
    page.wait_for("!notice.hidden");
    let at = page.middle("#notice span");
    assert_eq!(page.evaluate(&format!("notice.contains(document.elementFromPoint({}, {}))", at["x"], at["y"])), true);
    page.click("#opener .closer");
    paste(&mut page, "b2 a1");
    assert_eq!(page.count("#moves .move"), 2);
}
