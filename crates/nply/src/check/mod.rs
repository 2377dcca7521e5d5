//! Checks that a game keeps the traits' contract.
