//! The board in the browser: from the `web` command, and as a static site.

mod choosing;
mod clocks;
mod ending;
mod guards;
mod keeping;
mod legibility;
mod links;
mod playing;
mod pointing;
mod requests;
mod site;
mod studying;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::browser::{Browser, Device};
use crate::support::nply;

const PHONE: Device = Device::Phone(375, 667);
/// The main tests run in both.
const DESKTOPS: [Device; 2] = [Device::Desktop, Device::Firefox];
/// The seat of the dialog for two people.
const BOTH: usize = 2;

/// The `web` command, on a port of its own.
pub(crate) struct Server {
    child: Child,
    url: String,
    /// Its copies of the games.
    folder: Arc<TempDir>,
}

impl Server {
    pub(crate) fn new() -> Server {
        Server::of(&nply("web"))
    }

    fn of(command: &assert_cmd::Command) -> Server {
        Server::keeping_in(Arc::new(tempfile::tempdir().unwrap()), command)
    }

    fn keeping_in(folder: Arc<TempDir>, command: &assert_cmd::Command) -> Server {
        let mut child = Command::new(command.get_program())
            .args(command.get_args())
            .args(["--port", "0", "--no-open", "--seed", "1", "--memory", "16M", "--threads", "1", "--games"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("it prints its address").unwrap();
        Server { child, url, folder }
    }

    /// `127.0.0.1:PORT`, and the page's path.
    fn place(&self) -> (&str, &str) {
        let rest = self.url.strip_prefix("http://").unwrap();
        rest.split_at(rest.find('/').unwrap())
    }

    /// The status and the body of the answer to a request that begins with `head`.
    fn send(&self, head: &str, body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(self.place().0).unwrap();
        // The limit only turns a hang into a failure.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
        stream.write_all(body).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, name: &str, body: &[u8]) -> (u16, String) {
        let (host, path) = self.place();
        self.send(&format!("POST {path}{name} HTTP/1.1\r\nHost: {host}"), body)
    }

    fn ask_with(&self, kept: &Json, action: Json, file: &[u8]) -> Json {
        let request = [json!({ "kept": kept, "action": action }).to_string().as_bytes(), b"\n", file].concat();
        serde_json::from_str(&self.post("ask", &request).1).unwrap()
    }

    pub(crate) fn ask(&self, kept: &Json, action: Json) -> Json {
        self.ask_with(kept, action, b"")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A new game between a person and `opponent`, as a page keeps it.
pub(crate) fn table(game: &str, opponent: &str) -> Json {
    json!({ "game": game, "seats": ["human", opponent] })
}

fn open(url: &str, device: Device) -> Browser {
    let mut page = Browser::new(device);
    visit(&mut page, url);
    page
}

fn wait_for_board(page: &mut Browser) {
    page.wait_for("!document.body.classList.contains('starting')");
}

/// The target of a cell, by its name for a screen reader.
fn cell(name: &str) -> String {
    format!("#board [aria-label^=\"{name},\"]")
}

/// Waits until the list has so many moves, and no more.
fn wait_for_moves(page: &mut Browser, moves: usize) {
    page.wait_for(&format!("document.querySelectorAll('#moves .move').length == {moves}"));
}

/// Begins a game of this title through the dialog.
fn begin(page: &mut Browser, title: &str, seat: usize) {
    page.click("#new");
    let place =
        format!("[...document.querySelectorAll('#games label')].findIndex(it => it.textContent == {})", json!(title));
    let place = page.evaluate(&place);
    if page.count("#games label") > 1 {
        page.click(&format!("#games [value='{place}']"));
    }
    page.click(&format!("#seats [value='{seat}']"));
    page.evaluate("document.querySelector('#opponent').value = 'level:3'");
    until_redrawn(page, |page| page.click("#begin"));
    page.wait_for_text("#title", title);
}

/// Does something, and waits until the board is drawn anew.
fn until_redrawn(page: &mut Browser, act: impl FnOnce(&mut Browser)) {
    page.evaluate("board.querySelector('.frame').classList.add('old')");
    act(page);
    page.wait_for("!board.querySelector('.old')");
}

/// Clicks each of these cells, as one move each.
fn play(page: &mut Browser, cells: &str) {
    cells.split(' ').for_each(|name| until_redrawn(page, |page| page.click(&cell(name))));
}

/// Opens a game from its text.
fn paste(page: &mut Browser, text: &str) {
    page.click("#open");
    page.evaluate(&format!("pasted.value = {}", json!(text)));
    until_redrawn(page, |page| page.click("#load"));
}

/// Goes to another address, and waits for its board.
fn visit(page: &mut Browser, url: &str) {
    page.go_to(url);
    wait_for_board(page);
}

fn reload(page: &mut Browser) {
    page.reload();
    wait_for_board(page);
}

/// The text of the game as "Save" offers it.
fn saved(page: &mut Browser) -> String {
    page.click("#save");
    page.wait_for("saver.open");
    let text = page.evaluate("written.value");
    page.click("#saver .closer");
    text.as_str().unwrap().to_owned()
}

/// Takes the first of its choices, by pointing, until the game is over.
fn play_to_the_end(page: &mut Browser) {
    let mut clicks = 0;
    loop {
        page.wait_for("document.querySelector('.playable, #spotless button, [data-mode=over]')");
        if page.count("[data-mode=over]") == 1 {
            break;
        }
        assert!(page.shows_whole("#board"), "{}", page.text("#title"));
        assert_eq!(page.evaluate("panel.scrollWidth - panel.clientWidth"), 0, "the panel scrolls sideways");
        let choice = if page.count("#spotless button") > 0 { "#spotless button" } else { ".playable" };
        page.click(choice);
        clicks += 1;
    }
    let result = page.text("#headline");
    assert!(clicks > 2 && (result.contains(" win") || result.contains("raw")), "{result} after {clicks} clicks");
}

fn play_every_game(url: &str, device: Device) {
    let mut page = open(url, device);
    page.click("#new");
    let titles = page.evaluate("[...document.querySelectorAll('#games label')].map(it => it.textContent)");
    page.click("#chooser .closer");
    assert_eq!(titles.as_array().unwrap().len(), 6);
    // Ur waits for every roll, so a whole game takes minutes. `playing` has the end of one.
    for title in titles.as_array().unwrap().iter().filter(|title| *title != "The Royal Game of Ur") {
        begin(&mut page, title.as_str().unwrap(), 0);
        play_to_the_end(&mut page);
    }
}
