//! What can be asked of the analysis board without a search.

use anyhow::{Context, Result, bail, ensure};
use nply::Side;
use serde::{Deserialize, Deserializer};

use super::board::Study;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    Back,
    /// In practice, to the next mistake.
    Forward,
    Start,
    End,
    /// To the move of the line that has this number.
    Go(usize),
    /// To the next of the moves that the record has in place of the last one.
    Other {
        backward: bool,
    },
    /// Out of a variation, or of practice.
    Game,
    /// Into the line that the review prefers to the last move. In practice, it shows the answer.
    Better,
    Mistake {
        backward: bool,
    },
    TurningPoint,
    Promote,
    Delete,
    AddComment(String),
    SetComment(String),
    /// With `None`, the side is the person's own or else that of the move on show.
    TryAgain(#[serde(deserialize_with = "side_by_index")] Option<Side>),
}

fn side_by_index<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Side>, D::Error> {
    Ok(Option::<usize>::deserialize(deserializer)?.and_then(|index| Side::BOTH.get(index).copied()))
}

impl Order {
    pub fn needs_review(&self) -> bool {
        matches!(self, Order::Better | Order::Mistake { .. } | Order::TurningPoint | Order::TryAgain(_))
    }
}

impl Study {
    /// Returns what there is to say beyond the [caption](Study::caption), which is often nothing.
    pub fn obey(&mut self, order: Order) -> Result<String> {
        if self.practice.is_some() && !matches!(order, Order::TryAgain(_)) {
            return self.obey_in_practice(&order);
        }
        let plies = self.here().plies();
        match order {
            Order::Back => self.go_to(plies.saturating_sub(1)),
            Order::Forward => self.forward()?,
            Order::Start => self.go_to(0),
            Order::End => self.go_to(self.line().plies()),
            Order::Go(0) => self.go_to(0),
            Order::Go(number) => {
                let ply = self.line().move_numbers().iter().position(|&it| it == Some(number));
                let last = self.line().move_number(self.line().plies());
                self.go_to(1 + ply.with_context(|| format!("the last move of this line is number {last}"))?);
            }
            Order::Other { backward } => self.other(backward)?,
            Order::Game if self.is_in_variation() => self.show(self.game().until(self.fork() + 1)),
            Order::Game => {}
            Order::Better => {
                let judgement = plies.checked_sub(1).and_then(|ply| self.judgement(ply));
                let judgement = judgement.context("the review judges only the moves of the game")?;
                ensure!(judgement.is_mistake(), "no move was better than this one");
                self.replace_last(&judgement.best.text.clone())?;
            }
            Order::Mistake { backward } => self.mistake(backward)?,
            Order::TurningPoint => {
                let ply = self.assessment().turning_point().context("the review has found no turning point")?;
                self.show(self.game().until(ply + 1));
            }
            Order::Promote => return self.promote(),
            Order::Delete => return self.delete(),
            Order::AddComment(text) => self.set_comment(format!("{} {text}", self.comment()).trim()),
            Order::SetComment(text) => self.set_comment(&text),
            Order::TryAgain(side) => self.begin_practice(side)?,
        }
        Ok(String::new())
    }

    fn forward(&mut self) -> Result<()> {
        let next = self.steps()[self.here().plies()].next.first().cloned();
        next.or(self.here().forced_pass().map(|pass| pass.text)).map_or(Ok(()), |text| self.play(&text))
    }

    fn other(&mut self, backward: bool) -> Result<()> {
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
    fn mistake(&mut self, backward: bool) -> Result<()> {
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
