//! Moving about on the analysis board.

use anyhow::{Context, Result, bail, ensure};
use nply::{Side, Spot};

use super::board::Study;
use crate::review::Judgement;

impl Study {
    /// Goes to the move of the line that has this `number`, or with 0 to the start.
    pub(crate) fn go_to_number(&mut self, number: usize) -> Result<()> {
        let ply = self.line().move_numbers().iter().position(|&it| it == Some(number));
        let last = self.line().move_number(self.line().plies());
        let plies = ply.map(|ply| ply + 1).or((number == 0).then_some(0));
        self.go_to(plies.with_context(|| format!("the last move of this line is number {last}"))?);
        Ok(())
    }

    pub(crate) fn leave_variation(&mut self) {
        if self.is_in_variation() {
            self.show(self.game().until(self.fork() + 1));
        }
    }

    /// The spots of the move that the review prefers to the last one.
    pub fn better_spots(&self) -> Vec<Spot> {
        let (here, plies) = (self.here(), self.here().plies());
        self.mistake_before(plies).map(|it| here.spots_at(plies - 1, &it.best)).unwrap_or_default()
    }

    /// What the review says of the move that ends so many `plies`, if that is a mistake.
    pub fn mistake_before(&self, plies: usize) -> Option<&Judgement> {
        self.judgement(plies.checked_sub(1)?).filter(|it| it.is_mistake())
    }

    /// Goes into the line that the review prefers to the last move.
    pub(crate) fn better(&mut self) -> Result<()> {
        let judgement = self.here().plies().checked_sub(1).and_then(|ply| self.judgement(ply));
        let judgement = judgement.context("the review judges only the moves of the game")?;
        ensure!(judgement.is_mistake(), "no move was better than this one");
        self.replace_last(&judgement.best.text.clone())
    }

    pub(crate) fn turning_point(&mut self) -> Result<()> {
        let ply = self.assessment().turning_point().context("the review has found no turning point")?;
        self.show(self.game().until(ply + 1));
        Ok(())
    }

    pub(crate) fn forward(&mut self) -> Result<()> {
        let next = self.steps()[self.here().plies()].next.first().cloned();
        next.or(self.here().forced_pass().map(|pass| pass.text)).map_or(Ok(()), |text| self.play(&text))
    }

    pub(crate) fn other(&mut self, backward: bool) -> Result<()> {
        let Some(ply) = self.here().plies().checked_sub(1) else { bail!("no move is on the board") };
        let (moves, played) = (&self.steps()[ply].next, self.here().move_text_at(ply));
        ensure!(moves.len() > 1, "no other move has been tried in place of {played}");
        let place = moves.iter().position(|mv| *mv == played).unwrap_or(0);
        self.replace_last(&moves[(place + if backward { moves.len() - 1 } else { 1 }) % moves.len()].clone())
    }

    fn replace_last(&mut self, text: &str) -> Result<()> {
        let mut line = self.here().until(self.here().plies().saturating_sub(1));
        line.play_text(text)?;
        self.reach(line);
        Ok(())
    }

    /// The plies of the mistakes by `sides` that are worth a mark or, if there are none, of all.
    pub fn mistakes(&self, sides: &[Side]) -> Vec<usize> {
        let all = self.assessment().counted().filter(|(_, it)| it.is_mistake() && sides.contains(&it.side));
        let is_any_marked = all.clone().any(|(_, it)| !it.mark().is_empty());
        all.filter(|(_, it)| !is_any_marked || !it.mark().is_empty()).map(|(ply, _)| ply).collect()
    }

    /// Goes to the next mistake, round the end of the game if need be.
    pub(crate) fn mistake(&mut self, backward: bool) -> Result<()> {
        let (mistakes, plies) = (self.mistakes(&Side::BOTH), self.here().plies().min(self.fork() + 1));
        let ply = if backward {
            mistakes.iter().rfind(|&&ply| ply + 1 < plies).or(mistakes.last())
        } else {
            mistakes.iter().find(|&&ply| ply + 1 > plies).or(mistakes.first())
        };
        self.show(self.game().until(1 + ply.context("the review has found no mistake")?));
        Ok(())
    }
}
