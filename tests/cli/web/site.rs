//! The static site that `NPLY_SITE` names, from a plain file server.

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use oxhttp::model::{Body, Response};

use super::{PHONE, cell, open, play, play_every_game, wait_for_moves};
use crate::browser::Device;

/// Gives the site's address, below a folder as on many hosts. The weights wait until `gate` is set.
fn serve(gate: Arc<OnceLock<()>>) -> String {
    serve_unless(gate, Arc::default())
}

/// The same, but it gives nothing while it `is_cut`.
fn serve_unless(gate: Arc<OnceLock<()>>, is_cut: Arc<AtomicBool>) -> String {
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
        let file = std::fs::read(folder.join(name)).ok().filter(|_| !is_cut.load(Ordering::Relaxed));
        let (status, bytes) = file.map_or((404, Vec::new()), |bytes| (200, bytes));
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

#[test]
#[ignore = "needs chromium, firefox and a built site"]
fn the_computer_moves_after_a_hint_though_the_network_is_cut() {
    for device in [Device::Desktop, Device::Firefox] {
        let is_cut = Arc::new(AtomicBool::new(false));
        let mut page =
            open(&format!("{}#game=othello", serve_unless(Arc::new(().into()), Arc::clone(&is_cut))), device);
        page.evaluate(
            "new MutationObserver(() => hints.dataset.drawn = +(hints.dataset.drawn ?? 0) + !!hints.querySelector('.line'))\
             .observe(hints, { childList: true })",
        );
        page.click("#hint");
        // The search after the third hint takes seconds, so the move ends its worker and needs another.
        page.wait_for("hints.dataset.drawn >= 3");
        is_cut.store(true, Ordering::Relaxed);
        play(&mut page, "d3");
        wait_for_moves(&mut page, 2);
    }
}

#[test]
#[ignore = "needs chromium and a built site"]
fn a_search_that_cannot_begin_says_so_and_is_tried_again() {
    let (gate, is_cut) = (Arc::new(OnceLock::new()), Arc::new(AtomicBool::new(false)));
    let mut page = open(&format!("{}#game=othello", serve_unless(Arc::clone(&gate), Arc::clone(&is_cut))), PHONE);
    is_cut.store(true, Ordering::Relaxed);
    gate.set(()).unwrap();
    play(&mut page, "d3");
    page.wait_for("!lost.hidden && headline.textContent == 'Stopped.'");
    is_cut.store(false, Ordering::Relaxed);
    page.click("#retry");
    wait_for_moves(&mut page, 2);
}
