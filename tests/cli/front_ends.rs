//! Line mode, the full screen and the page have one controller, so the same commands save the same game.

use std::fs;

use serde_json::{Value as Json, json};
use tempfile::tempdir;

use crate::play::terminal::Terminal;
use crate::support::{Run, nply};
use crate::web::{Server, table};

/// Each command as it is typed and as the page sends it, and what the screen shows once it is done.
fn script() -> Vec<(&'static str, Json, &'static str)> {
    let play = |text: &'static str, shown| (text, json!({ "move": text }), shown);
    vec![
        play("b2", "X plays b2"),
        play("a1", "O plays a1"),
        ("undo", json!("undo"), "Took back a1"),
        play("b1", "O plays b1"),
        ("redo", json!("redo"), "no move to redo"),
        ("undo", json!("undo"), "Took back b1"),
        ("redo", json!("redo"), "Brought back b1"),
        play("a1", "X plays a1"),
        ("turning", json!("turningPoint"), "Move 2, O b1"),
        ("undo", json!("undo"), "Move 1, X b2"),
        play("c3", "in a variation"),
        ("comment holds", json!({ "addComment": "holds" }), "Comment"),
        ("game", json!("game"), "Move 2, O b1"),
        ("close", json!("close"), "O to move>"),
        play("c3", "O plays c3"),
    ]
}

#[test]
fn one_script_gives_the_same_saved_game_in_all_three() {
    let folder = tempdir().unwrap();
    let arguments =
        |name: &str| format!("play tictactoe --second human --seed 1 --save {}", folder.path().join(name).display());
    let saved = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();

    let lines: String = script().iter().map(|(typed, ..)| format!("{typed}\n")).collect();
    nply(&arguments("lines")).write_stdin(lines).text();

    let mut terminal = Terminal::run(&arguments("screen"));
    terminal.finds("X to move>");
    for (typed, _, shown) in script() {
        // Pasted, a word fires no shortcut.
        terminal.types(&format!("\x1b[200~{typed}\x1b[201~\r"));
        terminal.finds(shown);
    }
    terminal.types("q");
    terminal.ends_with(0);

    let (server, mut kept) = (Server::new(), table("tictactoe", "human"));
    for (_, action, _) in script() {
        kept = server.ask(&kept, action).get("kept").cloned().unwrap_or(kept);
    }

    let game = saved("lines");
    assert!(game.contains("{holds}") && game.contains("[%score"), "{game}");
    assert_eq!([saved("screen").as_str(), kept["record"].as_str().unwrap()], [&game; 2]);
}
