//! The graph in Graphviz, and the page in a browser.

use assert_cmd::Command;
use serde_json::Value as Json;

use super::browser::Browser;
use super::hostile::{self, TEXT};
use crate::support::{Run, nply};

fn render(dot: String) -> String {
    let (svg, warnings) = Command::new("dot").arg("-Tsvg").write_stdin(dot).exits(0);
    assert_eq!(warnings, "");
    svg
}

#[test]
#[ignore = "needs graphviz"]
fn graphviz_draws_every_node_with_its_marks() {
    let svg = render(nply("tree tictactoe --depth 2 --export dot").text());
    let nodes = ["best", "visited", "pruned"].map(|kind| svg.matches(&format!(r#"class="node {kind}""#)).count());
    assert_eq!(nodes, [3, 33, 46]);
}

#[test]
#[ignore = "needs graphviz"]
fn graphviz_shows_a_games_text_as_text() {
    let svg = render(hostile::exported(|export, out| export.dot(out)));
    assert_eq!(svg.matches(r#"class="node "#).count(), 2);
    assert!(!svg.contains("<img"));
    // The title twice, the move, two boards and two tooltips.
    assert_eq!(svg.matches(r"&quot;]}\N&amp;lt;").count(), 7, "{svg}");
}

#[test]
#[ignore = "needs chromium"]
fn the_page_is_explored_by_mouse_and_by_keys() {
    let export = nply("tree othello --depth 7 --export json").json();
    let line: Vec<&str> = export["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    let mut page = Browser::open(&nply("tree othello --depth 7 --export html").text());
    assert!(page.text("#summary").starts_with("65,005 nodes"));
    assert_eq!((page.count(".node"), page.count("#board .cell"), page.count("#board path")), (5, 64, 4));

    page.click("#node-1");
    assert_eq!(page.text("#heading"), "After d3: White to move");
    assert_eq!((page.count(".node"), page.count("#board .first"), page.count("#board .second")), (8, 4, 1));
    page.click("#node-1");
    assert_eq!(page.count(".node"), 5);

    for (key, path, shown) in
        [("ArrowDown", "c4", 5), ("Enter", "c4", 8), ("ArrowRight", "c4 c3", 8), ("ArrowLeft", "c4", 8), (" ", "c4", 5)]
    {
        page.press(key);
        assert_eq!((page.text("#path").as_str(), page.count(".node")), (path, shown), "after {key}");
    }

    page.press("Home");
    page.press("b");
    page.click("#best-move");
    assert_eq!(page.text("#path"), line[..2].join(" "));
    page.click("#best-line");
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
fn the_page_shows_a_games_text_as_text() {
    let mut page = Browser::open(&hostile::exported(|export, out| export.html(out)));
    page.press("ArrowRight");
    for selector in ["#node-1 b", "#position", "#path", "#board .cell"] {
        assert_eq!(page.text(selector), TEXT);
    }
    assert_eq!(page.count("img"), 0);
}
