//! The tablebase of a game with dice, by value iteration.
//!
//! `states` numbers the positions that are stored, and turns the rules into a `row` for each. `parts` finds the
//! strongly connected parts, and `schedule` solves each once those that it leads to are known. Within a part,
//! `iteration` converges and proves its error, and `intervals` takes over where that fails. `codes` holds the result.

mod codes;
mod equations;
mod intervals;
mod iteration;
mod parts;
mod row;
mod schedule;
mod states;

pub(super) use codes::Scale;
use states::{Indexed, Listed, States};

use super::builder::SPARSE;
use super::error::TablebaseError;
use super::table::Tablebase;
use super::task::Task;
use crate::Game;

/// The table of all that can be reached from `start`.
pub(crate) fn value_iteration<G: Game>(start: &G, task: &Task<'_>) -> Result<Tablebase<G>, TablebaseError> {
    if G::NO_PROGRESS_PLIES.is_some() {
        return Err(TablebaseError::NotForDice("`NO_PROGRESS_PLIES`"));
    }
    let indexed = Indexed::new(start);
    // Where little of the index can be reached, a list is smaller.
    let most = indexed.as_ref().map_or(usize::MAX, |indexed| indexed.count() / SPARSE as usize);
    let contents = match (Listed::explore(start, most, task), indexed) {
        (Ok(None) | Err(TablebaseError::TooLarge { .. }), Some(indexed)) => {
            schedule::solve(&indexed, &states::roots(&indexed, start)?, task)?.by_index()?
        }
        (listed, _) => {
            let listed = listed?.ok_or(TablebaseError::TooManyMoves)?;
            let solution = schedule::solve(&listed, &states::roots(&listed, start)?, task)?;
            solution.by_identity(&listed.into_identities())?
        }
    };
    Ok(Tablebase::new(start.clone(), contents))
}
