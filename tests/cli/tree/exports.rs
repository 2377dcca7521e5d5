//! The tree itself, written out.

use std::fs;

use super::{column, plies};
use crate::support::{Run, nply};

const ENDING: &str = "tictactoe --position OOX/X../O.X --depth 9";

#[test]
fn text_is_an_outline_with_values_and_marks() {
    let expected = "\
tictactoe to depth 3, values for X
root  win in 1  OOX/X../O.X  [best]
├─ b2  draw  OOX/XX./O.X
│  ├─ c2  draw  OOX/XXO/O.X
│  │  └─ b3  draw  OOX/XXO/OXX
│  └─ b3  win in 3  OOX/XX./OOX
│     └─ c2  win in 3  OOX/XXX/OOX
├─ c2  win in 1  OOX/X.X/O.X  [best]
└─ b3  draw  OOX/X../OXX
   ├─ b2  win in 3  OOX/XO./OXX
   │  └─ c2  win in 3  OOX/XOX/OXX
   └─ c2  draw  OOX/X.O/OXX  [pruned]
      └─ b2  draw  OOX/XXO/OXX  [pruned]
";
    assert_eq!(nply(&format!("tree {ENDING} --export text")).text(), expected);
}

#[test]
fn json_has_every_node_and_marks_what_alpha_beta_skips() {
    let export = nply("tree othello --depth 4 --export json").json();
    let nodes = export["nodes"].as_array().unwrap();
    assert_eq!(nodes.len(), 317);
    let visited = nodes.iter().filter(|node| node["pruned"] == false).count() as u64;
    assert_eq!(visited, column(&plies("othello --depth 4 --pruning"), "alphabeta")[3]);
    for node in &nodes[1..] {
        let parent = &nodes[node["parent"].as_u64().unwrap() as usize];
        assert_eq!(parent["ply"].as_u64().unwrap() + 1, node["ply"]);
        assert!(node["is_best"] == false || (parent["is_best"] == true && node["value"] == parent["value"]));
    }
    let line: Vec<&str> = export["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    let end = nply(&format!("tree othello --depth 0 --moves {} --export json", line.concat())).json();
    assert_eq!((line.len(), &end["nodes"][0]["score"]), (4, &nodes[0]["value"]));
}

#[test]
fn a_file_gets_the_export_and_standard_output_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let table = nply(&format!("tree {ENDING} --output tree.dot")).current_dir(&folder).text();
    assert!(table.contains("11 nodes built"), "{table}");
    let dot = fs::read_to_string(folder.path().join("tree.dot")).unwrap();
    assert_eq!(dot, nply(&format!("tree {ENDING} --export dot")).text());
    assert_eq!((dot.matches(" -> ").count(), dot.matches(r#"class="best""#).count()), (11, 2));
}

#[test]
fn the_page_refers_to_nothing_outside_it() {
    let page = nply("tree othello --depth 2 --export html").text();
    assert!(["://", "src=", "href=", "url(", "@import"].iter().all(|reference| !page.contains(reference)));
}
