//! What the screen does on the analysis board, and the searches that run beside it.

use anyhow::{Result, ensure};
use nply_session::archive::Exploration;
use nply_session::door::AnyHistory;
use nply_session::play::narration;
use nply_session::review::{Assessment, Judgement};
use nply_session::study::Order;

use super::display::{Deed, Mode, Screen};
use super::job::Job;
use crate::output;
use crate::state::State;

/// Enough to find a game among the latest. `--player` and `--event` narrow the list.
const LISTED_GAMES: usize = 2000;

#[derive(Default)]
pub(super) struct Analysis {
    /// Reports how many moves are judged, and ends with the game that it was of.
    pub(super) review: Option<Job<usize, (AnyHistory, Assessment)>>,
    /// To be done when the review is, unless the position changes first.
    waiting: Option<Order>,
    /// The search that judges an answer in practice.
    pub(super) grading: Option<Job<(), (AnyHistory, Option<Judgement>)>>,
    pub(super) keeps_hint: bool,
    /// Whether the graph has the archive's place.
    pub(super) prefers_graph: bool,
    pub(super) exploration: Option<Exploration>,
}

impl Analysis {
    pub(super) fn is_running(&self) -> bool {
        self.review.is_some() || self.grading.is_some()
    }

    pub(super) fn leave_position(&mut self, state: &State) {
        (self.waiting, self.grading, self.exploration) = (None, None, state.explore());
    }
}

impl Screen<'_> {
    /// Opens the analysis board, and has the moves reviewed that have not been.
    pub(super) fn open_study(&mut self, at_turning_point: bool) -> Result<()> {
        self.state.in_study(|_| Ok(()))?;
        (self.news, self.pointer, self.is_aiming) = Default::default();
        self.position_changed();
        self.start_review()?;
        if at_turning_point { self.order_when_reviewed(Order::TurningPoint) } else { Ok(()) }
    }

    pub(super) fn close_study(&mut self) {
        self.state.close_study();
        (self.analysis, self.news) = Default::default();
        self.position_changed();
    }

    fn start_review(&mut self) -> Result<()> {
        let Some(study) = self.state.study().filter(|study| !study.assessment().is_complete()) else { return Ok(()) };
        if self.analysis.review.is_none() {
            let (adviser, game, known) =
                (self.state.seating().adviser(), study.game().clone(), study.assessment().clone());
            (self.hint, self.glance) = (None, None);
            self.analysis.review = Some(Job::start(move |stop, report| {
                let assessment = adviser.review(&game, known, stop, &mut |done, _| report(done))?;
                Ok((game, assessment))
            })?);
        }
        Ok(())
    }

    pub(super) fn collect_analysis(&mut self) -> Result<()> {
        if let Some((game, assessment)) = self.analysis.review.as_mut().map(Job::poll).transpose()?.flatten() {
            self.analysis.review = None;
            self.state.in_study(|study| {
                study.annotate(&game, &assessment);
                Ok(())
            })?;
            self.warn_if_unsaved();
            if let Some(order) = self.analysis.waiting.take().filter(|_| matches!(self.mode, Mode::Playing)) {
                let obeyed = self.order_when_reviewed(order);
                self.alert = obeyed.err().map(|error| narration::sentence(&error)).or(self.alert.take());
            }
        }
        if let Some((attempt, found)) = self.analysis.grading.as_mut().map(Job::poll).transpose()?.flatten() {
            let news = self.state.in_study(|study| Ok(found.map(|found| study.grade(attempt, &found))))?;
            self.news = news.into_iter().collect();
            self.position_changed();
        }
        Ok(())
    }

    pub(super) fn order(&mut self, order: Order) -> Result<()> {
        if self.state.study().is_none() {
            self.open_study(false)?;
        }
        match (&order, self.state.study()) {
            (Order::Delete, Some(study)) => {
                self.mode =
                    Mode::Confirming(Deed::DeleteVariation, format!("Delete the variation {}?", study.doomed()?));
                Ok(())
            }
            _ if order.needs_review() && self.analysis.review.is_some() => self.order_when_reviewed(order),
            _ => self.order_now(order),
        }
    }

    fn order_when_reviewed(&mut self, order: Order) -> Result<()> {
        let has_turning_point = self.state.study().is_some_and(|study| study.assessment().turning_point().is_some());
        match order {
            _ if self.analysis.review.is_some() => self.analysis.waiting = Some(order),
            Order::TurningPoint if !has_turning_point => {}
            _ => self.order_now(order)?,
        }
        Ok(())
    }

    pub(super) fn order_now(&mut self, order: Order) -> Result<()> {
        let promotes = order == Order::Promote;
        let news = self.state.in_study(|study| study.obey(order))?;
        self.news = Some(news).filter(|news| !news.is_empty()).into_iter().collect();
        self.position_changed();
        if promotes {
            self.analysis.review = None;
            self.start_review()?;
        }
        Ok(())
    }

    /// Plays a move or, in practice, has it judged.
    pub(super) fn try_move(&mut self, text: &str) -> Result<()> {
        self.news.clear();
        if let Some(study) = self.state.study().filter(|study| study.practice().is_some()) {
            let (adviser, attempt) = (self.state.seating().adviser(), study.attempt(text)?);
            self.analysis.grading =
                Some(Job::start(move |stop, _| Ok((attempt.clone(), adviser.judge(&attempt, stop)?)))?);
            return Ok(());
        }
        self.state.in_study(|study| study.play(text))?;
        self.position_changed();
        self.is_animated = true;
        Ok(())
    }

    /// Shows what the archive has for the position, and with `lists` its games.
    pub(super) fn explore(&mut self, lists: bool) -> Result<()> {
        let exploration = self.state.look_up()?;
        self.open_study(false)?;
        self.analysis.prefers_graph = false;
        ensure!(exploration.games > 0, "no game of the archive has this position");
        if lists {
            let mut listing = self.state.listing(&exploration);
            listing.truncate(LISTED_GAMES);
            let table = output::archive::games(self.state.shown(), &listing, &[], &|_, _| Vec::new());
            self.mode = Mode::Listing(table.lines().map(str::to_owned).collect(), 0);
        }
        Ok(())
    }
}
