//! The players and the books, in the real games.

mod arguments;
mod books;
