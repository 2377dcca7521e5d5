//! A state's row: its rolls, and after each the moves to choose from. Its mean is the average of the best ones.
//!
//! A decision is a row with one roll, and a roll that leaves no choice has one move.

/// The most states. Higher numbers stand for the ends of the game.
pub(super) const MOST_STATES: u32 = DRAWN - 1024;
const DRAWN: u32 = (1 << 30) - 1024;

/// One move after one roll.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// The state that it leads to, and the two bits below.
    pub(super) bits: u32,
    /// The roll's weight, in the last of its moves. In the others it is 0.
    pub(super) weight: u32,
}

impl Edge {
    /// The side to move in the state that it leads to is not the one that chooses.
    const FLIPS: u32 = 1;
    /// The side that chooses is not the one that rolled.
    const ROLL_FLIPS: u32 = 2;

    #[inline(always)]
    pub(super) fn new(state: u32, flips: bool, roll_flips: bool) -> Edge {
        Edge { bits: state << 2 | u32::from(roll_flips) << 1 | u32::from(flips), weight: 0 }
    }

    /// What stands for the end of a game with this `mean`, which is a whole number.
    #[inline(always)]
    pub(super) fn end(mean: f64) -> u32 {
        DRAWN.wrapping_add_signed(mean as i32)
    }

    #[inline(always)]
    pub(super) fn state(self) -> usize {
        (self.bits >> 2) as usize
    }

    /// The mean of the end that it leads to, if it does.
    #[inline(always)]
    pub(super) fn final_mean(self) -> Option<f64> {
        (self.bits >> 2 >= MOST_STATES).then(|| f64::from(self.bits >> 2) - f64::from(DRAWN))
    }

    #[inline(always)]
    pub(super) fn flips(self) -> bool {
        self.bits & Edge::FLIPS != 0
    }

    #[inline(always)]
    pub(super) fn roll_flips(self) -> bool {
        self.bits & Edge::ROLL_FLIPS != 0
    }

    /// The `mean` of its state, for the side that chooses.
    #[inline(always)]
    pub(super) fn for_chooser(self, mean: f64) -> f64 {
        negated_if(self.flips(), mean)
    }
}

/// It has no branch, which the CPU could not predict.
#[inline(always)]
fn negated_if(is_negated: bool, number: f64) -> f64 {
    f64::from_bits(number.to_bits() ^ u64::from(is_negated) << 63)
}

/// The average over the rolls of `row` of the greatest `worth` among their moves, for the side that rolls.
/// If the worth is not `SIGNED`, it is the same for both sides.
#[inline(always)]
pub(super) fn average_of_best<const SIGNED: bool>(row: &[Edge], worth: &[f64]) -> f64 {
    let (mut sum, mut total, mut best) = (0.0, 0, f64::MIN);
    for &edge in row {
        let seen = negated_if(SIGNED && edge.flips(), worth[edge.state()]);
        best = if seen > best { seen } else { best };
        sum += negated_if(SIGNED && edge.roll_flips(), f64::from(edge.weight)) * best;
        total += i64::from(edge.weight);
        // The last move of a roll starts the next one afresh.
        let ceiling = negated_if(edge.weight > 0, f64::MAX);
        best = if best < ceiling { best } else { ceiling };
    }
    sum / total as f64
}

/// The rows of some states, one after another.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) edges: Vec<Edge>,
    /// Where each row ends.
    pub(super) ends: Vec<usize>,
}

impl Rows {
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[Edge]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.edges[std::mem::replace(&mut start, end)..end])
    }
}
