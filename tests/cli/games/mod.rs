//! Gobblet Gobblers, the example programs, `check` and the tutorial.

mod check;
mod chess;
mod examples;
mod forty_moves;
mod gobblers;
mod tutorial;
mod variants;
