//! The exported page, in a browser.

use serde_json::Value as Json;

use super::hostile::{self, TEXT};
use crate::browser::{Browser, Device};
use crate::support::{Run, example, nply};

fn page(arguments: &str, device: Device) -> Browser {
    Browser::showing(&nply(&format!("tree {arguments} --export html")).text(), device)
}

#[test]
#[ignore = "needs chromium"]
fn the_page_is_explored_by_mouse_and_by_keys() {
    let export = nply("tree othello --depth 7 --export json").json();
    let line: Vec<&str> = export["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    let mut page = page("othello --depth 7", Device::Desktop);
    assert!(page.text("#summary").starts_with("65,005 nodes"));
    assert_eq!((page.count(".node"), page.count("#board .cell"), page.count("#board .piece")), (5, 64, 4));
    assert_eq!(page.count(".node .equal"), 4);

    for _ in 0..2 {
        page.click("#node-1");
        assert_eq!(page.text("#heading"), "After d3: White to move");
        assert_eq!((page.count(".node"), page.count("#board .first"), page.count("#board .second")), (8, 4, 1));
    }
    for (key, path) in [("ArrowDown", "c4"), ("ArrowRight", "c4 c3"), ("ArrowLeft", "c4")] {
        page.press(key);
        assert_eq!(page.text("#path"), path, "after {key}");
    }

    page.press("Home");
    page.press("b");
    page.click("#best-move");
    page.press("Enter");
    page.press("Enter");
    assert_eq!(page.text("#path"), line[..4].join(" "));
    page.click("#best-line");
    page.reload();
    assert_eq!((page.text("#path"), page.count(".node.best")), (line.join(" "), 8));

    // The page and the JSON number the nodes alike.
    let nodes = export["nodes"].as_array().unwrap();
    let cut = nodes.iter().find(|node| node["pruned"] == true).unwrap();
    let parent = |node: &&Json| node["parent"].as_u64().map(|id| &nodes[id as usize]);
    let ancestors: Vec<&Json> = std::iter::successors(parent(&cut), parent).collect();
    page.click("#reset");
    for node in ancestors.iter().rev().skip(1) {
        page.click(&format!("#node-{}", node["id"]));
    }
    let (all, pruned) = (page.count(".node"), page.count(".node.pruned"));
    assert!(pruned > 0 && all < 200);
    page.click("#show-pruned");
    assert_eq!((page.count(".node"), page.count(".node.pruned")), (all - pruned, 0));
    page.press("p");
    page.click(".node.pruned");
    assert_eq!(page.text("#status"), "skips it");
    page.press("p");
    assert!(page.text("#status").starts_with("visits it"));
}

#[test]
#[ignore = "needs chromium"]
fn the_search_is_stepped_through_in_both_orders() {
    const ENDING: &str = "tictactoe --position OOX/X../O.X";
    let mut page = page(ENDING, Device::Desktop);
    assert_eq!([page.text("#own-count"), page.text("#best-count")], ["10 nodes", "8 nodes"]);
    assert_eq!(page.count(".layer"), 4);
    assert!(page.text(".ply:nth-child(2) .layer").contains("MIN"));

    let nodes = nply(&format!("tree {ENDING} --export json")).json()["nodes"].take();
    let mut visits: Vec<&Json> = nodes.as_array().unwrap().iter().filter(|node| node["pruned"] == false).collect();
    visits.sort_by_key(|node| node["order"].as_u64());
    let (mut entered, mut sentences) = (Vec::new(), Vec::new());
    while !page.text("#sentence").starts_with("The root's value") {
        page.click("#step");
        let (position, sentence) = (page.text("#position"), page.text("#sentence"));
        if sentence.starts_with("It tries") || sentence.starts_with("The search begins") {
            entered.push(position);
        }
        sentences.push(sentence);
    }
    assert_eq!(entered, Vec::from_iter(visits.iter().map(|node| node["position"].as_str().unwrap())));
    for sentence in sentences.iter().rev().skip(1) {
        page.press(",");
        assert_eq!(page.text("#sentence"), *sentence);
    }

    assert_eq!((page.text("#alpha").as_str(), page.count(".node.pruned")), ("α −∞", 0));
    page.click("#next-cutoff");
    assert_eq!((page.text("#path").as_str(), page.text("#alpha").as_str()), ("b3", "α win at ply 1"));
    assert_eq!((page.count("#window.closed"), page.count(".node.pruned")), (1, 2));
    page.click("#sentence button");
    assert_eq!(page.text("#path"), "c2");

    page.click("#best-first");
    page.press("End");
    assert_eq!((page.text(".ply:nth-child(2) .node b").as_str(), page.count(".node.pruned")), ("c2", 4));
}

#[test]
#[ignore = "needs chromium"]
fn a_phone_shows_the_whole_board_and_the_replies_and_can_be_touched() {
    for game in ["gobblers", "othello", "tictactoe", "checkers", "connect_four"] {
        let mut page = page(&format!("{game} --depth 3"), Device::Phone(390, 720));
        for place in [3, 4] {
            page.click(&format!(".ply:nth-child(2) > :nth-child({place})"));
            assert!(page.shows_whole("#board") && page.shows_whole("#step"), "{game}");
            assert!(page.shows_whole(".ply:nth-child(3) .node"), "{game}");
        }
        let heights = "[...document.querySelectorAll('.node, button, label')].map(it => it.offsetHeight)";
        assert_eq!(page.evaluate(&format!("Math.min(...{heights})")), 44, "{game}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_finished_root_is_put_in_plain_words() {
    let mut page = page("tictactoe --position XXX/OO./...", Device::Desktop);
    assert_eq!([page.text("#summary"), page.text("#value")], ["1 node with the root", "lost for O, proven"]);
}

#[test]
#[ignore = "needs chromium"]
fn the_page_shows_a_games_text_as_text() {
    let mut page = Browser::showing(&hostile::exported(|export, out| export.html(out)), Device::Desktop);
    page.press("ArrowRight");
    for selector in ["#node-1 b", "#position", "#path", "#board .writing"] {
        assert_eq!(page.text(selector), TEXT);
    }
    assert_eq!(page.count("img"), 0);
}

#[test]
#[ignore = "needs chromium and firefox"]
fn enter_space_and_home_close_nodes() {
    for device in [Device::Desktop, Device::Firefox] {
        let mut page = page("othello --depth 2", device);
        assert_eq!(page.count(".node"), 17);
        for (key, nodes) in [("Home", 5), ("ArrowRight", 8), ("Enter", 5), (" ", 8), (" ", 5), ("ArrowDown", 8)] {
            page.press(key);
            assert_eq!(page.count(".node"), nodes, "after {key}");
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_phone_shows_no_text_that_is_too_small_to_read() {
    let mut page = Browser::new(Device::Phone(320, 568));
    let arguments = "--depth 2 --export html";
    let own = ["gobblers", "checkers"].map(|game| nply(&format!("tree {game} {arguments}")));
    for mut command in own.into_iter().chain([example("kalah", &format!("tree {arguments}"))]) {
        let file = page.file("page.html", command.text().as_bytes());
        page.go_to(&format!("file://{file}"));
        assert!(page.count("#board text") > 5);
        page.finds_all_text_legible();
    }
}
