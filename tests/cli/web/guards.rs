//! What the server refuses.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use serde_json::json;

use super::{Server, table};
use crate::support::{Run, example, nply};

#[test]
fn only_the_page_itself_is_answered() {
    let (server, other) = (Server::new(), Server::new());
    let (host, path) = server.place();
    assert!(host.starts_with("127.0.0.1:") && path.len() == 34 && path != other.place().1);
    let status = |path: &str, headers: &str| server.send(&format!("GET {path} HTTP/1.1\r\n{headers}"), b"").0;
    assert_eq!(status(path, &format!("Host: {host}\r\nOrigin: http://{host}")), 200);
    assert_eq!(status(path, &format!("Host: {}", host.replace("127.0.0.1", "localhost"))), 200);
    for wrong in ["/", "//", &path[..33], &format!("{}/", &path[..32]), other.place().1] {
        assert_eq!(status(wrong, &format!("Host: {host}")), 403, "{wrong}");
    }
    assert_eq!(status(path, &format!("Host: {}", host.replace("127.0.0.1", "rebound.test"))), 403);
    for origin in ["null", "http://other.test", &format!("http://{}", other.place().0)] {
        assert_eq!(status(path, &format!("Host: {host}\r\nOrigin: {origin}")), 403, "{origin}");
    }
    assert_eq!(status(&format!("{path}Cargo.toml"), &format!("Host: {host}")), 404);
}

#[test]
fn idle_connections_keep_no_request_waiting() {
    let server = Server::new();
    let idle = ["", "GET / HT", "GET / HTTP/1.1\r\nHost: other.test\r\n\r\n"].iter().cycle().take(200).map(|sent| {
        let mut stream = TcpStream::connect(server.place().0).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    });
    let _idle: Vec<TcpStream> = idle.collect();
    assert_eq!(server.ask(&table("othello", "human"), json!("look"))["kept"]["game"], "othello");
}

#[test]
fn the_cookies_of_other_local_servers_do_not_block_the_page() {
    let server = Server::new();
    let (host, path) = server.place();
    let cookies: Vec<String> = (0..180).map(|number| format!("c{number}={}", "x".repeat(4090))).collect();
    let (status, page) =
        server.send(&format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nCookie: {}", cookies.join("; ")), b"");
    assert!(status == 200 && page.contains("<title>"), "{status}");
}

#[test]
fn the_page_names_no_file_command_or_endless_search() {
    let server = Server::new();
    for seat in ["gtp:true", "nboard:true", "search:weights=Cargo.toml", "search:depth=60", "level:3,book=x"] {
        for answer in [
            server.ask(&table("othello", seat), json!("look")),
            server.ask(&table("othello", "human"), json!({ "seat": ["human", seat] })),
        ] {
            assert!(answer["error"].as_str().unwrap().contains("has no player"), "{seat}: {answer}");
        }
    }
    // A saved game's players are only names.
    let saved = b"[Game \"othello\"]\n[First \"human\"]\n[Second \"gtp:true\"]\n\n1. d3 *";
    let loaded = server.ask_with(&table("othello", "level:1"), json!({ "load": null }), saved);
    assert_eq!(server.ask(&loaded["kept"], json!("think"))["kept"]["seats"], json!(["human", "level:1"]));
}

#[test]
fn a_request_that_is_too_large_or_makes_no_sense_gets_its_cause() {
    let server = Server::new();
    let (status, answer) = server.post("ask", &vec![b' '; (8 << 20) + 1]);
    assert!(status == 413 && answer.contains("limit of 8 MB"), "{answer}");
    assert!(server.post("ask", b"\xff{").1.contains("cannot be read"));
    for (kept, action, cause) in [
        (table("chess", "human"), json!("look"), "no game `chess`"),
        (json!({ "version": 2 }), json!("look"), "newer version"),
        (table("othello", "human"), json!({ "move": "a1" }), "a1"),
        (table("othello", "human"), json!("think"), "person's turn"),
        (table("othello", "human"), json!({ "visit": ["d3", "d3"] }), "d3"),
        (table("othello", "human"), json!({ "begin": { "position": "?", "moves": "" } }), "link's position"),
    ] {
        let answer = server.ask(&kept, action);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{cause}: {answer}");
    }
}

#[test]
fn a_taken_port_and_a_game_without_a_board_are_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    assert!(nply(&format!("web --port {port} --no-open")).error().contains(&format!("port {port} is taken")));
    assert!(example("nim", "web --port 0 --no-open").error().contains("no board to show"));
}

#[test]
fn a_copy_of_a_game_is_written_only_into_the_folder() {
    let server = Server::new();
    let keep = |id: &str| server.post("keep", json!({ "id": id }).to_string().as_bytes()).1;
    for id in ["", "../x", "a/b", "a.b", &"a".repeat(33)] {
        assert!(keep(id).contains("small letters and digits"), "{id}");
    }
    assert_eq!(keep("a1"), "{}");
    std::fs::write(server.folder.path().join("damaged.json"), "{").unwrap();
    assert_eq!(server.post("kept", b"").1, r#"{"games":[{"id":"a1"}]}"#);
    assert_eq!(server.folder.path().read_dir().unwrap().count(), 2);
}
