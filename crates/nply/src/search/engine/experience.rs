//! What a thread learns about a game while it searches. The engine keeps it from one timed search to the next.

use super::ordering::killers::KillersAndHistory;
use super::table::evaluations::EvaluationCache;

pub(super) struct Experience {
    pub(super) killers_and_history: KillersAndHistory,
    pub(super) evaluations: EvaluationCache,
    pub(super) error: TypicalError,
    /// How often a noisy position that is not [forced](crate::Game::is_forced) has had no quiet move.
    pub(super) no_quiet_move: MissRate,
    /// How often a position at the horizon that is not forced has been won or lost.
    pub(super) decided: MissRate,
    /// How often the game has had a priority for some quiet move of a position.
    pub(super) quiet_priority: MissRate,
}

impl Experience {
    pub(super) fn new() -> Box<Experience> {
        let (evaluations, error, no_quiet_move, decided, quiet_priority) = Default::default();
        Box::new(Experience {
            killers_and_history: KillersAndHistory::new(),
            evaluations,
            error,
            no_quiet_move,
            decided,
            quiet_priority,
        })
    }

    /// Whether the game has shown any.
    #[inline(always)]
    pub(super) fn has_noisy_moves(&self) -> bool {
        self.no_quiet_move.tests > 0
    }

    /// All but the cache and the history: threads that order their moves differently share out a tree better.
    pub(super) fn for_helper(&self) -> Box<Experience> {
        let (killers_and_history, evaluations) = (KillersAndHistory::new(), EvaluationCache::default());
        Box::new(Experience { killers_and_history, evaluations, ..*self })
    }
}

/// How far the evaluation tends to be from a short search, where they differ. It is the unit of the futility margins,
/// which so suit an evaluation on any scale.
#[derive(Clone, Copy, Default)]
pub(super) struct TypicalError {
    mean_square: f32,
    samples: u16,
    hundredths: Option<i32>,
}

impl TypicalError {
    /// The root mean square, once there are enough samples.
    #[inline(always)]
    pub(super) fn hundredths(&self) -> Option<i32> {
        self.hundredths
    }

    pub(super) fn record(&mut self, error: i32) {
        if error != 0 {
            self.samples = (self.samples + 1).min(512);
            self.mean_square += (error as f32 * error as f32 - self.mean_square) / f32::from(self.samples);
            self.hundredths = (self.samples >= 8).then_some(self.mean_square.sqrt() as i32 + 1);
        }
    }
}

/// How often a guess about the rules has been wrong lately. The search takes only those that hold in the game at hand.
#[derive(Clone, Copy, Default)]
pub(super) struct MissRate {
    tests: u16,
    misses: u16,
    untested: u8,
}

impl MissRate {
    /// Whether tests have shown that the guess misses less than once in `times`.
    #[inline(always)]
    pub(super) fn is_below_one_in(self, times: u32) -> bool {
        times * (u32::from(self.misses) + 1) < u32::from(self.tests)
    }

    /// The same, but now and then not, so that tests go on.
    #[inline(always)]
    pub(super) fn skips_test(&mut self, times: u32) -> bool {
        self.is_below_one_in(times) && {
            self.untested = (self.untested + 1) % 32;
            self.untested != 0
        }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, is_miss: bool) {
        (self.tests, self.misses) = (self.tests + 1, self.misses + u16::from(is_miss));
        if self.tests == 2048 {
            (self.tests, self.misses) = (self.tests / 2, self.misses / 2);
        }
    }
}
