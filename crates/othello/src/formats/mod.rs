//! The formats that only Othello has: GGF, WTHOR, and the scores in `.obf` files.
//!
//! Transcripts, board strings and PGN are read by [`nply::record::read`], as in any game.
//!
//! ```
//! use nply::History;
//! use nply_othello::{Othello, formats};
//!
//! let mut history = History::new(Othello::new());
//! history.play_list("f5d6c3")?;
//! let text = formats::ggf_text(&history);
//! assert!(text.ends_with("B[F5]W[D6]B[C3];)"));
//! assert_eq!(formats::parse_ggf(&text)?, history);
//! # Ok::<(), nply::TextError>(())
//! ```

pub(crate) mod fen;
mod ggf;
mod obf;
mod wthor;

pub use ggf::{ggf_text, parse_ggf, read_ggf};
pub use obf::best_obf_score;
pub use wthor::read_wthor;

use nply::{History, Side};

use crate::Othello;

/// A warning if the moves do not end with Black `stated` discs ahead.
fn margin_mismatch(stated: f64, history: &History<Othello>) -> Option<String> {
    let found = match history.outcome().and_then(|outcome| outcome.margin(Side::First)) {
        Some(margin) if f64::from(margin) == stated => return None,
        Some(margin) => format!("give {margin:+}"),
        None => "stop before the game is over".to_owned(),
    };
    Some(format!("Black's margin is given as {stated:+}, but the moves {found}"))
}
