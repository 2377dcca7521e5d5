//! Search parameters: the numbers that decide where the engine spends effort, and never what it proves.

mod parameter;
mod timed;

pub use parameter::Parameter;
pub(crate) use timed::Timed;

/// The numbers that decide where the engine spends effort. No proof and no textbook value depends on them.
///
/// A game may state its own as [`Game::TUNING`](crate::Game::TUNING): start from a preset, and change what
/// you have measured, or paste what `nply tune` prints.
///
/// ```
/// use nply::{Tuning, Value};
///
/// const TUNING: Tuning = Tuning::SUDDEN_DEATH.aspiration_window(Value::points(2)).etc_plies(10);
/// ```
#[doc(alias = "search parameters")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tuning {
    pub(crate) timed: Timed,
    pub(crate) ordering: Ordering,
    pub(crate) pruning: Pruning,
    pub(crate) schedule: Schedule,
    pub(crate) avx512: bool,
}

/// What move ordering pays for. Windows are in hundredths of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ordering {
    /// The plies that a search looks after each move to rank it, by its own depth.
    pub(crate) search_look_ahead: Ramp,
    /// The rank that one point of such a search is worth.
    pub(crate) search_weight: i32,
    /// From this many plies before the end, the solver consults a trained evaluation.
    pub(crate) evaluation_plies: u32,
    /// The plies that it then searches after each move, by the plies left.
    pub(crate) solver_look_ahead: Ramp,
    /// The rank that one point is worth to the solver: at first, more for each further ply left, and at most.
    pub(crate) solver_weight: [i32; 3],
    /// How far below and above alpha moves are still told apart.
    pub(crate) window: [i32; 2],
    /// With less of a lead over alpha than this, each point counts twice.
    pub(crate) safe_lead: i32,
    pub(crate) etc_plies: u32,
    pub(crate) near_plies: u32,
    pub(crate) is_by_hooks: bool,
}

/// When ProbCut guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pruning {
    /// Below these, a search to a depth and one to the end are too small for ProbCut to pay.
    pub(crate) probcut_depth: u32,
    pub(crate) probcut_plies: u32,
    /// The last plies of a game, which are too cheap to count towards ProbCut's depth.
    pub(crate) cheap_plies: u32,
    pub(crate) probcut_passes: [u32; 3],
    /// How closely such a pass pins the value down, in hundredths of a point.
    pub(crate) probcut_step: i32,
}

/// When to estimate, to prove, and to call in other threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    pub(crate) handover_plies: u32,
    /// The nodes for an estimate before a proof starts.
    pub(crate) first_estimate: u64,
    /// The same, with fewer than `small_plies` left.
    pub(crate) small_estimate: u64,
    pub(crate) small_plies: u32,
    /// The nodes for improving the estimate when a proof first pauses.
    pub(crate) later_estimate: u64,
    /// How many times more the proof gets.
    pub(crate) proof_share: u64,
    /// The same where a margin is evaluated: each pass from a wrong guess costs about as much as the proof.
    pub(crate) margin_proof_share: u64,
    /// With a learned order: where a position takes this many nodes, its mirror images are looked up too,
    pub(crate) symmetry_nodes: u32,
    /// and where it takes this many for each move, forcing moves are looked for.
    pub(crate) forcing_nodes: u32,
    /// A pass runs on one thread for this many nodes. Most end sooner than a thread would start.
    pub(crate) solo_nodes: u64,
    /// Threads divide a search of at least this depth,
    pub(crate) shared_depth: u32,
    /// a solve with this many plies left above the game's shallow ones,
    pub(crate) shared_plies: u32,
    /// and, where the end is unknown, this many plies from the root.
    pub(crate) shared_from_root: u32,
}

/// A count that is 0 up to `start`, and then rises by one for `every` more, to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ramp {
    start: u32,
    every: u32,
    most: u32,
}

