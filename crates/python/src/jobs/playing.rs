//! Seating players: for one move, and for a match.

use std::sync::Arc;

use anyhow::{Context, Result};
use nply::{Error, Stop};
use nply_session::erased::{AnyPlayer, Resources};
use nply_session::matches::{Series, Tally, Terms};
use nply_terminal::embedding::{Work, match_progress, roster};
use pyo3::prelude::*;

use super::json;
use super::records::{RecordParts, parts};
use crate::arguments::{Whole, within};
use crate::bridge::WrittenPlayer;
use crate::errors::{exception, refusal};
use crate::subject::Subject;

/// A player's name; and the text or the function that plays, and an evaluation for the first.
type Given<'py> = (String, Bound<'py, PyAny>, Option<Py<PyAny>>);

enum Plays {
    Text(String),
    Function(Arc<Py<PyAny>>),
}

struct Seat {
    name: String,
    plays: Plays,
    evaluation: Option<Arc<Py<PyAny>>>,
}

impl Seat {
    fn new((name, plays, evaluation): Given<'_>) -> PyResult<Seat> {
        let plays =
            if plays.is_callable() { Plays::Function(Arc::new(plays.unbind())) } else { Plays::Text(plays.extract()?) };
        Ok(Seat { name, plays, evaluation: evaluation.map(Arc::new) })
    }

    fn player(&self, subject: &Subject, resources: &Resources, seed: u64, stop: &Stop) -> Result<Box<dyn AnyPlayer>> {
        match &self.plays {
            Plays::Function(function) => {
                let (bridge, function, name) = (subject.bridge.clone(), Arc::clone(function), self.name.clone());
                Ok(Box::new(WrittenPlayer { bridge, function, name }))
            }
            Plays::Text(text) => {
                let mut roster = roster(&subject.game);
                roster.host.interrupt = stop.clone();
                let resources = subject.bridge.evaluating(resources.clone(), self.evaluation.as_ref());
                let player = roster.seat(&roster.parse(text)?, &resources, seed)?;
                player.context("to seat a human, give a function that asks for a move")
            }
        }
    }
}

#[pyfunction]
pub(crate) fn choose(py: Python<'_>, subject: &Subject, player: Given<'_>) -> PyResult<String> {
    let (seat, history) = (Seat::new(player)?, &subject.history);
    subject.run_evaluating(py, seat.evaluation.is_some(), |call| {
        if history.outcome().is_some() || history.is_roll_due() {
            return Err(refusal(if history.is_roll_due() { Error::RollIsDue } else { Error::GameOver }));
        }
        let resources = subject.resources(Work::Search)?;
        let mut player = seat.player(subject, &resources, resources.seed_or_random(), &call.stop).map_err(exception)?;
        Ok(player.choose(history, &call.stop, None, None).map_err(exception)?.text)
    })
}

/// The standings, and the games.
#[pyfunction]
pub(crate) fn play_match(
    py: Python<'_>,
    subject: &Subject,
    players: [Given<'_>; 2],
    games: Whole,
    opening_plies: Whole,
    clock: Option<&str>,
    sprt: Option<&str>,
) -> PyResult<(String, Vec<RecordParts>)> {
    let [player, opponent] = players.map(Seat::new);
    let (seats, start) = ([player?, opponent?], &subject.history);
    let is_given = subject.bridge.enter(|| Ok(start.plies() > 0 || !start.has_usual_start()))?;
    let terms = Terms {
        names: seats.each_ref().map(|seat| seat.name.as_str()),
        games: within("games", games, 1..=u32::MAX)?,
        opening_plies: within("opening_plies", opening_plies, 0..=nply::MAX_PLIES)?.or(is_given.then_some(0)),
        clock: clock.map(str::parse).transpose().map_err(|why| refusal(format!("`clock`: {why}")))?,
        sprt: sprt.map(str::parse).transpose().map_err(|why| refusal(format!("`sprt`: {why}")))?,
    };
    let mut records = Vec::new();
    let standings = subject.run_evaluating(py, seats.iter().any(|seat| seat.evaluation.is_some()), |call| {
        let seat =
            &mut |place: usize, resources: &Resources, seed| seats[place].player(subject, resources, seed, &call.stop);
        let resources = subject.resources(Work::Search)?;
        let mut series = Series::new(&*subject.game, start.clone(), terms, resources, seat).map_err(exception)?;
        let progress = |tally: &Tally| call.progress.report(|| match_progress(tally, terms.most_games(), terms.sprt));
        let keep = &mut |record| {
            records.push(record);
            Ok(())
        };
        series.play(&call.stop, &progress, Some(keep)).map_err(exception)?;
        json(&series.standings())
    })?;
    let records = records.iter().zip(1..).map(|(record, number)| parts(py, subject, &**record, number));
    Ok((standings, records.collect::<PyResult<_>>()?))
}
