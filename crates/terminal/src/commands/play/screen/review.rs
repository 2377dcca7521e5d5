//! Stepping through a game and what each move lost.

use anyhow::Result;
use nply::{History, Notation, Side};
use ratatui::crossterm::event::KeyCode;

use super::job::Job;
use super::scene::{Entry, Graph, Key, List, Scene, key};
use crate::app::Drawer;
use crate::board::Board;
use crate::commands::play::adviser::Adviser;
use crate::commands::review::{Assessment, Judgement};
use crate::describe::move_number;

const KEYS: &[Key] = &[
    key("Left", "back", KeyCode::Left),
    key("Right", "on", KeyCode::Right),
    key("Tab", "next mistake", KeyCode::Tab),
    key("t", "turning point", KeyCode::Char('t')),
    key("Esc", "close", KeyCode::Esc),
    key("q", "quit", KeyCode::Char('q')),
];
const WAITING_KEYS: &[Key] = &[
    key("Space", "stop here", KeyCode::Char(' ')),
    key("Esc", "close", KeyCode::Esc),
    key("q", "quit", KeyCode::Char('q')),
];

pub(super) struct Review<G: Notation> {
    /// Has at least one move.
    history: History<G>,
    /// Reports how many moves are judged.
    job: Job<usize, Assessment<G>>,
    assessment: Option<Assessment<G>>,
    /// The index of the move on show.
    current: usize,
}

impl<G: Notation> Review<G> {
    pub(super) fn start(adviser: Adviser<G>, history: History<G>) -> Result<Review<G>> {
        let game = history.clone();
        let job = Job::start(move |stop, report| adviser.review(&game, stop, &mut |done, _| report(done)))?;
        Ok(Review { current: history.moves().len() - 1, history, job, assessment: None })
    }

    pub(super) fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn poll(&mut self) -> Result<()> {
        if let Some(assessment) = self.job.poll()? {
            self.current = assessment.turning_point().unwrap_or(self.current);
            self.assessment = Some(assessment);
        }
        Ok(())
    }

    pub(super) fn go_to(&mut self, index: usize) {
        self.current = index.min(self.history.moves().len() - 1);
    }

    pub(super) fn press(&mut self, code: KeyCode) {
        let (here, count) = (self.current, self.history.moves().len());
        let is_mistake = |&index: &usize| self.judgement(index).is_some_and(Judgement::is_mistake);
        let mut others = (here + 1..count).chain(0..here);
        let index = match code {
            KeyCode::Left | KeyCode::Up => Some(here.saturating_sub(1)),
            KeyCode::Right | KeyCode::Down => Some(here + 1),
            KeyCode::Home => Some(0),
            KeyCode::End => Some(count),
            KeyCode::Tab => others.find(is_mistake),
            KeyCode::BackTab => others.rfind(is_mistake),
            KeyCode::Char('t') => self.turning_point(),
            KeyCode::Char(' ') => return self.job.hurry(),
            _ => None,
        };
        self.go_to(index.unwrap_or(here));
    }

    fn judgement(&self, index: usize) -> Option<&Judgement<G>> {
        self.assessment.as_ref()?.moves.get(index)?.as_ref()
    }

    fn turning_point(&self) -> Option<usize> {
        self.assessment.as_ref()?.turning_point()
    }

    /// The number of the last move in so many `plies`.
    fn number_after(&self, plies: usize) -> usize {
        move_number::<G>(&self.history.moves()[..plies])
    }

    /// `scene`, with the review in place of the game.
    pub(super) fn stage(&self, drawer: &Drawer<G>, scene: Scene) -> Scene {
        let (moves, before) = (self.history.moves(), &self.history.positions()[self.current]);
        let better = self.judgement(self.current).map(|it| it.best).filter(|&best| best != moves[self.current]);
        let entry = |index: usize| Entry {
            side: self.history.positions()[index].turn(),
            is_pass: G::is_pass(moves[index]),
            text: G::move_text(moves[index]),
            note: self.judgement(index).map(short_loss).unwrap_or_default(),
        };
        let values = (0..moves.len()).map(|index| self.judgement(index).map(|it| it.after().value)).collect();
        let done = self.job.progress().copied().unwrap_or(0);
        Scene {
            title: format!("{}: review", scene.title),
            board: Board::new(drawer, &self.history, self.current + 1),
            to_move: None,
            invites_move: false,
            pointer: Default::default(),
            flip: 1.0,
            best: better.map(|best| (drawer.spots)(before, best)).unwrap_or_default(),
            list: List::Moves {
                heading: "Moves and losses",
                entries: (0..moves.len()).map(entry).collect(),
                played: self.current + 1,
            },
            graph: self.assessment.is_some().then_some(Graph { values, current: self.current }),
            message: self.assessment.as_ref().map(|it| self.summary(it)).unwrap_or_default(),
            is_alert: false,
            status: if self.is_running() {
                format!("Reviewing: {done} of {} moves", moves.len())
            } else {
                self.verdict()
            },
            is_typing: false,
            keys: if self.is_running() { WAITING_KEYS } else { KEYS },
            ..scene
        }
    }

    /// On the move on show.
    fn verdict(&self) -> String {
        let side = G::side_name(self.history.positions()[self.current].turn());
        let played = match self.history.moves()[self.current] {
            mv if G::is_pass(mv) => format!("{side} passes"),
            mv => format!("Move {}, {side} {}", self.number_after(self.current + 1), G::move_text(mv)),
        };
        let Some(judgement) = self.judgement(self.current) else { return format!("{played}: not reviewed.") };
        let kind = if judgement.proven { "exact" } else { "estimated" };
        if !judgement.is_mistake() {
            return format!("{played}: the best move ({kind}).");
        }
        format!("{played}: {} was better. Loss: {} ({kind}).", G::move_text(judgement.best), judgement.loss_text())
    }

    /// The turning point and each side's total.
    fn summary(&self, assessment: &Assessment<G>) -> String {
        let total = |side: Side| {
            let mistakes = assessment.of(side).filter(|it| it.is_mistake()).count();
            let total = if G::HAS_MARGIN { format!("{:.1}", assessment.total(side)) } else { mistakes.to_string() };
            format!("{} {total}", G::side_name(side))
        };
        let turning_point = self.turning_point().map(|index| format!("move {}", self.number_after(index + 1)));
        let turning_point = turning_point.as_deref().unwrap_or("none");
        let label = if G::HAS_MARGIN { "Total loss" } else { "Mistakes" };
        let scope = match assessment.moves.iter().take_while(|it| it.is_none()).count() {
            0 => String::new(),
            skipped => format!("After move {}. ", self.number_after(skipped)),
        };
        format!("{scope}Turning point: {turning_point}. {label}: {}.", Side::BOTH.map(total).join(", "))
    }
}

/// The points lost; or `??` for a result thrown away, and `?` for a slower win or a quicker loss.
fn short_loss<G: Notation>(judgement: &Judgement<G>) -> String {
    let (best, played) = (judgement.best_value, judgement.value);
    match (best.plies(), played.plies(), judgement.loss()) {
        _ if best == played => String::new(),
        (None, None, loss) if judgement.proven || loss >= 9.95 => format!("-{loss:.0}"),
        (None, None, loss) => format!("-{:.1}", loss.max(0.1)),
        (Some(_), Some(_), _) if best.to_f64().signum() == played.to_f64().signum() => "?".to_owned(),
        _ => "??".to_owned(),
    }
}
