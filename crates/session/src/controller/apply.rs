//! What each command means, in the game, on the analysis board and in practice.

use anyhow::{Result, bail, ensure};

use super::command::{Command, Event};
use super::search::{Finding, Search};
use crate::play::{Decision, GameSession, Turn, narration};
use crate::review::annotations;
use crate::study::Study;

impl GameSession {
    /// Does what `command` asks, or says why not.
    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>> {
        let is_studying = self.study().is_some();
        let event = match command {
            Command::Move(_) if is_studying => return self.apply_in_study(command),
            Command::Undo if is_studying => return self.apply_in_study(Command::Back),
            Command::Redo if is_studying => return self.apply_in_study(Command::Forward),
            Command::Move(_) | Command::Pass | Command::Roll | Command::Think | Command::Resign => {
                self.take_turn(command)?
            }
            Command::Undo => Event::Jumped(self.undo()?),
            Command::Redo => Event::Jumped(self.redo()?),
            Command::Level(level) => self.set_level(level).map(|()| Event::LevelSet(level))?,
            Command::Review => {
                ensure!(self.history().plies() > 0, "there is no move to review");
                self.review()
            }
            Command::Close => {
                self.close_study();
                Event::StudyClosed
            }
            _ => return self.apply_in_study(command),
        };
        Ok(vec![event])
    }

    /// Goes on with what a [`Search`] has found.
    pub fn finish(&mut self, finding: Finding) -> Result<Vec<Event>> {
        if let Finding::Move(decision) = &finding {
            self.charge(decision);
        }
        Ok(match finding {
            Finding::Move(Decision { is_forfeit: true, .. }) => self.lose_on_time(),
            Finding::Move(Decision { mv: None, .. }) => self.resign().map(|()| vec![Event::Resigned])?,
            Finding::Move(Decision { mv: Some(mv), time, .. }) => {
                self.play(&mv)?;
                vec![Event::Played(narration::last_move(self, Some(time)))]
            }
            Finding::Review(game, assessment) => {
                self.annotate(&game, &assessment);
                let waiting = self.waiting.take().map(|command| self.step(command)).transpose()?;
                [Event::Reviewed(assessment)].into_iter().chain(waiting.into_iter().flatten()).collect()
            }
            Finding::Answer(attempt, found) => {
                let news = self.in_study(|study| Ok(found.map(|found| study.grade(attempt, &found))))?;
                news.map(Event::Graded).into_iter().collect()
            }
        })
    }

    /// Drops the command that waits for a review, since the person has turned to something else.
    pub fn stop_waiting(&mut self) {
        self.waiting = None;
    }

    /// Fails, with the reason, unless a person may move on the board that is on show.
    pub fn ensure_human_turn(&self) -> Result<()> {
        if self.study().is_some() || matches!(self.turn(), Turn::Human) { Ok(()) } else { self.out_of_turn() }
    }

    fn out_of_turn<T>(&self) -> Result<T> {
        match self.turn() {
            _ if self.study().is_some() => bail!("the game waits while the analysis board is open"),
            Turn::Human => bail!("it is a person's turn"),
            Turn::Computer(_) => bail!("it is the computer's turn"),
            Turn::Pass(_) => bail!("{} has no move, and passes", self.history().mover()),
            Turn::Roll => bail!("{} has yet to roll", self.history().mover()),
            Turn::Over => bail!("the game is over"),
        }
    }

    fn take_turn(&mut self, command: Command) -> Result<Event> {
        match (self.turn(), command) {
            _ if self.study().is_some() => self.out_of_turn()?,
            (Turn::Human, Command::Move(text)) => self.play_text(&text)?,
            (Turn::Human, Command::Resign) => return self.resign().map(|()| Event::Resigned),
            (Turn::Pass(pass), Command::Pass) => self.play(&pass)?,
            (Turn::Roll, Command::Roll) => self.roll()?,
            (Turn::Computer(computer), Command::Think) => {
                return Ok(Event::Needs(Search::Move(computer, self.history().clone(), self.movers_clock())));
            }
            _ => self.out_of_turn()?,
        }
        Ok(Event::Played(narration::last_move(self, None)))
    }

    fn review(&self) -> Event {
        let known = self.study().map_or_else(|| annotations::read(&*self.record()), |study| study.assessment().clone());
        Event::Needs(Search::Review(self.seating().adviser(), self.history().clone(), known))
    }

    /// A command that needs the review waits for it.
    fn apply_in_study(&mut self, command: Command) -> Result<Vec<Event>> {
        let was_open = self.study().is_some();
        let is_reviewed = self.in_study(|study| Ok(study.assessment().is_complete() || study.practice().is_some()))?;
        self.waiting = None;
        let events = if command.needs_review() && !is_reviewed {
            self.waiting = Some(command);
            Ok(vec![self.review()])
        } else {
            self.step(command)
        };
        if events.is_err() && !was_open {
            self.close_study();
        }
        Ok((!was_open).then_some(Event::StudyOpened).into_iter().chain(events?).collect())
    }

    fn step(&mut self, command: Command) -> Result<Vec<Event>> {
        let (adviser, game) = (self.seating().adviser(), self.history().clone());
        let event = self.in_study(|study| match command {
            Command::TryAgain(side) => study.begin_practice(side).map(|()| Event::PracticeBegun),
            Command::Move(text) if study.practice().is_some() => {
                Ok(Event::Needs(Search::Answer(adviser, study.attempt(&text)?)))
            }
            Command::Move(text) => study.play(&text).map(|()| Event::Tried),
            _ if study.practice().is_some() => practise(study, &command).map(Event::Stepped),
            _ => navigate(study, command).map(Event::Stepped),
        })?;
        Ok([event].into_iter().chain((!self.history().is_same(&game)).then_some(Event::GameReplaced)).collect())
    }
}

/// Returns what there is to say beyond the [caption](Study::caption), which is often nothing.
fn navigate(study: &mut Study, command: Command) -> Result<String> {
    match command {
        Command::Back => study.go_to(study.here().plies().saturating_sub(1)),
        Command::Forward => study.forward()?,
        Command::Start => study.go_to(0),
        Command::End => study.go_to(study.line().plies()),
        Command::Go(number) => study.go_to_number(number)?,
        Command::Visit(texts) => study.visit(&texts)?,
        Command::Other { backward } => study.other(backward)?,
        Command::Game => study.leave_variation(),
        Command::Better => study.better()?,
        Command::Mistake { backward } => study.mistake(backward)?,
        Command::Overview if study.assessment().turning_point().is_none() => {}
        Command::Overview | Command::TurningPoint => study.turning_point()?,
        Command::Promote => return study.promote(),
        Command::Delete => return study.delete(),
        Command::AddComment(text) => study.set_comment(format!("{} {text}", study.comment()).trim()),
        Command::SetComment(text) => study.set_comment(&text),
        // Opening the board was all.
        _ => {}
    }
    Ok(String::new())
}

fn practise(study: &mut Study, command: &Command) -> Result<String> {
    match command {
        Command::Study => Ok(String::new()),
        Command::Forward | Command::Mistake { backward: false } => Ok(study.next_task()),
        Command::Game => Ok(study.end_practice(false)),
        Command::Better => study.show_answer(),
        _ => bail!("this is practice: play a better move, see the answer, go to the next, or stop"),
    }
}
