//! Opening books: all the best moves of a game's first plies, worked out beforehand.
//!
//! A [`Builder`] makes a [`Book`]. A book is written with `to_string`, read with
//! `parse`, [played from](Book::player), and [probed by the solver](crate::Engine::book).
//!
//! ```
//! # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
//! # use {nim::Nim, nply::Side};
//! let start = Nim { stones: 10, turn: Side::First };
//! let book = nply::book::Builder::new(2).build(&start)?;
//!
//! let entry = book.get(&start).expect("a book holds its start");
//! assert_eq!(entry.moves, [2]);
//! assert!(entry.score.is_proven());
//! # Ok::<(), nply::book::BookError>(())
//! ```

mod builder;
mod entries;
mod file;
mod player;
mod solving;

pub use builder::Builder;
pub use entries::{Book, BookError, Entry};
