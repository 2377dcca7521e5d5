//! Headless Firefox, driven through Marionette.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::{Driver, Phase};

const LAUNCH: &str =
    r#"exec "$(command -v firefox-esr || command -v firefox)" --headless --marionette --no-remote "$@""#;
/// Any free port, and no connection to anything but this machine.
const PREFERENCES: &str = r#"
    user_pref("marionette.port", 0);
    user_pref("network.dns.disabled", true);
    user_pref("ui.prefersReducedMotion", 1);"#;
/// Marionette tells of no errors, so the page collects them.
const COLLECT_ERRORS: &str = "window.errors = []; addEventListener('error', it => errors.push(it.message)); \
                              addEventListener('unhandledrejection', it => errors.push(String(it.reason)))";

pub(super) struct Firefox {
    child: Child,
    stream: BufReader<TcpStream>,
}

impl Firefox {
    pub(super) fn new(profile: &Path) -> Firefox {
        std::fs::create_dir(profile).unwrap();
        std::fs::write(profile.join("user.js"), PREFERENCES).unwrap();
        let mut child = Command::new("sh")
            .args(["-c", LAUNCH, "sh", "--profile"])
            .arg(profile)
            .envs([("HOME", profile.as_os_str()), ("MOZ_HEADLESS_WIDTH", "1280".as_ref())])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let began = Instant::now();
        let port: u16 = loop {
            let text = std::fs::read_to_string(profile.join("MarionetteActivePort")).unwrap_or_default();
            if let Ok(port) = text.trim().parse() {
                break port;
            }
            assert!(child.try_wait().unwrap().is_none(), "firefox is not on PATH, or has ended");
            // The limit only turns a hang into a failure.
            assert!(began.elapsed() < Duration::from_secs(120), "firefox does not start");
            std::thread::sleep(Duration::from_millis(20));
        };
        let mut firefox = Firefox { child, stream: BufReader::new(TcpStream::connect(("127.0.0.1", port)).unwrap()) };
        firefox.read();
        firefox.call("NewSession", json!({ "timeouts": { "script": 240_000 } }));
        firefox
    }

    fn read(&mut self) -> Json {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        assert_eq!(length.pop(), Some(b':'), "firefox has ended");
        let mut bytes = vec![0; String::from_utf8(length).unwrap().parse().unwrap()];
        self.stream.read_exact(&mut bytes).unwrap();
        serde_json::from_slice(&bytes).unwrap()
    }

    fn send(&mut self, command: &str, parameters: &Json) -> std::io::Result<()> {
        let request = json!([0, 1, command, parameters]).to_string();
        self.stream.get_mut().write_all(format!("{}:{request}", request.len()).as_bytes())
    }

    fn call(&mut self, command: &str, parameters: Json) -> Json {
        self.send(&format!("WebDriver:{command}"), &parameters).unwrap();
        let mut reply = self.read();
        assert!(reply[2].is_null(), "{command} {parameters}: {}", reply[2]);
        reply[3].take()
    }

    fn run(&mut self, script: &str) -> Json {
        self.call("ExecuteScript", json!({ "script": script, "args": [] }))["value"].take()
    }

    fn act(&mut self, device: &str, actions: Vec<Json>) {
        self.call("PerformActions", json!({ "actions": [{ "type": device, "id": device, "actions": actions }] }));
    }
}

impl Driver for Firefox {
    fn new_tab(&mut self) -> Json {
        let earlier = self.call("GetWindowHandle", json!({}))["value"].take();
        let tab = self.call("NewWindow", json!({ "type": "tab" }))["handle"].take();
        self.switch_to(tab);
        earlier
    }

    fn switch_to(&mut self, tab: Json) {
        self.call("SwitchToWindow", json!({ "handle": tab }));
    }

    fn navigate(&mut self, url: &str) {
        self.call("Navigate", json!({ "url": url }));
        self.run(COLLECT_ERRORS);
    }

    fn evaluate(&mut self, expression: &str) -> Json {
        let mut reply = self.run(&format!("return (async () => [await ({expression}), window.errors ?? []])()"));
        assert_eq!(reply[1], json!([]));
        reply[0].take()
    }

    fn point(&mut self, phase: Phase, at: &Json) {
        let [x, y] = ["x", "y"].map(|axis| at[axis].as_f64().unwrap().round());
        let button = match phase {
            Phase::Press => Some("pointerDown"),
            Phase::Move => None,
            Phase::Release => Some("pointerUp"),
        };
        let mut actions = vec![json!({ "type": "pointerMove", "x": x, "y": y })];
        actions.extend(button.map(|kind| json!({ "type": kind, "button": 0 })));
        self.act("pointer", actions);
    }

    fn press(&mut self, key: &str) {
        let code = match key {
            "Tab" => "\u{e004}",
            "Enter" => "\u{e006}",
            "Escape" => "\u{e00c}",
            "End" => "\u{e010}",
            "Home" => "\u{e011}",
            "ArrowLeft" => "\u{e012}",
            "ArrowUp" => "\u{e013}",
            "ArrowRight" => "\u{e014}",
            "ArrowDown" => "\u{e015}",
            letter => letter,
        };
        self.act("key", ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": code })).into());
    }

    fn insert(&mut self, text: &str) {
        text.chars().for_each(|letter| self.press(&letter.to_string()));
    }

    fn devtools(&mut self, method: &str, _: Json) -> Json {
        panic!("only Chromium has {method}")
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        if self.send("Marionette:Quit", &json!({ "flags": ["eForceQuit"] })).is_err() {
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}
