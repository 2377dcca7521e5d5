//! Ready opponents, for any game.
