//! Repetition within a search: a line that comes back to a position is taken for a draw.
//!
//! That depends on the path, so it is a guess. The threefold rule itself is kept exactly, by `rules/repetition.rs`.

use crate::rules::repetition::Repetitions;
use crate::search::engine::node_result::NodeResult;
use crate::search::engine::table::keys::table_key;
use crate::search::engine::worker::Worker;
use crate::{Game, History, Value};

/// The most plies that are looked back.
const REACH: usize = 64;

/// The keys of the game's last positions, and then of the line that is being searched.
#[derive(Clone, Default)]
pub(crate) struct Path {
    keys: Vec<u64>,
    past: usize,
}

impl Path {
    /// That of a game in play, before any search.
    pub(crate) fn after<G: Game>(history: &History<G>, repetitions: Option<&Repetitions<G>>) -> Path {
        let recent = if G::REPEATS { history.since_progress() } else { &[] };
        let recent = &recent[recent.len().saturating_sub(REACH)..];
        Path { keys: recent.iter().map(|position| table_key(position, repetitions)).collect(), past: recent.len() }
    }

    /// Puts `key` at `ply`, and says whether it is among the `plies` before.
    #[inline(always)]
    pub(crate) fn enter(&mut self, key: u64, ply: u32, plies: u32) -> bool {
        let place = self.past + ply as usize;
        self.keys.resize(place, 0);
        self.keys.push(key);
        // No early exit, so that the comparisons are done many at a time.
        let earlier = &self.keys[place.saturating_sub(REACH.min(plies as usize))..place];
        earlier.iter().fold(false, |is_found, &it| is_found | (it == key))
    }
}

impl<G: Game> Worker<'_, G> {
    /// A draw, if the search may guess and the position with this `key` is on the way here.
    #[inline(always)]
    pub(crate) fn repetition(&mut self, key: u64, ply: u32) -> Option<NodeResult> {
        let repeats = G::REPEATS && self.is_guessing() && self.path.enter(key, ply, self.timed.repetition_plies);
        repeats.then(|| self.guess(Value::ZERO))
    }
}
