//! The arguments of a player that only one game has.

/// What the command line says about a player that was added with [`App::player`](crate::App::player).
#[derive(Clone, Copy, Debug)]
pub struct PlayerArgs<'a> {
    pub(crate) options: &'a str,
    pub(crate) seed: u64,
}

impl<'a> PlayerArgs<'a> {
    /// The text after the colon in `NAME:OPTIONS`, which may be empty.
    pub fn options(&self) -> &'a str {
        self.options
    }

    /// A seed for the player's random choices. It follows from `--seed`, if that is given.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}
