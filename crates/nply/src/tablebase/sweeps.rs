//! Retrograde analysis with a dense index: a byte for each position, and no moves kept.
//!
//! Sweep N plays the moves of every open position again, and decides those that end in N plies.
//! A no-progress rule takes more rounds of sweeps, in the way that `progress` explains.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use super::body::{Body, Bytes, Code, Layout};
use super::error::TablebaseError;
use super::label::Label;
use super::legend::Legend;
use super::table::Contents;
use super::task::{Task, filled, reserve};
use crate::Game;
use crate::platform::Stack;
use crate::platform::cpu::{compiled_for, with_cpu};

/// The codes: 0 is a position that cannot be reached, then a draw, and then a loss and a win for each distance.
const OPEN: u8 = 1;
const LONGEST: u8 = 126;

const fn code(plies: u8, is_won: bool) -> u8 {
    2 + 2 * plies + is_won as u8
}

/// The plies of a code that is won or lost.
fn distance(code: u8) -> Option<u32> {
    code.checked_sub(2).map(|code| u32::from(code / 2))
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
    task.ensure_room(size.saturating_mul(if G::NO_PROGRESS_PLIES.is_some() { 4 } else { 1 }).saturating_add(size / 4))?;
    let (size, words) = (size as usize, size.div_ceil(64) as usize);
    let counts = Default::default();
    let mut sweeps = Sweeps { start, task, codes: filled(size)?, found: filled(words)?, done: filled(words)?, counts };
    sweeps.find(start)?;
    while sweeps.expand()? {}
    let Some(bare) = sweeps.work_back(u32::MAX, None)? else { return Ok(None) };
    let longest = bare.iter().max().map_or(0, |&code| distance(code).unwrap_or(0));
    let decided = (0..=longest).flat_map(|plies| [-1, 1].map(|lead| Label { lead, plies }));
    let mut legend = Legend { labels: [Label::DRAW].into_iter().chain(decided).collect(), steps: None };
    let Some(limit) = G::NO_PROGRESS_PLIES else {
        let summary = legend.summary(bare.iter().map(|&code| code.into()));
        return Ok(Some(Contents::new(Body { layout: Layout::Indexed, bytes: Bytes::Whole(bare) }, legend, summary)));
    };
    let Some(timely) = sweeps.under_the_rule(limit, &bare)? else { return Ok(None) };
    let pairs = || bare.iter().zip(&timely).map(|(&code, &timely)| (Code::from(code), distance(timely)));
    let (split, mut bytes) = (legend.split(1, pairs()), Vec::new());
    reserve(&mut bytes, 2 * size)?;
    bytes.extend(pairs().flat_map(|pair| (split[&pair] as u16).to_le_bytes()));
    let summary = legend.summary(bytes.as_chunks().0.iter().map(|&code| u16::from_le_bytes(code).into()));
    Ok(Some(Contents::new(Body { layout: Layout::Wide, bytes: Bytes::Whole(bytes) }, legend, summary)))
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

    /// The codes that count the plies to the next progress, given those of the `bare` game.
    fn under_the_rule(&mut self, limit: u32, bare: &[u8]) -> Result<Option<Vec<u8>>, TablebaseError> {
        let decided = |codes: &[u8]| codes.iter().filter(|&&code| code > OPEN).count();
        let mut last: Option<Vec<u8>> = None;
        loop {
            reserve(&mut self.codes, bare.len())?;
            self.codes
                .extend(bare.iter().map(|&code| AtomicU8::new(if distance(code) > Some(0) { OPEN } else { code })));
            let after_progress = last.as_deref().unwrap_or(bare);
            match self.work_back(limit, Some(after_progress))? {
                Some(codes) if decided(&codes) < decided(after_progress) => last = Some(codes),
                codes => return Ok(codes),
            }
        }
    }

    /// Decides all that takes no more than `limit` plies, and gives the codes away. `None` if one is too long.
    /// With codes for the positions `after_progress`, a move of progress is as good as an end.
    fn work_back(&mut self, limit: u32, after_progress: Option<&[u8]>) -> Result<Option<Vec<u8>>, TablebaseError> {
        for (word, codes) in self.done.iter().zip(self.codes.chunks(64)) {
            word.store(codes.iter().rfold(0, |word, code| word << 1 | u64::from(code.load(Relaxed) > OPEN)), Relaxed);
        }
        self.counts[1].store(0, Relaxed);
        for plies in 1..=LONGEST {
            if u32::from(plies) > limit || !self.decide(plies, after_progress)? {
                return Ok(Some(std::mem::take(&mut self.codes).into_iter().map(AtomicU8::into_inner).collect()));
            }
        }
        Ok(None)
    }

    /// Decides the positions that end in `plies`, and says whether there were any.
    fn decide(&self, plies: u8, after_progress: Option<&[u8]>) -> Result<bool, TablebaseError> {
        self.sweep(
            1,
            #[inline(always)]
            |position| {
                // A drawn end has no moves, and is not lost.
                let mut is_lost = None;
                for mv in position.moves() {
                    let child = position.play(mv);
                    let index = child.tablebase_index() as usize;
                    let known = match after_progress {
                        Some(codes) if G::NO_PROGRESS_PLIES.is_some() && position.is_progress(mv) => {
                            if codes[index] > OPEN { code(0, codes[index] % 2 == 1) } else { OPEN }
                        }
                        _ => self.codes[index].load(Relaxed),
                    };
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
