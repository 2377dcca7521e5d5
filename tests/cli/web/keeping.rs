//! Nothing that someone has played or written is lost.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{BOTH, DESKTOPS, Server, begin, open, paste, play, reload, saved, until_redrawn, visit, wait_for_moves};
use crate::browser::{Browser, Device};
use crate::support::nply;

const STUDY: &str = "[Game \"tictactoe\"]\n\n1. b2 {AAA} a1 {BBB} 3. c3 (3. a2 {aside}) *";

fn open_study(page: &mut Browser) {
    paste(page, STUDY);
    page.wait_for("!summary.textContent.startsWith('Reviewing')");
}

/// The rows of "Earlier games", which stays open.
fn earlier_games(page: &mut Browser) -> Vec<String> {
    page.click("#new");
    serde_json::from_value(page.evaluate("[...shelf.querySelectorAll('.row')].map(it => it.textContent)")).unwrap()
}

fn stored_records(page: &mut Browser) -> Vec<String> {
    serde_json::from_value(page.evaluate("Object.values(localStorage).map(it => JSON.parse(it).kept.record)")).unwrap()
}

/// Opens the address in another tab, and gives the first.
fn second_tab(page: &mut Browser) -> Json {
    let url = page.evaluate("location.href");
    let first = page.new_tab();
    visit(page, url.as_str().unwrap());
    first
}

/// Makes the requests to these paths fail, as they do when the server has stopped.
fn cut_off(page: &mut Browser, paths: &[&str]) {
    page.devtools("Network.enable", json!({}));
    page.devtools("Network.setBlockedURLs", json!({ "urls": paths }));
}

fn wait_for_copy(server: &Server, page: &mut Browser, part: &str) {
    let copies = format!("(await (await fetch('{}kept', {{ method: 'POST' }})).text())", server.url);
    page.wait_for(&format!("{copies}.includes({})", json!(part)));
}