impl Ramp {
    #[inline(always)]
    pub(crate) fn at(self, plies: u32) -> u32 {
        (plies.saturating_sub(self.start) / self.every).min(self.most)
    }
}

impl Tuning {
    /// For a game that is played to its last move, as one for points usually is.
    pub const PLAYED_OUT: Tuning = Tuning {
        timed: Timed::DEFAULT,
        ordering: Ordering {
            search_look_ahead: Ramp { start: 9, every: 3, most: 4 },
            search_weight: 600,
            evaluation_plies: 12,
            solver_look_ahead: Ramp { start: 18, every: 4, most: 8 },
            solver_weight: [30, 3, 90],
            window: [1200, 2000],
            safe_lead: 400,
            etc_plies: 3,
            near_plies: 0,
            is_by_hooks: false,
        },
        pruning: Pruning {
            probcut_depth: 2,
            probcut_plies: 10,
            cheap_plies: 6,
            probcut_passes: [18, 23, 28],
            probcut_step: 200,
        },
        schedule: Schedule {
            handover_plies: 9,
            first_estimate: 2000,
            small_estimate: 50,
            small_plies: 16,
            later_estimate: 5000,
            proof_share: 50,
            margin_proof_share: 12,
            symmetry_nodes: 300,
            forcing_nodes: 128,
            solo_nodes: 10_000,
            shared_depth: 5,
            shared_plies: 6,
            shared_from_root: 16,
        },
        avx512: false,
    };

    /// For a game in which most lines end long before they must, as when a row of stones wins.
    pub const SUDDEN_DEATH: Tuning = {
        let mut tuning = Tuning::PLAYED_OUT.etc_plies(18).handover_plies(0);
        tuning.schedule.first_estimate = tuning.schedule.small_estimate;
        tuning
    };

    /// Within this many plies of the [shallow ones](crate::Game::SHALLOW_PLIES), the solver does not look up
    /// every child in the table for an enhanced transposition cutoff (ETC). The presets have 3 and 18.
    /// It is always more than [`near_plies`](Tuning::near_plies).
    pub const fn etc_plies(mut self, plies: u32) -> Tuning {
        self.ordering.etc_plies = plies;
        self
    }

    /// Within this many plies of the [shallow ones](crate::Game::SHALLOW_PLIES), the solver sorts moves by
    /// [priority](crate::Game::priority) alone, and each thread keeps to a small table of its own. That pays
    /// while a position takes no more than a few hundred nodes. The presets have 0.
    pub const fn near_plies(mut self, plies: u32) -> Tuning {
        self.ordering.near_plies = plies;
        self
    }

    /// The solver orders moves by the game's [priorities](crate::Game::priority) and evaluation, as it always does in
    /// a game with a margin. Otherwise it learns an order on top of the priorities, and looks up mirror images and
    /// threats by itself. That is far quicker, unless the game's hooks and keys do it all.
    pub const fn order_by_hooks(mut self) -> Tuning {
        self.ordering.is_by_hooks = true;
        self
    }

    /// From this many plies before the end, the solver orders moves by a trained evaluation. The presets have 12.
    pub const fn evaluation_plies(mut self, plies: u32) -> Tuning {
        self.ordering.evaluation_plies = plies;
        self
    }

    /// With a trained evaluation, deepening gives way to solving this many plies short of the end, or never if
    /// that is 0. The presets have 9 and 0.
    pub const fn handover_plies(mut self, plies: u32) -> Tuning {
        self.schedule.handover_plies = plies;
        self
    }

    /// The plies left from which the solver first guesses a margin in one, two and three passes with ProbCut.
    /// The presets have 18, 23 and 28.
    pub const fn probcut_passes(mut self, plies: [u32; 3]) -> Tuning {
        self.pruning.probcut_passes = plies;
        self
    }

    /// Compiles the search and the counting of trees once more, for CPUs with AVX-512.
    /// That lengthens the build, and helps only rules that work on vectors.
    pub const fn avx512(mut self) -> Tuning {
        self.avx512 = true;
        self
    }
}
