//! What a build may use, and how it shares its work among threads.

use std::sync::{Mutex, PoisonError};

use super::error::TablebaseError;
use crate::platform::{Job, Stack, in_parallel};

/// How far a build has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions found so far.
    pub found: u64,
    /// How many of them are known to be won or lost or, with dice, have their chance.
    pub decided: u64,
}

pub(crate) struct Task<'a> {
    pub(crate) threads: usize,
    /// In bytes.
    pub(crate) memory: usize,
    /// Hears of the progress every few milliseconds, and says whether to go on.
    pub(crate) goes_on: &'a (dyn Fn(Progress) -> bool + Sync),
}

impl Task<'_> {
    pub(super) fn report(&self, found: u64, decided: u64) -> Result<(), TablebaseError> {
        if (self.goes_on)(Progress { found, decided }) { Ok(()) } else { Err(TablebaseError::Stopped) }
    }

    pub(super) fn ensure_room(&self, needed: u64) -> Result<(), TablebaseError> {
        let allowed = self.memory as u64;
        if needed <= allowed { Ok(()) } else { Err(TablebaseError::TooLarge { needed, allowed }) }
    }

    /// Does `work` on each of `pieces`, until one fails.
    pub(super) fn share<T>(
        &self,
        stack: Stack,
        pieces: &mut (dyn ExactSizeIterator<Item = T> + Send),
        work: &(dyn Fn(T) -> Result<(), TablebaseError> + Sync),
    ) -> Result<(), TablebaseError> {
        let threads = self.threads.min(pieces.len());
        if threads <= 1 {
            return std::iter::from_fn(|| pieces.next()).try_for_each(work);
        }
        let shared = Mutex::new((pieces, Ok(())));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || Some(lock()).filter(|shared| shared.1.is_ok())?.0.next();
        let mut worker = || {
            if let Err(error) = std::iter::from_fn(take).try_for_each(work) {
                lock().1 = Err(error);
            }
        };
        in_parallel(stack, (1..threads).map(|_| -> Job<'_> { Box::new(worker) }).collect(), &mut worker);
        std::mem::replace(&mut lock().1, Ok(()))
    }
}

/// Room for `more` items, or an error where `Vec` would end the program.
pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), TablebaseError> {
    Ok(items.try_reserve(more).map_err(std::io::Error::from)?)
}

/// `count` items that are all the default.
pub(super) fn filled<T: Default>(count: usize) -> Result<Vec<T>, TablebaseError> {
    let mut items = Vec::new();
    reserve(&mut items, count)?;
    items.resize_with(count, T::default);
    Ok(items)
}