#[test]
#[ignore = "needs chromium and firefox"]
fn a_second_tab_that_goes_another_way_leaves_the_first_game_whole() {
    for device in DESKTOPS {
        let server = Server::new();
        let mut page = open(&server.url, device);
        begin(&mut page, "Othello", BOTH);
        play(&mut page, "f5 d6 c3 d3 c4 f4 f6 f3");
        second_tab(&mut page);
        (0..3).for_each(|_| until_redrawn(&mut page, |page| page.press("u")));
        play(&mut page, "b3");
        let games = earlier_games(&mut page);
        assert!(games.len() == 2 && games[0].contains("6 moves") && games[1].contains("8 moves"), "{games:?}");
        until_redrawn(&mut page, |page| page.click("#shelf .earlier:last-child .row"));
        assert_eq!(page.evaluate("location.hash"), "#game=othello&moves=f5d6c3d3c4f4f6f3");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_variation_that_either_tab_deletes_stays_in_the_other_tabs_study() {
    for is_first in [true, false] {
        let server = Server::new();
        let mut page = open(&server.url, Device::Desktop);
        open_study(&mut page);
        until_redrawn(&mut page, |page| page.click("#moves .variation .move"));
        let first = second_tab(&mut page);
        if is_first {
            page.switch_to(first);
        }
        until_redrawn(&mut page, |page| page.click("#delete"));
        let records = stored_records(&mut page);
        assert_eq!((records.len(), records.iter().filter(|it| it.contains("aside")).count()), (2, 1), "{records:?}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn going_on_with_a_game_or_taking_back_ones_own_move_makes_no_second_game() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    begin(&mut page, "Othello", BOTH);
    play(&mut page, "f5 d6");
    second_tab(&mut page);
    play(&mut page, "c3 d3");
    until_redrawn(&mut page, |page| page.press("u"));
    play(&mut page, "f4");
    assert_eq!(earlier_games(&mut page).len(), 1);
}

#[test]
#[ignore = "needs chromium and firefox"]
fn a_comment_goes_to_the_move_that_it_was_typed_for() {
    for device in DESKTOPS {
        let server = Server::new();
        let mut page = open(&server.url, device);
        open_study(&mut page);
        page.press("Home");
        page.press("ArrowRight");
        page.wait_for("comment.value == 'AAA'");
        page.type_into("#comment", " one");
        play(&mut page, "a1");
        assert_eq!(page.evaluate("comment.value"), "BBB");
        page.type_into("#comment", " two");
        let text = saved(&mut page);
        assert!(text.contains("{AAA one}") && text.contains("{BBB two}"), "{text}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_comment_that_is_typed_without_the_server_outlasts_a_retry_and_a_reload() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    open_study(&mut page);
    for (word, is_reloaded) in [("retried", false), (" reloaded", true)] {
        cut_off(&mut page, &["*/ask*", "*/keep"]);
        page.type_into("#comment", word);
        page.wait_for("!lost.hidden");
        assert!(saved(&mut page).contains(word));
        cut_off(&mut page, &[]);
        if is_reloaded {
            reload(&mut page)
        } else {
            page.click("#retry")
        }
        page.wait_for_text("#moves", word);
    }
    assert!(saved(&mut page).contains("{retried reloaded}"));
}

#[test]
#[ignore = "needs chromium"]
fn full_storage_loses_no_move_and_is_announced_if_there_is_no_copy() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    begin(&mut page, "Othello", BOTH);
    play(&mut page, "f5 d6");
    page.evaluate(
        "for (let size = 1 << 22, key = 0; size > 0;) \
         try { localStorage.setItem(key++, 'x'.repeat(size)) } catch { size >>= 1 }",
    );
    play(&mut page, "c3 d3 c4");
    wait_for_copy(&server, &mut page, "f5d6c3d3c4");
    assert_eq!(page.evaluate("unkept.hidden"), true);
    cut_off(&mut page, &["*/keep"]);
    play(&mut page, "f4");
    page.wait_for("!unkept.hidden");
    reload(&mut page);
    assert_eq!(page.count("#moves .move"), 6);
    assert!(earlier_games(&mut page)[0].contains("6 moves"));
}

#[test]
#[ignore = "needs chromium"]
fn a_server_on_another_port_has_the_games_but_not_those_that_were_deleted() {
    let first = Server::new();
    let second = Server::keeping_in(Arc::clone(&first.folder), &nply("web"));
    let mut page = open(&first.url, Device::Desktop);
    open_study(&mut page);
    begin(&mut page, "Othello", BOTH);
    play(&mut page, "f5 d6");
    wait_for_copy(&first, &mut page, "f5d6");

    visit(&mut page, &second.url);
    assert_eq!((page.count("#moves .move"), earlier_games(&mut page).len()), (2, 2));
    page.click("#shelf .earlier:last-child .delete");
    wait_for_copy(&second, &mut page, "isDeleted");
    visit(&mut page, &first.url);
    let games = earlier_games(&mut page);
    assert!(games.len() == 1 && games[0].contains("Othello, 2 moves"), "{games:?}");
}

#[test]
#[ignore = "needs chromium"]
fn a_game_is_kept_before_the_computers_first_move() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    // Only a search has a query.
    page.evaluate(
        "(own => { window.fetch = (path, ...rest) => own(path.includes('?') ? 'gone:' : path, ...rest) })(fetch)",
    );
    begin(&mut page, "Othello", 1);
    page.wait_for("!lost.hidden && headline.textContent == 'Stopped.'");
    assert!(earlier_games(&mut page)[0].contains("Level 3 – You"));
    visit(&mut page, &server.url);
    wait_for_moves(&mut page, 1);
}

#[test]
#[ignore = "needs chromium"]
fn a_tournament_game_keeps_its_names_and_tags_through_undo_and_redo() {
    let server = Server::new();
    let mut page = open(&format!("{}#game=othello", server.url), Device::Desktop);
    paste(&mut page, "[Black \"Ann\"]\n[White \"Bob\"]\n[Result \"64-0\"]\n\ne6 f4 e3 f6 g5 d6 e7 f5 c5");
    page.click("#close");
    page.wait_for("document.body.dataset.mode == 'over'");
    until_redrawn(&mut page, |page| page.press("u"));
    reload(&mut page);
    until_redrawn(&mut page, |page| page.press("r"));
    assert_eq!([page.text("#near .who"), page.text("#far .who")], ["BlackAnn", "WhiteBob"]);
    assert!(saved(&mut page).contains("[Score \"64-0\"]"));
    let games = earlier_games(&mut page);
    assert!(games.len() == 1 && games[0].contains("Ann – Bob") && games[0].contains("Black wins by 64"), "{games:?}");
}

#[test]
#[ignore = "needs chromium"]
fn no_game_makes_room_for_another_and_a_deleted_one_can_be_brought_back() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    // As the first release stored them.
    page.evaluate(&format!(
        "for (let id = 0; id < 100; id++) localStorage['nply:game:' + id] = JSON.stringify(\
         {{ id: String(id), time: id, label: `Othello, ${{id}} moves`, link: '#', isOver: false, kept: {} }})",
        include_str!("kept-v1.json")
    ));
    begin(&mut page, "Othello", BOTH);
    play(&mut page, "f5");
    assert_eq!(earlier_games(&mut page).len(), 101);
    page.click("#shelf .earlier:last-child .delete");
    assert_eq!((page.count("#shelf .row"), stored_records(&mut page).len()), (100, 100));
    page.click("#notice button");
    page.type_into("#shelf-filter", "othello 99");
    until_redrawn(&mut page, |page| page.click("#shelf .row"));
    assert_eq!((page.evaluate("comment.value"), stored_records(&mut page).len()), (json!("Calmer."), 101));
}

#[test]
#[ignore = "needs chromium"]
fn all_games_go_out_as_one_file_and_come_back() {
    let (first, second) = (Server::new(), Server::new());
    let mut page = open(&first.url, Device::Desktop);
    open_study(&mut page);
    begin(&mut page, "Othello", BOTH);
    play(&mut page, "f5");
    let games = earlier_games(&mut page);
    let folder = tempfile::tempdir().unwrap();
    page.devtools("Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": folder.path() }));
    page.click("#chooser .save-all");
    let file = (0..6000).find_map(|_| {
        page.evaluate("new Promise(requestAnimationFrame)");
        folder
            .path()
            .read_dir()
            .unwrap()
            .flatten()
            .map(|it| it.path())
            .find(|it| it.extension() == Some("json".as_ref()))
    });

    visit(&mut page, &second.url);
    for news in ["2 games, 2 of them new", "2 games, 0 of them new"] {
        page.drop_file(file.as_ref().unwrap().to_str().unwrap());
        page.wait_for_text("#notice", news);
        page.click("#chooser .closer");
    }
    assert_eq!(earlier_games(&mut page), games);
    for (text, cause) in
        [(r#"{"format":"nply games","version":2}"#, "newer version"), (r#"{"format":"nply games""#, "damaged")]
    {
        let path = page.file("other.json", text.as_bytes());
        page.drop_file(&path);
        page.wait_for_text("#notice", cause);
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_file_of_games_in_format_1_opens_whole() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    let path = page.file("games.json", include_bytes!("games-v1.json"));
    page.drop_file(&path);
    page.wait_for_text("#notice", "3 games, 3 of them new");
    until_redrawn(&mut page, |page| page.click("#shelf .earlier:nth-child(1) .row"));
    page.wait_for_text("#moves", "typed without the server");
    page.click("#new");
    until_redrawn(&mut page, |page| page.click("#shelf .earlier:nth-child(2) .row"));
    assert!(page.text("#headline").contains("Black resigns"));
    page.click("#new");
    until_redrawn(&mut page, |page| page.click("#shelf .earlier:nth-child(3) .row"));
    until_redrawn(&mut page, |page| page.click("#redo"));
    assert!(saved(&mut page).contains("[Score \"64-0\"]"));
}
