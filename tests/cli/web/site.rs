//! The static site that `NPLY_SITE` names, from a plain file server.

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use oxhttp::model::{Body, Response};

use super::{PHONE, cell, open, play_every_game, wait_for_moves};
use crate::browser::Device;

/// Gives the site's address, below a folder as on many hosts. The weights wait until `gate` is set.
fn serve(gate: Arc<OnceLock<()>>) -> String {
    let folder = PathBuf::from(std::env::var_os("NPLY_SITE").expect("NPLY_SITE names the folder of a built site"));
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let server = oxhttp::Server::new(move |request| {
        let name = request.uri().path().trim_start_matches("/games/");
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("css") => "text/css",
            Some("js") => "text/javascript",
            _ => "application/octet-stream",
        };
        if name == "weights.bin" {
            gate.wait();
        }
        let (status, bytes) = std::fs::read(folder.join(name)).map_or((404, Vec::new()), |bytes| (200, bytes));
        Response::builder().status(status).header("content-type", kind).body(Body::from(bytes)).unwrap()
    });
    server.bind(address).spawn().unwrap();
    format!("http://{address}/games/index.html")
}

#[test]
#[ignore = "needs chromium and a built site"]
fn every_game_is_played_to_its_end_on_a_desktop() {
    play_every_game(&serve(Arc::new(().into())), Device::Desktop);
}

#[test]
#[ignore = "needs chromium and a built site"]
fn every_game_is_played_to_its_end_on_a_phone() {
    play_every_game(&serve(Arc::new(().into())), PHONE);
}

#[test]
#[ignore = "needs chromium and a built site"]
fn the_board_is_playable_before_the_weights_arrive() {
    let gate = Arc::new(OnceLock::new());
    let mut page = open(&format!("{}#game=othello", serve(Arc::clone(&gate))), PHONE);
    page.click(&cell("d3"));
    page.wait_for("!downloading.hidden");
    assert_eq!(page.count("#moves .move"), 1);
    gate.set(()).unwrap();
    wait_for_moves(&mut page, 2);
}
