//! All can be read and reached, on the smallest phone too.

use super::{PHONE, Server, cell, open, paste, visit};
use crate::browser::{Browser, Device};
use crate::support::example;

const SMALL_PHONE: Device = Device::Phone(320, 568);

/// Whether any two of these elements lie over each other, or one's content spills out of it.
fn overlap(page: &mut Browser, selector: &str) -> bool {
    let found = page.evaluate(&format!(
        "(all => all.length < 2 ? null : all.some((one, index) => \
         one instanceof HTMLElement && (one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 1) \
         || all.slice(0, index).some(other => {{ const [a, b] = [one, other].map(it => it.getBoundingClientRect()); \
         return a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom }})))\
         ([...document.querySelectorAll('{selector}')].filter(it => it.checkVisibility()))"
    ));
    found.as_bool().expect("there are two to compare")
}

#[test]
#[ignore = "needs chromium"]
fn every_board_and_its_hint_is_legible_and_in_view() {
    let own = Server::new();
    let [hex, mnk, kalah] = ["hex", "mnk", "kalah"].map(|name| Server::of(&example(name, "web")));
    let games = ["othello", "checkers", "gobblers", "connect_four", "tictactoe", "ur&moves=2"].map(|game| (&own, game));
    let mut page = Browser::new(SMALL_PHONE);
    for (server, game) in
        games.into_iter().chain([(&hex, "hex&variant=11"), (&mnk, "mnk&variant=15x15x5"), (&kalah, "kalah")])
    {
        visit(&mut page, &format!("{}#game={game}", server.url));
        page.press("h");
        page.wait_for("hints.querySelector('.line')");
        page.finds_all_text_legible();
        assert!(["#board", "#hint", "#hints"].into_iter().all(|part| page.shows_whole(part)), "{game}");
        assert!(page.count("#board .score") < 2 || !overlap(&mut page, "#board .score text"), "{game}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_hint_prints_its_score_beside_a_long_move() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=checkers&moves=11-15+22-18", server.url), Device::Desktop);
    page.press("h");
    page.wait_for_text("#hints", "15x22");
    assert!(!overlap(&mut page, ".line b, .line .score"));
}

#[test]
#[ignore = "needs chromium"]
fn a_phone_has_the_next_mistake_and_the_hint_in_view() {
    for device in [SMALL_PHONE, PHONE] {
        let server = Server::new();
        let mut page = open(&format!("{}#game=tictactoe&moves=b2+b1+a1+c3+a3+a2+c1", server.url), device);
        page.finds_all_text_legible();
        page.click("#review");
        page.wait_for("!mistake.hidden && !mistake.disabled");
        page.click("#mistake");
        page.wait_for_text("#headline", "b1??");
        page.click("#hint");
        page.wait_for("hints.querySelector('.line')");
        assert!(["#top", "#board", "#headline", "#mistake", "#hints"].into_iter().all(|part| page.shows_whole(part)));
        page.finds_all_text_legible();
    }
}

#[test]
#[ignore = "needs chromium"]
fn nothing_lies_over_the_rows_of_a_file_or_over_save() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=othello", server.url), SMALL_PHONE);
    let game = "[Event \"The long weekend's open championship\"]\n[First \"Annabel Winterbottom\"]\n\
                [Second \"level:7\"]\n\n1. d3 c3 *\n\n";
    let path = page.file("many.pgn", game.repeat(30).as_bytes());
    page.drop_file(&path);
    page.wait_for_text("#found", "Winterbottom – Level 7");
    assert!(!overlap(&mut page, "#found .row"));
    page.click("#picker .closer");

    drop(server);
    page.click(&cell("d3"));
    page.wait_for("!lost.hidden");
    assert!(!overlap(&mut page, "#lost, #save"));
}

#[test]
#[ignore = "needs chromium"]
fn players_have_names_on_the_analysis_board() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    paste(&mut page, "[Game \"tictactoe\"]\n[First \"human\"]\n[Second \"level:5\"]\n\n1. b2 {good} a1 *");
    assert_eq!([page.text("#near .who"), page.text("#far .who")], ["XYou", "OLevel 5"]);
}

#[test]
#[ignore = "needs chromium"]
fn kalahs_last_stones_go_to_the_store_and_each_pit_has_an_owner() {
    let server = Server::of(&example("kalah", "web"));
    let link = "#game=kalah&position=0,0,0,0,0,1,20/5,0,0,4,0,0,18+south";
    let mut page = open(&format!("{}{link}", server.url), Device::Desktop);
    page.click(&cell("South's pit 6"));
    page.wait_for_text("#verdict", "You lose");
    for label in ["North's store, 27 stones", "South's store, 21 stones", "North's pit 1, 0 stones"] {
        assert_eq!(page.count(&format!("[aria-label=\"{label}\"]")), 1, "{label}");
    }
}
