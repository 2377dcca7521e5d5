//! "Try again": one side's mistakes, each with a second chance.

use anyhow::{Context, Result, ensure};
use nply::Side;

use super::board::Study;
use super::practice::Practice;
use crate::erased::AnyHistory;
use crate::review::Judgement;
use crate::seats::HUMAN;

impl Study {
    pub(crate) fn begin_practice(&mut self, side: Option<Side>) -> Result<()> {
        let side = side.unwrap_or_else(|| match self.record().players().each_ref().map(|name| name == HUMAN) {
            [true, false] => Side::First,
            [false, true] => Side::Second,
            _ => self.here().turn_at(self.here().plies().saturating_sub(1)),
        });
        let mistakes = self.mistakes(&[side]);
        let first = *mistakes
            .first()
            .with_context(|| format!("the review has found no mistake by {}", self.game().side(side)))?;
        self.practice = Some(Practice { mistakes, current: 0, mended: 0, is_answered: false });
        self.show(self.game().until(first));
        Ok(())
    }

    /// Goes on with a `practice` that was put aside, if it is of this game.
    pub(crate) fn resume_practice(&mut self, practice: &Practice) -> Result<()> {
        let Practice { mistakes, current, mended, .. } = practice;
        let is_judged = |&ply: &usize| self.assessment().moves.get(ply).is_some_and(Option::is_some);
        ensure!(
            *current < mistakes.len() && *mended <= mistakes.len() && mistakes.iter().all(is_judged),
            "the practice is not of this game"
        );
        self.practice = Some(practice.clone());
        Ok(())
    }

    /// The mistake that is being tried again.
    pub(super) fn task(&self) -> Option<(&Practice, &Judgement)> {
        let practice = self.practice.as_ref()?;
        Some((practice, self.assessment().moves[practice.ply()].as_ref()?))
    }

    /// Goes on to the next mistake, or ends the practice. Returns the news of that.
    pub(crate) fn next_task(&mut self) -> String {
        let Some(practice) = self.practice.as_mut().filter(|it| it.current + 1 < it.mistakes.len()) else {
            return self.end_practice(true);
        };
        (practice.current, practice.is_answered) = (practice.current + 1, false);
        let ply = practice.ply();
        self.show(self.game().until(ply));
        String::new()
    }

    /// The mistake on show counts if it is answered or `is_skipped`.
    pub(crate) fn end_practice(&mut self, is_skipped: bool) -> String {
        let Some(practice) = self.practice.take() else { return String::new() };
        self.show(self.game().until(practice.ply() + 1));
        match practice.current + usize::from(practice.is_answered || is_skipped) {
            0 => String::new(),
            seen => format!("Practice is over: you found a good move for {} of {seen}.", practice.mended),
        }
    }

    pub(crate) fn show_answer(&mut self) -> Result<String> {
        let (practice, mistake) = self.task().context("there is no mistake to try again")?;
        let (mut answer, best) = (self.game().until(practice.ply()), mistake.best.clone());
        answer.play(&best)?;
        self.accept(answer, false);
        Ok(format!("The best move is {}.", best.text))
    }

    /// The game with `text` in place of the mistake. A search must judge that, for [`grade`](Study::grade).
    pub(crate) fn attempt(&self, text: &str) -> Result<AnyHistory> {
        let (practice, _) = self.task().context("there is no mistake to try again")?;
        ensure!(!practice.is_answered, "this one is answered; go on to the next");
        let attempt = self.after(text)?;
        ensure!(!self.game().continues(&attempt), "that is the move that was played; try another");
        Ok(attempt)
    }

    /// Says how good an [attempt](Study::attempt) is, given what a search `found`. A good one stays on the board.
    pub(crate) fn grade(&mut self, attempt: AnyHistory, found: &Judgement) -> String {
        let Some((practice, mistake)) = self.task().filter(|(it, _)| it.ply() + 1 == attempt.plies()) else {
            return String::new();
        };
        let (text, loss) = (attempt.move_text_at(practice.ply()), found.loss_text());
        let is_better = found.loss() < mistake.loss();
        let (is_good, news) = match () {
            () if text == mistake.best.text => (true, format!("Yes: {text} is the best move.")),
            () if !found.is_mistake() => (true, format!("Yes: {text} is as good as {}.", mistake.best.text)),
            () if is_better && found.mark().is_empty() => {
                (true, format!("Good: {text} is close to the best move, {}. Loss: {loss}.", found.best.text))
            }
            () if is_better => (false, format!("{text} is better, but not the best. Loss: {loss}. Try another.")),
            () => (false, format!("{text} is no better. Loss: {loss}. Try another.")),
        };
        if is_good {
            self.accept(attempt, true);
        }
        news
    }

    fn accept(&mut self, answer: AnyHistory, is_found: bool) {
        if let Some(practice) = &mut self.practice {
            practice.mended += usize::from(is_found && !practice.is_answered);
            practice.is_answered = true;
        }
        self.show(answer);
    }
}
