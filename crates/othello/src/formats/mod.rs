//! The files that Othello players already have.
