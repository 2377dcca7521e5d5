//! The engine's side of a static site, in a web worker.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Context, Result};
use nply::Stop;
use nply_session::door::{AnyGame, Resources};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::desk::Desk;
use crate::games::Games;
use crate::protocol::{Request, refusal};

/// WebAssembly pays for a table at once, and a phone has little to spare.
const MEMORY: usize = 48 << 20;

thread_local! {
    static DESK: RefCell<Option<Desk>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

/// Has the module answer for `games`, after `main` has returned.
pub fn host(games: &[Arc<dyn AnyGame>]) {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
    // The standard library has no randomness here.
    let resources = Resources { seed: Some(random().to_bits()), ..Resources::within(MEMORY) };
    DESK.set(Games::new(games, None, resources).ok().map(|games| Desk::new(Arc::new(games))));
}

#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript calls it")]
pub fn answer(request: &[u8]) -> String {
    let answer = |desk: &mut Option<Desk>| -> Result<String> {
        let desk = desk.as_mut().context("the program has no game with a board; `App::drawn` gives it one")?;
        desk.answer(Request::read(request)?, &Stop::new())
    };
    DESK.with_borrow_mut(answer).unwrap_or_else(|error| refusal(&error))
}
