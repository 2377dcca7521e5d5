//! The long work that a command may need.

use anyhow::Result;
use nply::{Clock, Stop};

use crate::erased::{AnyAnalysis, AnyHistory, Report};
use crate::play::{Adviser, Computer, Decision};
use crate::review::{Assessment, Judgement};

/// It shares nothing with its session, so it can run on another thread.
pub enum Search {
    /// For the computer's move.
    Move(Computer, AnyHistory, Option<Clock>),
    /// Of a game, with what is known already.
    Review(Adviser, AnyHistory, Assessment),
    /// Of an answer in practice: the last move.
    Answer(Adviser, AnyHistory),
}

pub enum Progress {
    Line(AnyAnalysis),
    /// So many moves of so many.
    Judged(usize, usize),
}

pub enum Finding {
    Move(Decision),
    Review(AnyHistory, Assessment),
    /// `None` if it was stopped.
    Answer(AnyHistory, Option<Judgement>),
}

impl Search {
    /// After `stop` it gives what it has.
    pub fn run(self, stop: &Stop, report: &mut (dyn FnMut(Progress) + Send)) -> Result<Finding> {
        Ok(match self {
            Search::Move(computer, history, clock) => {
                let listener = &mut |so_far: &dyn Report| report(Progress::Line(so_far.best_line()));
                Finding::Move(computer.choose(&history, stop, clock, Some(listener))?)
            }
            Search::Review(adviser, game, known) => {
                let assessment =
                    adviser.review(&game, known, stop, &mut |done, all| report(Progress::Judged(done, all)))?;
                Finding::Review(game, assessment)
            }
            Search::Answer(adviser, attempt) => {
                let found = adviser.judge(&attempt, stop)?;
                Finding::Answer(attempt, found)
            }
        })
    }
}
