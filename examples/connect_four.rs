//! Connect Four as a program of its own. Its rules and hooks are in `crates/connect-four`.
//!
//! ```text
//! cargo run --release --example connect_four -- solve --moves 4235245615377275211512
//! ```

use std::process::ExitCode;

use nply_connect_four::{ConnectFour, pons_score};

fn main() -> ExitCode {
    nply_terminal::App::new(ConnectFour::new()).drawn().trainable().problem_score(pons_score).run()
}
