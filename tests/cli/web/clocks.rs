//! The page's clocks.

use serde_json::{Value as Json, json};

use super::{BOTH, Server, begin, open, play, reload, table, until_redrawn};
use crate::browser::Device;

fn after(server: &Server, answer: &Json, action: Json, elapsed: u64) -> Json {
    let request = json!({ "kept": answer["kept"], "action": action, "elapsed": elapsed });
    serde_json::from_str(&server.post("ask", request.to_string().as_bytes()).1).unwrap()
}

#[test]
fn the_clocks_outlast_each_request_and_come_back_with_undo() {
    let server = Server::new();
    let mut answer = server.ask(&table("tictactoe", "human"), json!({ "clock": "60+1" }));
    for (action, elapsed, left, running) in [
        (json!({ "move": "b2" }), 5000, [56.0, 60.0], json!(1)),
        (json!("look"), 2000, [56.0, 58.0], json!(1)),
        (json!({ "move": "a1" }), 1000, [56.0, 58.0], json!(0)),
        (json!("undo"), 500, [56.0, 60.0], json!(1)),
        (json!("redo"), 0, [56.0, 58.0], json!(0)),
        (json!({ "move": "c3" }), u64::MAX, [0.0, 58.0], json!(null)),
        (json!("look"), 0, [0.0, 58.0], json!(null)),
    ] {
        answer = after(&server, &answer, action.clone(), elapsed);
        assert_eq!(answer["view"]["clocks"], json!({ "left": left, "running": running }), "{action}");
    }
    assert_eq!((&answer["view"]["ply"], &answer["view"]["verdict"]["text"]), (&json!(2), &json!("O wins")));
    let refused = server.ask(&table("tictactoe", "human"), json!({ "clock": "soon" }));
    assert!(refused["error"].as_str().unwrap().contains("`soon` is not a number of seconds"), "{refused}");
}

#[test]
#[ignore = "needs chromium"]
fn a_new_game_gets_a_clock_and_is_lost_when_that_runs_out() {
    let server = Server::new();
    let mut page = open(&server.url, Device::Desktop);
    assert_eq!(page.count(".clock:not([hidden])"), 0);
    page.click("#new");
    page.evaluate("clock.value = '1800+20'");
    until_redrawn(&mut page, |page| page.click("#begin"));
    begin(&mut page, "Tic-tac-toe", BOTH);
    assert_eq!(page.text("#far-clock"), "30:00");
    play(&mut page, "b2");
    reload(&mut page);
    assert!(page.count("#far-clock.running") == 1 && page.text("#near-clock") != "30:00");

    page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 2e6; 0 }");
    page.wait_for_text("#verdict", "X wins");
    assert!(page.text("#headline").contains("time"), "{}", page.text("#headline"));
    assert_eq!(page.text("#far-clock"), "0:00.0");
    page.click("#again");
    page.wait_for_text("#far-clock", "30:00");
}
