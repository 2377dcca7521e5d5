//! Headless Chromium, driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::{Device, Driver, Phase, media};

/// Chromium reads descriptor 3 and writes 4. As root it does not start with its sandbox.
const LAUNCH: &str = r#"
    if [ "$(id -u)" = 0 ]; then set -- "$@" --no-sandbox; fi
    exec chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --window-size=1280,800 --remote-debugging-pipe "$@" \
        3<&0 4>&1 >&2"#;

pub(super) struct Chromium {
    child: Child,
    replies: Receiver<Vec<u8>>,
    /// The tab in front.
    session: Json,
    device: Device,
    last_id: u64,
}

impl Chromium {
    pub(super) fn new(profile: &Path, device: Device) -> Chromium {
        let mut child = Command::new("sh")
            .args(["-c", LAUNCH, "sh", &format!("--user-data-dir={}", profile.display())])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (pipe, (sender, replies)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || pipe.split(0).map_while(Result::ok).try_for_each(|reply| sender.send(reply)));
        let mut browser = Chromium { child, replies, session: Json::Null, device, last_id: 0 };
        browser.new_tab();
        browser
    }
}

impl Driver for Chromium {
    fn new_tab(&mut self) -> Json {
        let earlier = self.session.take();
        let target = self.devtools("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        self.session = self.devtools("Target.attachToTarget", attach)["sessionId"].take();
        self.devtools("Runtime.enable", json!({}));
        self.devtools("Emulation.setEmulatedMedia", media("reduce"));
        if let Device::Phone(width, height) = self.device {
            let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
            self.devtools("Emulation.setDeviceMetricsOverride", screen);
            self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        }
        earlier
    }

    fn switch_to(&mut self, tab: Json) {
        self.session = tab;
        self.devtools("Page.bringToFront", json!({}));
    }

    fn navigate(&mut self, url: &str) {
        self.devtools("Page.navigate", json!({ "url": url }));
    }

    fn evaluate(&mut self, expression: &str) -> Json {
        let request = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.devtools("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    fn point(&mut self, phase: Phase, at: &Json) {
        if let Device::Phone(..) = self.device {
            let kind = ["touchStart", "touchMove", "touchEnd"][phase as usize];
            self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": [at] }));
        } else {
            let kind = ["mousePressed", "mouseMoved", "mouseReleased"][phase as usize];
            let event = json!({ "type": kind, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 1 });
            self.devtools("Input.dispatchMouseEvent", event);
        }
    }

    fn press(&mut self, key: &str) {
        // The browser's own actions go by the key's code and text.
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Tab" => (9, ""),
            "Escape" => (27, ""),
            "ArrowLeft" => (37, ""),
            _ => (0, ""),
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
            self.devtools("Input.dispatchKeyEvent", event);
        }
    }

    fn insert(&mut self, text: &str) {
        self.devtools("Input.insertText", json!({ "text": text }));
    }

    /// Any error in the page's script fails the test.
    fn devtools(&mut self, method: &str, parameters: Json) -> Json {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").expect("chromium is on PATH and running");
        loop {
            let bytes = self.replies.recv_timeout(Duration::from_secs(150));
            let bytes = bytes.unwrap_or_else(|error| panic!("chromium is not on PATH, or ignores {request}: {error}"));
            let mut reply: Json = serde_json::from_slice(&bytes).unwrap();
            assert!(reply["error"].is_null() && reply["method"] != "Runtime.exceptionThrown", "{method}: {reply}");
            if reply["id"] == self.last_id {
                return reply["result"].take();
            }
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // With its pipe closed, Chromium quits with all its processes. If it stays, it must not hold up the tests.
        drop(self.child.stdin.take());
        let began = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && began.elapsed() < Duration::from_secs(10) {
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
