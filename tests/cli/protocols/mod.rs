//! Matches, outside engines, and nply as an engine.

mod clocks;
#[cfg(unix)]
mod failures;
mod grhino;
mod gtp;
mod matches;
mod nboard;
mod seats;

use serde_json::Value as Json;

use crate::support::NPLY;

/// After these moves Black must pass, and White then has e3 and f6.
const BEFORE_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";
/// The shortest game, which Black wins by 64.
const WIPEOUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";

/// One argument, whatever is in `text`.
fn quoted(text: &str) -> String {
    shlex::try_quote(text).unwrap().into_owned()
}

/// The argument that seats nply itself, after `prefix`, as an outside engine.
fn own_engine(prefix: &str, arguments: &str) -> String {
    quoted(&format!("{prefix}:{} engine {arguments} --threads 1 --memory 1M", quoted(&NPLY)))
}

/// Wins, draws and losses.
fn results(report: &Json) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|key| report[key].as_u64().unwrap())
}
