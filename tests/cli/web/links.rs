//! What an address opens.

use super::{Server, open, paste, reload, until_redrawn, visit};
use crate::browser::Device;
use crate::support::WIPEOUT;

#[test]
#[ignore = "needs chromium"]
fn a_link_where_a_pass_is_due_waits_for_a_person() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=othello&moves=d3c3b3b2f5a3a1c1", server.url), Device::Desktop);
    page.wait_for_text("#news", "Black has no move and passes");
    assert_eq!([page.text("#headline"), page.text("#near .who")], ["White to move.", "WhiteYou"]);
}

#[test]
#[ignore = "needs chromium"]
fn a_link_to_a_finished_game_makes_nobody_its_loser() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=othello&moves={WIPEOUT}", server.url), Device::Desktop);
    let shown = ["#verdict", "#near .who", "#far .who"].map(|selector| page.text(selector));
    assert_eq!(shown, ["Black wins", "Black", "White"]);
}

#[test]
#[ignore = "needs chromium"]
fn only_its_own_address_opens_a_study() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    for (keys, link) in [(&["Home"][..], "#game=othello"), (&["Home", "ArrowRight"], "#game=othello&moves=f5")] {
        paste(&mut page, "[Game \"othello\"]\n\n1. f5 {mine} d6 *");
        keys.iter().for_each(|key| page.press(key));
        page.wait_for(&format!("location.hash.replace(/&study=\\w+/, '') == '{link}'"));
        reload(&mut page);
        assert!(page.text("#moves").contains("mine"));
        visit(&mut page, &format!("{}{link}", server.url));
        assert_eq!(page.count("[data-mode=play]"), 1, "{link}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_link_names_othellos_small_board_but_not_its_usual_one() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    for (variant, link) in [("6x6", "#game=othello&variant=6x6"), ("8x8", "#game=othello")] {
        page.click("#new");
        page.evaluate(&format!("document.querySelector('#variant').value = '{variant}'"));
        until_redrawn(&mut page, |page| page.click("#begin"));
        page.wait_for(&format!("location.hash == '{link}'"));
    }
}
