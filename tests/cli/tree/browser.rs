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

pub(super) struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Json,
    last_id: u64,
    _folder: TempDir,
}

impl Browser {
    /// Shows a page with this source.
    pub(super) fn open(html: &str) -> Browser {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("tree.html");
        std::fs::write(&page, html).unwrap();
        let mut child = Command::new("sh")
            .args(["-c", LAUNCH, "sh", &format!("--user-data-dir={}", folder.path().join("profile").display())])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Browser { child, replies, session: Json::Null, last_id: 0, _folder: folder };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        browser.evaluate("document.readyState == 'complete' || new Promise(done => addEventListener('load', done))");
        browser
    }

    /// The value of a JavaScript expression.
    pub(super) fn evaluate(&mut self, expression: &str) -> Json {
        let request = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub(super) fn text(&mut self, selector: &str) -> String {
        self.evaluate(&format!("document.querySelector({}).textContent", json!(selector))).as_str().unwrap().to_owned()
    }

    pub(super) fn count(&mut self, selector: &str) -> u64 {
        self.evaluate(&format!("document.querySelectorAll({}).length", json!(selector))).as_u64().unwrap()
    }

    /// Clicks the middle of an element with the mouse.
    pub(super) fn click(&mut self, selector: &str) {
        let middle = "e => { e.scrollIntoView(); const r = e.getBoundingClientRect(); \
                      return [r.x + r.width / 2, r.y + r.height / 2] }";
        let at = self.evaluate(&format!("({middle})(document.querySelector({}))", json!(selector)));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub(super) fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key }));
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
