//! Large input, under a cap on memory.

use super::*;
use crate::support::NPLY;

fn convert_within_200_mb(text: String) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 200000 && exec \"$0\" convert othello - --to pgn", &NPLY]).write_stdin(text);
    command
}

#[test]
fn a_game_past_a_limit_is_refused_and_the_next_is_read() {
    for start in ["", "[Event \"x\"]\nf5 ", "(;GM[2]"] {
        let text = format!("{start}{}\n[Black \"Ann\"]\nd3 *", "(".repeat(6 << 20));
        let (output, errors) = convert_within_200_mb(text).exits(2);
        assert!(
            errors.contains("game 1:") && errors.contains("the limit of") && output.contains("1. d3 *"),
            "{errors}"
        );
    }
}

#[test]
fn long_comments_take_a_small_multiple_of_their_size() {
    let output = convert_within_200_mb(format!("[Event \"x\"]\nf5 {{{}}} *", "q ".repeat(2_000_000))).text();
    assert_eq!(output.matches('q').count(), 2_000_000);
}
