//! What the page asks of the engine, without a browser.

use serde_json::{Value as Json, json};

use super::{Server, table};
use crate::support::WIPEOUT;

#[test]
fn a_game_that_a_browser_kept_in_format_1_opens_whole() {
    let kept: Json = serde_json::from_str(include_str!("kept-v1.json")).unwrap();
    let answer = Server::new().ask(&kept, json!("look"));
    assert_eq!(answer["kept"], kept);
    assert_eq!((&answer["view"]["mode"], &answer["view"]["link"]["moves"]), (&json!("study"), &json!("e6f4c3")));
    assert_eq!(answer["view"]["study"]["comment"], "Calmer.");
}

#[test]
fn every_format_that_is_written_is_read_back() {
    let server = Server::new();
    let games = server.ask(&json!({}), json!("catalogue"))["games"].take();
    for game in games.as_array().unwrap() {
        let fresh = table(game["name"].as_str().unwrap(), "human");
        let mut played = server.ask(&fresh, json!("look"));
        for _ in 0..4 {
            let view = &played["view"];
            let action = if view["next"] == "roll" { json!("roll") } else { json!({ "move": view["choices"][0][0] }) };
            played = server.ask(&played["kept"], action);
        }
        for format in game["formats"].as_array().unwrap() {
            let text = server.ask(&played["kept"], json!({ "write": format }))["text"].take();
            let loaded = server.ask_with(&fresh, json!({ "load": null }), text.as_str().unwrap().as_bytes());
            assert_eq!(loaded["view"]["picture"], played["view"]["picture"], "{format}: {text}");
        }
    }
}

#[test]
fn a_file_names_its_own_game_and_one_of_several_is_chosen() {
    let server = Server::new();
    let file =
        [WIPEOUT, "d3"].map(|moves| format!("[Format \"nply 1\"]\n[Game \"othello\"]\n\n{moves} *\n\n")).concat();
    let load =
        |number: Json| server.ask_with(&table("checkers", "level:1"), json!({ "load": number }), file.as_bytes());
    assert_eq!(load(Json::Null)["count"], 2);
    let second = load(json!(2));
    assert_eq!((&second["kept"]["game"], &second["view"]["link"]["moves"]), (&json!("othello"), &json!("d3")));
}

#[test]
fn a_move_is_answered_while_a_search_runs_and_the_search_can_be_stopped() {
    let server = Server::new();
    let endless = json!({ "kept": { "game": "othello", "seats": ["perfect", "human"] }, "action": "think" });
    std::thread::scope(|scope| {
        let search = scope.spawn(|| server.post("ask?one", endless.to_string().as_bytes()));
        assert_eq!(server.ask(&table("othello", "human"), json!({ "move": "d3" }))["view"]["ply"], 1);
        assert!(!search.is_finished());
        while !search.is_finished() {
            server.post("stop?one", b"");
        }
    });
    assert_eq!(server.ask(&table("tictactoe", "human"), json!({ "hint": 1000 }))["isProven"], true);
}

#[test]
fn a_game_past_the_limits_is_refused_and_a_resignation_is_shown() {
    let (server, kept) = (Server::new(), table("checkers", "human"));
    let load = |text: &str| server.ask_with(&kept, json!({ "load": null }), text.as_bytes());
    let refused = load(&format!("[Event \"x\"]\n1. 11-15 {{{}}} *", "a ".repeat(3 << 20)));
    assert!(refused["error"].as_str().unwrap().contains("the limit of 4 MB"));
    let view = load("1. 11-15 22-18 0-1")["view"].to_string();
    assert!(view.contains("White wins by resignation."), "{view}");
}
