//! The engine's side of a static site, in a web worker.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Context, Result};
use nply::Stop;
use nply_session::erased::{AnyGame, Resources};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::games::Games;
use crate::handler::Handler;
use crate::protocol::{PageRequest, refusal};

/// WebAssembly pays for a table at once, and a phone has little to spare.
const MEMORY: usize = 48 << 20;

thread_local! {
    static HANDLER: RefCell<Option<Handler>> = const { RefCell::new(None) };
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
    HANDLER.set(Games::new(games, None, resources).ok().map(|games| Handler::new(Arc::new(games))));
}

#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript calls it")]
pub fn answer(request: &[u8]) -> String {
    let answer = |handler: &mut Option<Handler>| -> Result<String> {
        let handler = handler.as_mut().context("the program has no game with a board; `App::drawn` gives it one")?;
        handler.answer(PageRequest::read(request)?, &Stop::new())
    };
    HANDLER.with_borrow_mut(answer).unwrap_or_else(|error| refusal(&error))
}
