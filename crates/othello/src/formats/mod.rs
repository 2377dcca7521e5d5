//! The formats that only Othello has: GGF, WTHOR, and the scores in `.obf` files.
//!
//! [`read_text`] reads a file in any mixture of GGF and the text formats that every game has.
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

pub(crate) mod dialect;
pub(crate) mod fen;
mod ggf;
mod obf;
mod wthor;

pub use dialect::read_text;
#[doc(hidden)]
pub use ggf::ggf_record_text;
pub use ggf::{ggf_text, parse_ggf, read_ggf};
pub use obf::best_obf_score;
pub use wthor::{read_wthor, read_wthor_with_events};
