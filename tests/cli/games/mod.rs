//! Gobblet Gobblers, games with dice, the example programs, `check` and the tutorial.

mod check;
mod chess;
mod dice;
mod examples;
mod forty_moves;
mod gobblers;
mod tutorial;
mod variants;
