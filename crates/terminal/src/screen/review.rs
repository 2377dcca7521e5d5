//! Stepping through a game and what each move lost.

use anyhow::Result;
use crossterm::event::KeyCode;
use nply::Side;
use nply_session::board::Board;
use nply_session::door::AnyHistory;
use nply_session::play::Adviser;
use nply_session::review::{Assessment, Judgement};

use super::job::Job;
use super::scene::{Entry, Graph, Key, List, Scene, key};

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

pub(super) struct Review {
    /// Has at least one move.
    history: AnyHistory,
    /// Reports how many moves are judged.
    job: Job<usize, Assessment>,
    assessment: Option<Assessment>,
    /// The index of the move on show.
    current: usize,
}

impl Review {
    pub(super) fn start(adviser: Adviser, history: AnyHistory) -> Result<Review> {
        let game = history.clone();
        let job = Job::start(move |stop, report| adviser.review(&game, stop, &mut |done, _| report(done)))?;
        Ok(Review { current: history.plies() - 1, history, job, assessment: None })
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
        self.current = index.min(self.history.plies() - 1);
    }

    pub(super) fn press(&mut self, code: KeyCode) {
        let (here, count) = (self.current, self.history.plies());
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

    fn judgement(&self, index: usize) -> Option<&Judgement> {
        self.assessment.as_ref()?.moves.get(index)?.as_ref()
    }

    fn turning_point(&self) -> Option<usize> {
        self.assessment.as_ref()?.turning_point()
    }

    /// `scene`, with the review in place of the game.
    pub(super) fn stage(&self, scene: Scene) -> Scene {
        let (history, plies) = (&self.history, self.history.plies());
        let better = self.judgement(self.current).map(|it| &it.best).filter(|&it| *it != history.move_at(self.current));
        let entry =
            |ply| Entry { note: self.judgement(ply).map(short_loss).unwrap_or_default(), ..Entry::at(history, ply) };
        let values = (0..plies).map(|index| self.judgement(index).map(|it| it.after().value)).collect();
        let done = self.job.progress().copied().unwrap_or(0);
        Scene {
            title: format!("{}: review", scene.title),
            board: Board::new(history, self.current + 1),
            to_move: None,
            invites_move: false,
            pointer: Default::default(),
            flip: 1.0,
            best: better.map(|best| history.spots_at(self.current, best)).unwrap_or_default(),
            list: List::Moves {
                heading: "Moves and losses",
                entries: (0..plies).map(entry).collect(),
                played: self.current + 1,
            },
            graph: self.assessment.is_some().then_some(Graph { values, current: self.current }),
            message: self.assessment.as_ref().map(|it| self.summary(it)).unwrap_or_default(),
            is_alert: false,
            status: if self.is_running() { format!("Reviewing: {done} of {plies} moves") } else { self.verdict() },
            is_typing: false,
            keys: if self.is_running() { WAITING_KEYS } else { KEYS },
            ..scene
        }
    }

    /// On the move on show.
    fn verdict(&self) -> String {
        let (history, ply) = (&self.history, self.current);
        let side = history.facts().side(history.turn_at(ply));
        let played = match history.move_at(ply) {
            mv if mv.is_pass => format!("{side} passes"),
            mv => format!("Move {}, {side} {}", history.move_number(ply + 1), mv.text),
        };
        let Some(judgement) = self.judgement(self.current) else { return format!("{played}: not reviewed.") };
        let kind = if judgement.proven { "exact" } else { "estimated" };
        if !judgement.is_mistake() {
            return format!("{played}: the best move ({kind}).");
        }
        format!("{played}: {} was better. Loss: {} ({kind}).", judgement.best.text, judgement.loss_text())
    }

    /// The turning point and each side's total.
    fn summary(&self, assessment: &Assessment) -> String {
        let facts = self.history.facts();
        let total = |side: Side| {
            let mistakes = assessment.of(side).filter(|it| it.is_mistake()).count();
            let total = if facts.has_margin { format!("{:.1}", assessment.total(side)) } else { mistakes.to_string() };
            format!("{} {total}", facts.side(side))
        };
        let turning_point = self.turning_point().map(|index| format!("move {}", self.history.move_number(index + 1)));
        let turning_point = turning_point.as_deref().unwrap_or("none");
        let label = if facts.has_margin { "Total loss" } else { "Mistakes" };
        let scope = match assessment.moves.iter().take_while(|it| it.is_none()).count() {
            0 => String::new(),
            skipped => format!("After move {}. ", self.history.move_number(skipped)),
        };
        format!("{scope}Turning point: {turning_point}. {label}: {}.", Side::BOTH.map(total).join(", "))
    }
}

/// The points lost; or `??` for a result thrown away, and `?` for a slower win or a quicker loss.
fn short_loss(judgement: &Judgement) -> String {
    let (best, played) = (judgement.best_value, judgement.value);
    match (best.plies(), played.plies(), judgement.loss()) {
        _ if best == played => String::new(),
        (None, None, loss) if judgement.proven || loss >= 9.95 => format!("-{loss:.0}"),
        (None, None, loss) => format!("-{:.1}", loss.max(0.1)),
        (Some(_), Some(_), _) if best.to_f64().signum() == played.to_f64().signum() => "?".to_owned(),
        _ => "??".to_owned(),
    }
}
