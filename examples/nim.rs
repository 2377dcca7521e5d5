//! A game plugged in from outside.

fn main() {}
