//! The review, variations and files, in Chromium.

use super::{Server, cell, open, wait_for_board, wait_for_moves};
use crate::browser::Device;

#[test]
#[ignore = "needs chromium"]
fn a_game_is_reviewed_varied_and_tried_again() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=tictactoe&moves=b2+b1+a1+c3+a3+a2+c1", server.url), Device::Desktop);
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
    assert_eq!(page.evaluate("download.download"), "othello.pgn");
}
