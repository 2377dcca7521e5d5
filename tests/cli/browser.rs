//! Headless Chromium, driven through its DevTools pipe with real input events.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value as Json, json};
use tempfile::TempDir;

/// Chromium reads descriptor 3 and writes 4. As root it does not start with its sandbox.
const LAUNCH: &str = r#"
    if [ "$(id -u)" = 0 ]; then set -- "$@" --no-sandbox; fi
    exec chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --window-size=1280,800 --remote-debugging-pipe "$@" \
        3<&0 4>&1 >&2"#;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Device {
    Desktop,
    /// With a touch screen of this width and height.
    Phone(u32, u32),
}

pub(crate) struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    /// The tab in front.
    session: Json,
    device: Device,
    last_id: u64,
    folder: TempDir,
}

impl Browser {
    pub(crate) fn new(device: Device) -> Browser {
        let folder = tempfile::tempdir().unwrap();
        let mut child = Command::new("sh")
            .args(["-c", LAUNCH, "sh", &format!("--user-data-dir={}", folder.path().join("profile").display())])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Browser { child, replies, session: Json::Null, device, last_id: 0, folder };
        browser.new_tab();
        browser
    }

    /// Shows a page with this source.
    pub(crate) fn showing(html: &str, device: Device) -> Browser {
        let mut browser = Browser::new(device);
        let page = browser.file("page.html", html.as_bytes());
        browser.go_to(&format!("file://{page}"));
        browser
    }

    /// Writes a file that lasts as long as the browser, and gives its path.
    pub(crate) fn file(&self, name: &str, content: &[u8]) -> String {
        let path = self.folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        path.display().to_string()
    }

    /// Brings a new tab to the front, and gives the one that was there.
    pub(crate) fn new_tab(&mut self) -> Json {
        let earlier = self.session.take();
        let target = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        self.session = self.call("Target.attachToTarget", attach)["sessionId"].take();
        self.call("Runtime.enable", json!({}));
        self.prefer_motion("reduce");
        if let Device::Phone(width, height) = self.device {
            let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
            self.call("Emulation.setDeviceMetricsOverride", screen);
            self.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        }
        earlier
    }

    pub(crate) fn switch_to(&mut self, tab: Json) {
        self.session = tab;
        self.call("Page.bringToFront", json!({}));
    }

    pub(crate) fn prefer_motion(&mut self, value: &str) {
        let features = json!({ "features": [{ "name": "prefers-reduced-motion", "value": value }] });
        self.call("Emulation.setEmulatedMedia", features);
    }

    /// Loads the page anew, even if only its fragment differs.
    pub(crate) fn go_to(&mut self, url: &str) {
        for url in ["about:blank", url] {
            self.call("Page.navigate", json!({ "url": url }));
            self.wait_for("document.readyState == 'complete'");
        }
    }

    pub(crate) fn reload(&mut self) {
        let url = self.evaluate("location.href");
        self.go_to(url.as_str().unwrap());
    }

    /// Waits until a JavaScript expression holds. The limit only turns a hang into a failure.
    pub(crate) fn wait_for(&mut self, condition: &str) {
        let poll = format!(
            "(async () => {{ for (const end = Date.now() + 120e3; Date.now() < end;) {{ if ({condition}) return null; \
             await new Promise(done => setTimeout(done, 5)) }} return document.body.innerText }})()"
        );
        assert_eq!(self.evaluate(&poll), Json::Null, "it never held that {condition}");
    }

    pub(crate) fn wait_for_text(&mut self, selector: &str, part: &str) {
        self.wait_for(&format!("document.querySelector({})?.textContent.includes({})", json!(selector), json!(part)));
    }

    /// The value of a JavaScript expression.
    pub(crate) fn evaluate(&mut self, expression: &str) -> Json {
        let request = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub(crate) fn text(&mut self, selector: &str) -> String {
        self.evaluate(&format!("document.querySelector({}).textContent", json!(selector))).as_str().unwrap().to_owned()
    }

    pub(crate) fn count(&mut self, selector: &str) -> u64 {
        self.evaluate(&format!("document.querySelectorAll({}).length", json!(selector))).as_u64().unwrap()
    }

    /// Whether all of an element is on the screen, and not scrolled out of any box.
    pub(crate) fn shows_whole(&mut self, selector: &str) -> bool {
        let ratio = format!(
            "new Promise(done => new IntersectionObserver(([it]) => done(it.intersectionRatio))\
             .observe(document.querySelector({})))",
            json!(selector)
        );
        self.evaluate(&ratio).as_f64().unwrap() > 0.999
    }

    fn middle(&mut self, selector: &str) -> Json {
        let middle = "e => { e.scrollIntoView({ block: 'nearest', inline: 'nearest' }); \
                      const r = e.getBoundingClientRect(); return { x: r.x + r.width / 2, y: r.y + r.height / 2 } }";
        self.evaluate(&format!("({middle})(document.querySelector({}))", json!(selector)))
    }

    /// Clicks or taps the middle of an element.
    pub(crate) fn click(&mut self, selector: &str) {
        let at = self.middle(selector);
        self.stroke(&[at]);
    }

    pub(crate) fn drag(&mut self, from: &str, to: &str) {
        let points = [self.middle(from), self.middle(to)];
        self.stroke(&points);
    }

    /// Presses at the first point, and lets go at the last.
    fn stroke(&mut self, points: &[Json]) {
        let steps = points.iter().enumerate().map(|(index, at)| (index.min(1), at));
        for (phase, at) in steps.chain([(2, &points[points.len() - 1])]) {
            if let Device::Phone(..) = self.device {
                let (kind, fingers) = (["touchStart", "touchMove", "touchEnd"][phase], [at]);
                self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }));
            } else {
                let kind = ["mousePressed", "mouseMoved", "mouseReleased"][phase];
                let event = json!({ "type": kind, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 1 });
                self.call("Input.dispatchMouseEvent", event);
            }
        }
        // A tap becomes a click a frame later.
        self.evaluate("new Promise(requestAnimationFrame)");
    }

    pub(crate) fn press(&mut self, key: &str) {
        // The browser's own actions go by the key's code and text.
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Tab" => (9, ""),
            _ => (0, ""),
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub(crate) fn type_into(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.call("Input.insertText", json!({ "text": text }));
    }

    pub(crate) fn drop_file(&mut self, path: &str) {
        for kind in ["dragEnter", "dragOver", "drop"] {
            let data = json!({ "items": [], "files": [path], "dragOperationsMask": 1 });
            self.call("Input.dispatchDragEvent", json!({ "type": kind, "x": 200, "y": 200, "data": data }));
        }
    }

    /// Any error in the page's script fails the test.
    fn call(&mut self, method: &str, parameters: Json) -> Json {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").expect("chromium is on PATH and running");
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium is not on PATH, or has ended");
            let mut reply: Json = serde_json::from_slice(&bytes).unwrap();
            assert!(reply["error"].is_null() && reply["method"] != "Runtime.exceptionThrown", "{method}: {reply}");
            if reply["id"] == self.last_id {
                return reply["result"].take();
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes the pipe, and Chromium then quits with all its processes.
        let _ = self.child.wait();
    }
}
