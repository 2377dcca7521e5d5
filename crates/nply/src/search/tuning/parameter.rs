//! The timed parameters as a list, for a program that chooses them; and a tuning as the Rust that states it.

use std::fmt;

use super::Tuning;
use super::timed::Timed;

/// One number of a [`Tuning`] that matches can choose.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// That of its method.
    pub name: &'static str,
    /// The least value worth trying.
    pub least: u32,
    /// The greatest.
    pub most: u32,
    /// A change that is large enough to show in a match, or 0 if that is a factor of two.
    pub step: u32,
    field: fn(&mut Timed) -> &mut u32,
}

const fn parameter(name: &'static str, [least, most, step]: [u32; 3], field: fn(&mut Timed) -> &mut u32) -> Parameter {
    Parameter { name, least, most, step, field }
}

impl Parameter {
    /// Every parameter of a timed search.
    pub const ALL: &[Parameter] = &[
        parameter("aspiration_window", [4, 6400, 0], |it| &mut it.aspiration_window),
        parameter("priority_depth", [1, 6, 1], |it| &mut it.priority_depth),
        parameter("ranking_depth", [2, 64, 0], |it| &mut it.ranking_depth),
        parameter("counter_moves", [0, 300, 60], |it| &mut it.counter_moves),
        parameter("kept_history", [0, 100, 40], |it| &mut it.kept_history),
        parameter("early_moves", [1, 32, 0], |it| &mut it.early_moves),
        parameter("reduction", [0, 300, 50], |it| &mut it.reduction),
        parameter("reduction_growth", [0, 100, 15], |it| &mut it.reduction_growth),
        parameter("late_move_pruning", [0, 600, 70], |it| &mut it.late_move_pruning),
        parameter("reverse_futility", [0, 600, 70], |it| &mut it.reverse_futility),
        parameter("razoring", [0, 600, 40], |it| &mut it.razoring),
        parameter("truncation", [0, 600, 50], |it| &mut it.truncation),
        parameter("probcut", [0, 250, 40], |it| &mut it.probcut),
        parameter("forced_extension", [0, 64, 32], |it| &mut it.forced_extension),
        parameter("repetition_plies", [0, 64, 32], |it| &mut it.repetition_plies),
    ];

    /// Its value in `tuning`.
    pub fn of(self, mut tuning: Tuning) -> u32 {
        *(self.field)(&mut tuning.timed)
    }

    /// `tuning` with the nearest to `value` that is worth trying.
    pub fn set(self, mut tuning: Tuning, value: u32) -> Tuning {
        *(self.field)(&mut tuning.timed) = value.clamp(self.least, self.most);
        tuning
    }
}

/// The expression that makes it: a preset, and a call for each difference.
impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_played_out = self.schedule.first_estimate == Tuning::PLAYED_OUT.schedule.first_estimate;
        let (name, preset) =
            if is_played_out { ("PLAYED_OUT", Tuning::PLAYED_OUT) } else { ("SUDDEN_DEATH", Tuning::SUDDEN_DEATH) };
        let preset = preset.calls();
        write!(f, "Tuning::{name}")?;
        self.calls().iter().filter(|call| !preset.contains(call)).try_for_each(|call| write!(f, ".{call}"))
    }
}

impl Tuning {
    fn calls(self) -> Vec<String> {
        let Tuning { ordering, pruning, schedule, .. } = self;
        let mut calls = vec![
            format!("etc_plies({})", ordering.etc_plies),
            format!("near_plies({})", ordering.near_plies),
            format!("evaluation_plies({})", ordering.evaluation_plies).replace(&u32::MAX.to_string(), "u32::MAX"),
            format!("handover_plies({})", schedule.handover_plies),
            format!("probcut_passes({:?})", pruning.probcut_passes),
        ];
        calls.extend(ordering.is_by_hooks.then(|| "order_by_hooks()".to_owned()));
        calls.extend(self.avx512.then(|| "avx512()".to_owned()));
        calls.extend(Parameter::ALL.iter().map(|parameter| match (parameter.name, parameter.of(self)) {
            (name @ "aspiration_window", value) => format!("{name}(Value::hundredths({value}))"),
            (name, value) => format!("{name}({value})"),
        }));
        calls
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;

    macro_rules! assert_written_as_typed {
        ($tuning:expr) => {
            assert_eq!($tuning.to_string().replace(' ', ""), stringify!($tuning).replace([' ', '\n'], ""))
        };
    }

    #[test]
    fn a_tuning_is_written_as_the_rust_that_makes_it() {
        assert_written_as_typed!(Tuning::PLAYED_OUT);
        assert_written_as_typed!(
            Tuning::SUDDEN_DEATH
                .etc_plies(1)
                .near_plies(2)
                .evaluation_plies(u32::MAX)
                .handover_plies(4)
                .probcut_passes([5, 6, 7])
                .order_by_hooks()
                .avx512()
                .aspiration_window(Value::hundredths(8))
                .priority_depth(9)
                .ranking_depth(10)
                .counter_moves(11)
                .kept_history(12)
                .early_moves(13)
                .reduction(14)
                .reduction_growth(15)
                .late_move_pruning(17)
                .reverse_futility(18)
                .razoring(19)
                .truncation(21)
                .probcut(22)
                .forced_extension(23)
                .repetition_plies(24)
        );
    }
}
