//! A headless browser, worked with real input events. Any error in a page's script fails the test.

mod chromium;
mod firefox;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

/// The first two are Chromium.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Device {
    Desktop,
    /// With a touch screen of this width and height.
    Phone(u32, u32),
    Firefox,
}

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Press,
    Move,
    Release,
}

trait Driver {
    fn new_tab(&mut self) -> Json;
    fn switch_to(&mut self, tab: Json);
    fn navigate(&mut self, url: &str);
    fn evaluate(&mut self, expression: &str) -> Json;
    fn point(&mut self, phase: Phase, at: &Json);
    fn press(&mut self, key: &str);
    fn insert(&mut self, text: &str);
    fn devtools(&mut self, method: &str, parameters: Json) -> Json;
}

fn media(motion: &str) -> Json {
    json!({ "features": [{ "name": "prefers-reduced-motion", "value": motion }] })
}

pub(crate) struct Browser {
    driver: Box<dyn Driver>,
    folder: TempDir,
}

impl Browser {
    pub(crate) fn new(device: Device) -> Browser {
        let folder = tempfile::tempdir().unwrap();
        let profile = folder.path().join("profile");
        let driver: Box<dyn Driver> = match device {
            Device::Firefox => Box::new(firefox::Firefox::new(&profile)),
            _ => Box::new(chromium::Chromium::new(&profile, device)),
        };
        Browser { driver, folder }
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
        self.driver.new_tab()
    }

    pub(crate) fn switch_to(&mut self, tab: Json) {
        self.driver.switch_to(tab);
    }

    /// A command of Chromium's own protocol.
    pub(crate) fn devtools(&mut self, method: &str, parameters: Json) -> Json {
        self.driver.devtools(method, parameters)
    }

    pub(crate) fn prefer_motion(&mut self, value: &str) {
        self.devtools("Emulation.setEmulatedMedia", media(value));
    }

    /// Loads the page anew, even if only its fragment differs.
    pub(crate) fn go_to(&mut self, url: &str) {
        for url in ["about:blank", url] {
            self.driver.navigate(url);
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
        self.driver.evaluate(expression)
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

    /// Fails if any text on show is under 11 pixels high, or is cut off by its button or the screen's edge.
    pub(crate) fn finds_all_text_legible(&mut self) {
        const FAULTS: &str = "[...document.querySelectorAll('body *')].filter(it => { \
            const hasText = [...it.childNodes].some(node => node.nodeType == 3 && node.data.trim()); \
            if (!hasText || !it.checkVisibility() || getComputedStyle(it).clipPath != 'none') return false; \
            const size = parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1); \
            const [box, frame] = [it, it.closest('button') ?? it].map(part => part.getBoundingClientRect()); \
            const isCut = it.closest('#top, .buttons') && (box.right > Math.min(frame.right, innerWidth) + 0.5 \
                || box.left < frame.left - 0.5 || it.matches('button') && it.scrollWidth > it.clientWidth); \
            return size < 11 || isCut }).map(it => it.outerHTML)";
        // Text is fitted to a board after the frame in which that gets its size.
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        assert_eq!(self.evaluate(FAULTS), json!([]));
    }

    pub(crate) fn middle(&mut self, selector: &str) -> Json {
        let middle = "e => { e.scrollIntoView({ block: 'nearest', inline: 'nearest' }); \
                      const r = e.getBoundingClientRect(); return { x: r.x + r.width / 2, y: r.y + r.height / 2 } }";
        self.evaluate(&format!("({middle})(document.querySelector({}))", json!(selector)))
    }

    /// Clicks or taps the middle of an element.
    pub(crate) fn click(&mut self, selector: &str) {
        let at = self.middle(selector);
        self.stroke(&[(Phase::Press, &at), (Phase::Release, &at)]);
    }

    pub(crate) fn drag(&mut self, from: &str, to: &str) {
        let (from, to) = (self.middle(from), self.middle(to));
        self.stroke(&[(Phase::Press, &from), (Phase::Move, &to), (Phase::Release, &to)]);
    }

    pub(crate) fn stroke(&mut self, steps: &[(Phase, &Json)]) {
        steps.iter().for_each(|&(phase, at)| self.driver.point(phase, at));
        // A tap becomes a click a frame later.
        self.evaluate("new Promise(done => requestAnimationFrame(() => done(0)))");
    }

    pub(crate) fn press(&mut self, key: &str) {
        self.driver.press(key);
    }

    pub(crate) fn type_into(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.driver.insert(text);
    }

    pub(crate) fn drop_file(&mut self, path: &str) {
        for kind in ["dragEnter", "dragOver", "drop"] {
            let data = json!({ "items": [], "files": [path], "dragOperationsMask": 1 });
            self.devtools("Input.dispatchDragEvent", json!({ "type": kind, "x": 200, "y": 200, "data": data }));
        }
    }
}
