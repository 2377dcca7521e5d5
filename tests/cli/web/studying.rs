//! The review, variations and files, in a browser.

use super::{DESKTOPS, Server, cell, open, paste, wait_for_board, wait_for_moves};
use crate::browser::Device;

#[test]
#[ignore = "needs chromium and firefox"]
fn a_game_is_reviewed_varied_and_tried_again() {
    DESKTOPS.into_iter().for_each(review_vary_and_try_again);
}

fn review_vary_and_try_again(device: Device) {
    let server = Server::new();
    let mut page = open(&format!("{}#game=tictactoe&moves=b2+b1+a1+c3+a3+a2+c1", server.url), device);
    page.click("#review");
    page.wait_for("!document.querySelector('#try-second').hidden");
    page.click("#graph");
    page.wait_for("/moves=b2.?b1.?a1(.?c3)?$/.test(location.hash)");
    page.press("Home");
    page.press("m");
    page.wait_for_text("#moves [aria-current]", "b1??");

    page.click(&cell("c3"));
    page.wait_for_text("#moves .variation", "c3");
    page.type_into("#comment", "<b>Also</b> wins");
    page.wait_for_text("#moves .remark", "<b>Also</b> wins");
    page.reload();
    wait_for_board(&mut page);
    assert!(page.text("#moves").contains("<b>Also</b> wins") && page.count("#moves b") == 0);

    page.click("#to-game");
    page.wait_for("!document.querySelector('#try-second').hidden");
    page.click("#try-second");
    page.wait_for("document.body.dataset.mode == 'practice'");
    page.click(&cell("a1"));
    page.wait_for("document.querySelector('#answer').hidden");
    assert!(page.text("#news").contains("a1"), "{}", page.text("#news"));
}

#[test]
#[ignore = "needs chromium"]
fn a_game_is_dropped_or_pasted_and_its_names_stay_text() {
    const NAME: &str = "<img src=x onerror=alert(1)>";
    let server = Server::new();
    let mut page = open(&format!("{}#game=othello", server.url), Device::Desktop);
    let game = format!("[Game \"othello\"]\n[First \"{NAME}\"]\n\n1. d3 {{{NAME}}} c3 *\n\n");
    let path = page.file("two.pgn", game.repeat(2).as_bytes());
    page.drop_file(&path);
    page.wait_for_text("#found", NAME);
    page.click("#found button");
    page.wait_for_text("#moves", NAME);
    assert!(page.text("#near").contains(NAME) && page.count("img") == 0);

    page.click("#open");
    page.type_into("#pasted", "F5 D6 C3");
    page.click("#load");
    wait_for_moves(&mut page, 3);
    page.click("#save");
    page.wait_for("saver.open");
    assert!(page.evaluate("written.value").as_str().unwrap().contains("f5"));
    let name = page.evaluate("download.download.replace(/\\d{4}-\\d\\d-\\d\\d-\\d{4}/, 'TIME')");
    assert_eq!(name, "othello-you-level-5-TIME.pgn");
}

#[test]
#[ignore = "needs chromium"]
fn up_and_down_go_through_the_moves_that_were_tried() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=tictactoe", server.url), Device::Desktop);
    paste(&mut page, "[Game \"tictactoe\"]\n\n1. b2 (1. a1) (1. c3) *");
    for (key, shown) in [("ArrowDown", "a1"), ("ArrowUp", "b2"), ("ArrowUp", "c3")] {
        page.press(key);
        page.wait_for_text("#moves [aria-current]", shown);
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_file_of_another_game_opens_in_that_game() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=tictactoe", server.url), Device::Desktop);
    for (text, title) in [
        ("F5 D6 C3 D3", "Othello"),
        ("[Event \"Final\"]\n1. 11-15 22-18 *", "Checkers"),
        ("(;GM[2]SZ[8];B[f5];W[d6])", "Othello"),
        ("4453", "Connect Four"),
        ("1. 11-15 22-17", "Checkers"),
        ("Lb2 Sa1", "Gobblet Gobblers"),
    ] {
        paste(&mut page, text);
        assert_eq!(page.text("#title"), title, "{text}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn many_steps_do_not_use_up_the_changes_that_an_address_is_allowed() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=tictactoe&moves=b2+b1+a1+c3+a3+a2+c1", server.url), Device::Desktop);
    page.evaluate(
        "{ const own = history.replaceState; window.times = []; \
         history.replaceState = (...all) => { times.push(performance.now()); own.apply(history, all) } } 0",
    );
    page.click("#review");
    page.wait_for("!document.querySelector('#try-second').hidden");
    for key in ["Home", "End"].repeat(60).into_iter().chain(["Home", "ArrowRight"]) {
        page.press(key);
    }
    page.wait_for("location.hash.endsWith('moves=b2')");
    assert_eq!(page.evaluate("times.every((time, index) => index < 100 || time - times[index - 100] > 30e3)"), true);
}
