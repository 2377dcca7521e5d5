//! Games that are very deep, and surveys that are stopped.

use std::sync::{Arc, Mutex};

use super::{Maze, plain_count};
use crate::tree::{self, Estimate, Survey, SurveyError};
use crate::{Error, Game, MAX_PLIES, Outcome, Side, Stop};

/// A game of a fixed length, in which every one of `width` moves does the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Countdown {
    left: u32,
    width: u32,
}

impl Game for Countdown {
    type Move = u32;

    fn turn(&self) -> Side {
        Side::BOTH[self.left as usize % 2]
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        0..if self.left == 0 { 0 } else { self.width }
    }

    fn play(&self, _: u32) -> Countdown {
        Countdown { left: self.left - 1, ..*self }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::win(Side::First))
    }
}

#[test]
fn the_longest_game_allowed_is_counted_built_and_backed_up() {
    let root = Countdown { left: MAX_PLIES, width: 1 };
    // With no memory there is no frontier, and the walk itself goes all the way down.
    for memory in [0, 1 << 20] {
        assert_eq!(Survey::new(u32::MAX).memory(memory).count(&root).unwrap().len(), MAX_PLIES as usize);
    }
    let mut tree = tree::build(&root, u32::MAX).unwrap();
    tree.back_up(Countdown::evaluator()).unwrap();
    assert_eq!(tree.root().score().and_then(|score| score.plies()), Some(MAX_PLIES));
}

#[test]
fn a_longer_game_is_an_error() {
    let (root, survey) = (Countdown { left: u32::MAX, width: 1 }, Survey::new(u32::MAX));
    let errors = [survey.count(&root).err(), survey.build(&root).err(), survey.distinct(&root).err()];
    for error in errors {
        assert!(matches!(error, Some(SurveyError::Search(Error::TooDeep))), "{error:?}");
    }
}

#[test]
fn a_count_never_wraps() {
    let (root, survey) = (Countdown { left: 500, width: 2 }, Survey::new(500).cache(true));
    assert!(matches!(survey.count(&root), Err(SurveyError::Overflow { fits: 63 })));
    assert_eq!(survey.clone().depth(63).count(&root).unwrap()[62].total, u64::MAX - 1);
    assert!(matches!(survey.depth(64).count(&root), Err(SurveyError::Overflow { fits: 63 })));
}

#[test]
fn an_estimate_ends_before_it_overflows() {
    let rows = Survey::new(500).rough_estimate(&Countdown { left: 500, width: 1000 }).unwrap();
    assert_eq!(rows.len(), 84);
    assert!(rows[83].total.low > Estimate::CEILING / 2.0 && rows[83].total.high.is_finite());
}

/// A survey of an endless game that stops itself part of the way into the work on `ply`.
fn stopping_at(ply: u32) -> Survey {
    let stop = Stop::new();
    Survey::new(1000).stop(stop.clone()).on_progress(move |progress| {
        if progress.ply >= ply && progress.fraction > 0.0 {
            stop.stop();
        }
    })
}

#[test]
fn a_stopped_survey_gives_only_whole_plies() {
    let root = Maze::new(3);
    for (ply, cache) in [(3, false), (10, false), (6, true)] {
        let plies = stopping_at(ply).cache(cache).count(&root).unwrap();
        assert!((ply - 2..ply).contains(&(plies.len() as u32)), "{} plies before ply {ply}", plies.len());
        assert_eq!(plies, plain_count(&root, plies.len() as u32, false));
    }
    assert_eq!(stopping_at(5).distinct(&root).unwrap(), super::plain_distinct(&root, 4, false));
    assert_eq!(stopping_at(5).pruning(&root, &Maze::evaluator()).unwrap().len(), 4);
    assert!(matches!(stopping_at(3).build(&root), Err(SurveyError::Stopped { plies }) if plies.len() == 2));
}

#[test]
fn progress_reaches_the_end_of_the_last_ply() {
    let last = Arc::new(Mutex::new(None));
    let seen = last.clone();
    let survey = Survey::new(9).on_progress(move |progress| *seen.lock().unwrap() = Some(progress));
    survey.count(&Maze::new(3)).unwrap();
    let last = last.lock().unwrap().unwrap();
    assert_eq!((last.ply, last.fraction, last.seconds_left_in_all), (9, 1.0, Some(0.0)));
}

#[test]
fn a_survey_starts_no_thread_unless_asked() {
    let caller = std::thread::current().id();
    let survey = Survey::new(9).on_progress(move |_| assert_eq!(std::thread::current().id(), caller));
    assert_eq!(survey.count(&Countdown { left: 9, width: 4 }).unwrap()[8].nodes, 4u64.pow(9));
}
