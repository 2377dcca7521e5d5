//! From a PLAYER argument to a player.

pub(crate) struct ExtraPlayers<G>(std::marker::PhantomData<G>);

impl<G> Default for ExtraPlayers<G> {
    fn default() -> Self {
        ExtraPlayers(std::marker::PhantomData)
    }
}

/// What the crate exports from here.
pub(crate) mod api {}
