//! What the trainer asks of a model while it is learned, whatever the game.

use std::ops::Range;

use nply::Game;
use nply::maths::expected_result;
use nply::training::patterns::Spots;
use nply::training::{Lister, Listing};

/// What a win is worth in a label, in a game that counts no margin.
pub(crate) const WIN_POINTS: f32 = 10.0;

/// A model's weights while they are learned.
pub(crate) trait Trainable: Send {
    /// Moves the weights towards each example in turn. The share of the run that is `left` sets the size of the steps.
    fn learn(&mut self, examples: &Batch, left: f32);

    /// The sum of the squares of its errors, in points.
    fn squared_error(&mut self, examples: &Batch) -> f64;

    /// Whether it has a policy, and a move has the same spots wherever one side plays it.
    fn has_fixed_spots(&self) -> bool {
        false
    }

    /// The weights, as the body of a file.
    fn body(&self) -> Vec<u8>;
}

/// What a network's output stands for.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// The log-odds of winning. The loss is the cross-entropy.
    Result,
    /// The margin, in units of so many points. The loss is the squared error.
    Margin(f32),
}

impl Target {
    /// The points of a file's value that an output of 1 is.
    pub(crate) fn unit(self) -> f32 {
        if let Target::Margin(unit) = self { unit } else { 1.0 }
    }

    /// What `output` is worth as a label.
    #[inline(always)]
    pub(crate) fn points(self, output: f32) -> f32 {
        if let Target::Margin(unit) = self { unit * output } else { WIN_POINTS * expected_result(output) }
    }

    /// How much higher `output` should be for `label`.
    #[inline(always)]
    pub(crate) fn gradient(self, label: f32, output: f32) -> f32 {
        (label - self.points(output)) / if let Target::Margin(unit) = self { unit } else { WIN_POINTS }
    }
}

/// What a search found a policy should be: the shares of some moves, by their places. The others split what is left.
#[derive(Clone, Copy, Default)]
pub(crate) struct Policy {
    places: [u16; Policy::MOST_MOVES],
    shares: [f32; Policy::MOST_MOVES],
    count: u8,
}

impl Policy {
    const MOST_MOVES: usize = 12;

    /// Keeps the largest of these `shares` of the moves of `position`.
    pub(crate) fn new<G: Game>(position: &G, shares: Vec<(G::Move, f32)>) -> Policy {
        let place = |mv| u16::try_from(position.moves().position(|legal| legal == mv)?).ok();
        Policy::of_places(shares.into_iter().filter_map(|(mv, share)| Some((place(mv)?, share))).collect())
    }

    fn of_places(mut shares: Vec<(u16, f32)>) -> Policy {
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut policy = Policy { count: shares.len().min(Policy::MOST_MOVES) as u8, ..Policy::default() };
        for (index, (place, share)) in shares.into_iter().take(Policy::MOST_MOVES).enumerate() {
            (policy.places[index], policy.shares[index]) = (place, share);
        }
        policy
    }

    /// Replaces each of a network's `shares` with how much higher its logit should be.
    #[inline(always)]
    pub(crate) fn errors(&self, shares: &mut [f32]) {
        let known = || self.places[..self.count.into()].iter().map(|&place| usize::from(place)).zip(self.shares);
        let mut errors = [0.0; Policy::MOST_MOVES];
        for (error, (place, share)) in errors.iter_mut().zip(known()) {
            *error = share - std::mem::take(&mut shares[place]);
        }
        // The others keep their proportions, so they make up for those errors by their shares.
        let factor = -errors.iter().sum::<f32>() / shares.iter().sum::<f32>().max(1e-20);
        shares.iter_mut().for_each(|share| *share *= factor);
        known().zip(errors).for_each(|((place, _), error)| shares[place] = error);
    }
}

/// A position as a model sees it, and what it is worth.
#[derive(Clone, Copy)]
pub(crate) struct Example<'a> {
    pub(crate) slots: &'a [u32],
    pub(crate) moves: &'a [Spots],
    pub(crate) phase: usize,
    pub(crate) label: f32,
    pub(crate) policy: Option<&'a Policy>,
}

/// Some examples, in a row.
#[derive(Default)]
pub(crate) struct Batch {
    listing: Listing,
    entries: Vec<Entry>,
}

struct Entry {
    slots: Range<usize>,
    moves: Range<usize>,
    phase: usize,
    label: f32,
    policy: Option<Box<Policy>>,
}

impl Batch {
    pub(crate) fn add<G: Game>(
        &mut self,
        list: &mut Lister<'_, G>,
        position: &G,
        label: f32,
        policy: Option<Box<Policy>>,
    ) {
        let (slots, moves) = (self.listing.slots.len(), self.listing.moves.len());
        let phase = list(position, &mut self.listing);
        let label = if G::HAS_MARGIN { label } else { label.clamp(-WIN_POINTS, WIN_POINTS) };
        let (slots, moves) = (slots..self.listing.slots.len(), moves..self.listing.moves.len());
        self.entries.push(Entry { slots, moves, phase, label, policy });
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn clear(&mut self) {
        self.listing.slots.clear();
        self.listing.moves.clear();
        self.entries.clear();
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Example<'_>> {
        self.entries.iter().map(|entry| Example {
            slots: &self.listing.slots[entry.slots.clone()],
            moves: &self.listing.moves[entry.moves.clone()],
            phase: entry.phase,
            label: entry.label,
            policy: entry.policy.as_deref(),
        })
    }
}
