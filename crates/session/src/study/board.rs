//! Where the board stands in a record's tree, and the changes to that tree.

use anyhow::{Result, ensure};
use nply::record::{Edit, Step};

use super::practice::Practice;
use crate::archive::OpeningNames;
use crate::describe;
use crate::erased::{AnyGame, AnyHistory, AnyRecord};
use crate::review::{Assessment, Judgement, annotations};

pub struct Study {
    record: Box<dyn AnyRecord>,
    /// The record's main line, and as much of its review as the record holds.
    game: AnyHistory,
    assessment: Assessment,
    /// The moves to the position on show.
    here: AnyHistory,
    /// The same, and on to the end of the game or the variation; with a step for each position.
    line: AnyHistory,
    steps: Vec<Step>,
    names: OpeningNames,
    pub(super) practice: Option<Practice>,
    /// Whether the person has changed the record.
    is_edited: bool,
}

impl Study {
    /// At the end of the game.
    pub(crate) fn new(game: &dyn AnyGame, record: Box<dyn AnyRecord>) -> Study {
        let (history, assessment, names) = (record.history(), annotations::read(&*record), OpeningNames::of(game));
        let (here, line, steps) = (history.clone(), history.clone(), record.steps(&history));
        Study { record, game: history, assessment, here, line, steps, names, practice: None, is_edited: false }
    }

    pub fn record(&self) -> &dyn AnyRecord {
        &*self.record
    }

    pub fn game(&self) -> &AnyHistory {
        &self.game
    }

    pub fn assessment(&self) -> &Assessment {
        &self.assessment
    }

    pub fn here(&self) -> &AnyHistory {
        &self.here
    }

    /// The moves to the position on show, and on to the end of the game or the variation.
    pub fn line(&self) -> &AnyHistory {
        &self.line
    }

    /// One for each position of the [line](Study::line).
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn names(&self) -> &OpeningNames {
        &self.names
    }

    pub fn practice(&self) -> Option<&Practice> {
        self.practice.as_ref()
    }

    /// How many moves of the line are the game's.
    pub fn fork(&self) -> usize {
        self.line.shared_plies(&self.game)
    }

    pub fn is_in_variation(&self) -> bool {
        self.fork() < self.here.plies()
    }

    /// What the review says about the line's move at `ply`.
    pub fn judgement(&self, ply: usize) -> Option<&Judgement> {
        self.assessment.moves[..self.fork()].get(ply)?.as_ref()
    }

    /// Whether the record was edited since the last call.
    pub(crate) fn take_edited(&mut self) -> bool {
        std::mem::take(&mut self.is_edited)
    }

    pub(crate) fn show(&mut self, here: AnyHistory) {
        self.line = here.clone();
        if here.shared_plies(&self.game) == here.plies() {
            self.line = self.game.clone();
        } else {
            let _ = self.record.sequel(&here).iter().try_for_each(|text| self.line.play_text(text));
        }
        (self.here, self.steps) = (here, self.record.steps(&self.line));
    }

    /// Goes to the position after so many plies of the line.
    pub(crate) fn go_to(&mut self, plies: usize) {
        self.show(self.line.until(plies));
    }

    /// The moves to the position on show, and then `text`, after any pass that is due.
    pub(crate) fn after(&self, text: &str) -> Result<AnyHistory> {
        let mut after = self.here.clone();
        if let Some(pass) = after.forced_pass().filter(|_| self.here.clone().play_text(text).is_err()) {
            after.play(&pass)?;
        }
        after.play_text(text)?;
        Ok(after)
    }

    /// Plays a move for whichever side is to move. One that the record lacks makes a variation.
    pub(crate) fn play(&mut self, text: &str) -> Result<()> {
        let after = self.after(text)?;
        self.reach(after);
        Ok(())
    }

    /// Shows the position after the moves with these `texts`, from the start.
    pub(crate) fn visit(&mut self, texts: &[String]) -> Result<()> {
        self.reach(self.game.until(0).followed_by(texts)?);
        Ok(())
    }

    pub(super) fn reach(&mut self, line: AnyHistory) {
        let before = self.record.census();
        self.record.edit(&line, Edit::Add);
        self.is_edited |= self.record.census() != before;
        self.show(line);
    }

