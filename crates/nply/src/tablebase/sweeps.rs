//! Retrograde analysis with a dense index: a byte for each position, and no moves kept.
//!
//! Sweep N plays the moves of every open position again, and decides those that end in N plies.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use super::body::Body;
use super::error::TablebaseError;
use super::label::Label;
use super::table::Contents;
use super::task::{Task, filled};
use crate::Game;
use crate::cpu::{compiled_for, with_cpu};
use crate::platform::Stack;

/// The codes: 0 is a position that cannot be reached, then a draw, and then a loss and a win for each distance.
const OPEN: u8 = 1;
const LONGEST: u8 = 126;

const fn code(plies: u8, is_won: bool) -> u8 {
    2 + 2 * plies + is_won as u8
}

/// How many words of a bit set a thread takes at a time.
const STRETCH: usize = 1024;

struct Sweeps<'a, G> {
    start: &'a G,
    task: &'a Task<'a>,
    codes: Vec<AtomicU8>,
    /// A bit for each position that has been found,
    found: Vec<AtomicU64>,
    /// and one for each that is done with: expanded at first, and later decided.
    done: Vec<AtomicU64>,
    /// How many positions are expanded, and how many decided.
    counts: [AtomicU64; 2],
}

/// The table of a game without a margin, or `None` if a win takes too long for a byte.
pub(super) fn solve<G: Game>(start: &G, task: &Task<'_>) -> Result<Option<Contents>, TablebaseError> {
    let size = start.tablebase_size();
    task.ensure_room(size.saturating_add(size / 4))?;
    let (size, words) = (size as usize, size.div_ceil(64) as usize);
    let counts = Default::default();
    let sweeps = Sweeps { start, task, codes: filled(size)?, found: filled(words)?, done: filled(words)?, counts };
    sweeps.find(start)?;
    while sweeps.expand()? {}
    for (word, codes) in sweeps.done.iter().zip(sweeps.codes.chunks(64)) {
        word.store(codes.iter().rfold(0, |word, code| word << 1 | u64::from(code.load(Relaxed) > OPEN)), Relaxed);
    }
    for plies in 1..=LONGEST {
        if !sweeps.decide(plies)? {
            let codes: Vec<u8> = sweeps.codes.into_iter().map(AtomicU8::into_inner).collect();
            let mut counts = vec![0; usize::from(code(plies, false))];
            codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
            let decided = (0..plies.into()).flat_map(|plies| [-1, 1].map(|lead| Label { lead, plies }));
            let legend = [Label::DRAW].into_iter().chain(decided).collect();
            return Ok(Some(Contents::new(Body::indexed(codes), legend, &counts[1..])));
        }
    }
    Ok(None)
}

impl<G: Game> Sweeps<'_, G> {
    /// Expands the positions found so far, and says whether there were any.
    fn expand(&self) -> Result<bool, TablebaseError> {
        self.sweep(
            0,
            #[inline(always)]
            |position| {
                let mut is_over = true;
                for mv in position.moves() {
                    self.find(&position.play(mv))?;
                    is_over = false;
                }
                let outcome = if is_over { position.outcome() } else { None };
                let winner = outcome.and_then(|outcome| outcome.winner());
                Ok(Some(winner.map_or(OPEN, |winner| code(0, winner == position.turn()))))
            },
        )
    }

    #[inline(always)]
    fn find(&self, position: &G) -> Result<(), TablebaseError> {
        let index = position.tablebase_index();
        if index >= self.codes.len() as u64 {
            return Err(TablebaseError::Indistinct("a `tablebase_index` is not below `tablebase_size`"));
        }
        let (word, bit) = (&self.found[index as usize / 64], 1 << (index % 64));
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
        Ok(())
    }

    /// Decides the positions that end in `plies`, and says whether there were any.
    fn decide(&self, plies: u8) -> Result<bool, TablebaseError> {
        self.sweep(
            1,
            #[inline(always)]
            |position| {
                // A drawn end has no moves, and is not lost.
                let mut is_lost = None;
                for mv in position.moves() {
                    let child = position.play(mv);
                    let known = self.codes[child.tablebase_index() as usize].load(Relaxed);
                    // What this very sweep decides is a ply too far.
                    let is_near = (code(0, false)..code(plies, false)).contains(&known);
                    if is_near & ((known % 2 == 1) == (child.turn() == position.turn())) {
                        return Ok(Some(code(plies, true)));
                    }
                    is_lost = Some(is_lost.unwrap_or(true) & is_near);
                }
                Ok((is_lost == Some(true)).then_some(code(plies, false)))
            },
        )
    }

    /// Shows `judge` each position that is found and not done. One that it gives a code is done, and adds to a `count`.
    #[inline(always)]
    fn sweep(
        &self,
        count: usize,
        judge: impl Fn(&G) -> Result<Option<u8>, TablebaseError> + Sync,
    ) -> Result<bool, TablebaseError> {
        let before = self.counts[count].load(Relaxed);
        self.task.share(Stack::of::<G>(), &mut (0..self.found.len()).step_by(STRETCH), &|first| {
            let mut judged = 0;
            with_cpu!(|cpu| compiled_for!(cpu, || {
                for word in first..self.found.len().min(first + STRETCH) {
                    let mut done = self.done[word].load(Relaxed);
                    let mut waiting = self.found[word].load(Relaxed) & !done;
                    while waiting != 0 {
                        let index = 64 * word + waiting.trailing_zeros() as usize;
                        if let Some(code) = judge(&self.start.tablebase_position(index as u64))? {
                            self.codes[index].store(code, Relaxed);
                            (done, judged) = (done | 1 << (index % 64), judged + 1);
                        }
                        waiting &= waiting - 1;
                    }
                    self.done[word].store(done, Relaxed);
                }
                Ok::<(), TablebaseError>(())
            }))?;
            self.counts[count].fetch_add(judged, Relaxed);
            self.task.report(self.counts[0].load(Relaxed), self.counts[1].load(Relaxed))
        })?;
        Ok(self.counts[count].load(Relaxed) > before)
    }
}
