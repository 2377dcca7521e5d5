//! Gobblet Gobblers, the example programs, `check` and the tutorial.

mod check;
mod examples;
mod gobblers;
mod tutorial;
mod variants;