    /// Takes in a review of `game`, unless that is no longer the main line.
    pub(crate) fn annotate(&mut self, game: &AnyHistory, assessment: &Assessment) {
        if game.is_same(&self.game) {
            annotations::write(&mut *self.record, assessment);
            self.assessment = annotations::read(&*self.record);
            self.show(self.here.clone());
        }
    }

    /// The plies up to the innermost variation that is on show, and with its first move.
    fn variation_start(&self) -> Result<usize> {
        ensure!(self.is_in_variation(), "this is the game itself, not a variation");
        let is_aside = |&ply: &usize| self.steps[ply].next.first() != Some(&self.here.move_text_at(ply));
        Ok((self.fork()..self.here.plies()).rfind(is_aside).unwrap_or(self.fork()) + 1)
    }

    /// Puts the variation ahead of the line that it leaves. If that is the game, they change places.
    pub(crate) fn promote(&mut self) -> Result<String> {
        let is_inner = self.variation_start()? > self.fork() + 1;
        let is_given_up = !is_inner && self.fork() < self.game.plies();
        if is_given_up {
            // Tags about the ending hold only for the main line.
            let ending = ["Score", "Result", "Termination"].into_iter().filter_map(|name| self.record.tag(name));
            let ending: Vec<String> = ending.map(str::to_owned).collect();
            let mut comments = self.record.steps(&self.game).pop().unwrap_or_default().comments;
            comments.extend((!ending.is_empty()).then(|| format!("The game ended here: {}.", ending.join(", "))));
            self.record.edit(&self.game, Edit::Comments(comments));
            self.record.edit(&self.game, Edit::Prefer);
        }
        self.record.edit(&self.line, Edit::Prefer);
        if !is_inner {
            self.record = self.record.continued(&self.line);
            (self.game, self.assessment) = (self.line.clone(), annotations::read(&*self.record));
        }
        self.edited(self.here.clone());
        Ok(match (is_inner, is_given_up) {
            (true, _) => "This line now leads its variation. Promote it again to make it the game.",
            (_, true) => "This line is now the game. The moves that it replaces are kept as a variation.",
            _ => "This line is now the game.",
        }
        .to_owned())
    }

    /// The moves that deleting would take, without the variations among them.
    pub fn doomed(&self) -> Result<String> {
        let moves = &self.line.moves()[self.variation_start()? - 1..];
        Ok(describe::moves(&moves[..moves.len().min(6)]) + if moves.len() > 6 { " ..." } else { "" })
    }

    pub(crate) fn delete(&mut self) -> Result<String> {
        let (start, moves) = (self.variation_start()?, self.doomed()?);
        self.record.edit(&self.here.until(start), Edit::Delete);
        self.edited(self.here.until(start - 1));
        Ok(format!("Deleted the variation {moves}"))
    }

    /// What people have written about the position after so many plies of the line.
    pub fn comment_at(&self, plies: usize) -> String {
        prose(&self.steps[plies])
    }

    pub fn comment(&self) -> String {
        self.comment_at(self.here.plies())
    }

    pub(crate) fn set_comment(&mut self, text: &str) {
        if text != self.comment() {
            let kept = parts(&self.steps[self.here.plies()]).filter_map(|(text, is_prose)| (!is_prose).then_some(text));
            // A person's text must not pass for a command.
            let text = text.trim().replace("[%", "[ %");
            self.record.edit(&self.here, Edit::Comments(kept.chain([text]).collect()));
            self.edited(self.here.clone());
        }
    }

    fn edited(&mut self, here: AnyHistory) {
        self.is_edited = true;
        self.show(here);
    }
}

/// What people have written at `step`.
pub fn prose(step: &Step) -> String {
    parts(step).filter_map(|(text, is_prose)| is_prose.then_some(text)).collect::<Vec<_>>().join(" ")
}

/// The comments at `step`, each with whether it is prose, and not a review or commands such as `[%eval 2]`.
fn parts(step: &Step) -> impl Iterator<Item = (String, bool)> {
    let parts = step.comments.iter().flat_map(|comment| {
        let [review, rest] = annotations::split(comment);
        let is_prose = !(rest.starts_with("[%") && rest.ends_with(']'));
        [(review, false), (rest, is_prose)]
    });
    parts.filter(|(text, _)| !text.is_empty())
}
