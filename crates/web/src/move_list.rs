//! The moves of a game and its variations, in the order of reading.

use nply_session::erased::AnyHistory;
use nply_session::play::GameSession;
use nply_session::review::Judgement;
use nply_session::study::{Study, prose};
use serde::Serialize;

/// Variations beyond these are left out of the list. They can still be stepped into, and are saved.
const MOST_MOVES: usize = 3000;
const DEEPEST: usize = 8;

#[derive(Default, Serialize)]
pub(crate) struct MoveList {
    moves: Vec<Listed>,
    /// The last move to the position on show.
    current: Option<usize>,
}

#[derive(Serialize)]
struct Listed {
    text: String,
    number: Option<usize>,
    side: usize,
    #[serde(rename = "isRoll", skip_serializing_if = "std::ops::Not::not")]
    is_roll: bool,
    /// The move before it, by its place in the list.
    after: Option<usize>,
    /// How many variations it lies within.
    depth: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<Note>,
}

#[derive(Serialize)]
struct Note {
    mark: String,
    loss: Option<String>,
    comment: String,
}

impl MoveList {
    pub(crate) fn new(session: &GameSession) -> MoveList {
        let mut list = MoveList::default();
        match session.study() {
            Some(study) if study.practice().is_none() => list.add_line(study, study.game(), 0, None, 0),
            // What followed in the game would give the answer away.
            Some(study) => list.add_bare(study.here(), study.here().plies()),
            None => list.add_bare(session.ahead(), session.history().plies()),
        }
        list
    }

    fn add_bare(&mut self, line: &AnyHistory, played: usize) {
        let listed = |(ply, number)| Listed::new(line, ply, number);
        (self.moves, self.current) =
            (line.move_numbers().into_iter().enumerate().map(listed).collect(), played.checked_sub(1));
    }

    /// The moves of `line` from `fork` on, each followed by those that were tried in its place.
    fn add_line(&mut self, study: &Study, line: &AnyHistory, fork: usize, mut after: Option<usize>, depth: usize) {
        let (steps, numbers, here) = (study.record().steps(line), line.move_numbers(), study.here());
        let shared = line.shared_plies(here);
        for ply in fork..=line.plies() {
            let (before, judgement) =
                (after, study.assessment().moves.get(ply).filter(|_| depth == 0).and_then(Option::as_ref));
            if ply < line.plies() {
                let (step, loss) = (&steps[ply + 1], judgement.and_then(Judgement::short_loss));
                let note = Some(Note { mark: step.mark.clone(), loss, comment: prose(step) });
                self.moves.push(Listed { after, depth, note, ..Listed::new(line, ply, numbers[ply]) });
                after = Some(self.moves.len() - 1);
                self.current = if ply + 1 == here.plies() && shared > ply { after } else { self.current };
            }
            let played = (ply < line.plies()).then(|| line.move_text_at(ply));
            let is_on_show = |text: &String| shared >= ply && ply < here.plies() && here.move_text_at(ply) == *text;
            // The review has a better line for the least slip, and those would bury the game.
            let is_slight = |text: &String| judgement.is_some_and(|it| it.mark().is_empty() && it.best.text == *text);
            let others =
                steps[ply].next.iter().filter(|text| Some(*text) != played.as_ref() && (depth == 0 || ply > fork));
            for text in others.filter(|text| is_on_show(text) || !is_slight(text)) {
                let is_room = depth < DEEPEST && self.moves.len() < MOST_MOVES;
                if let Some(variation) = is_room.then(|| variation(study, line.until(ply), text)).flatten() {
                    self.add_line(study, &variation, ply, before, depth + 1);
                }
            }
        }
    }
}

/// `line`, the move `text`, and the moves that the record goes on with.
fn variation(study: &Study, mut line: AnyHistory, text: &str) -> Option<AnyHistory> {
    line.play_text(text).ok()?;
    let sequel = study.record().sequel(&line);
    line.followed_by(&sequel).ok()
}

impl Listed {
    fn new(line: &AnyHistory, ply: usize, number: Option<usize>) -> Listed {
        let (text, side) = (line.move_text_at(ply), line.turn_at(ply).index());
        let is_roll = line.is_roll_at(ply);
        Listed {
            text,
            number: number.filter(|_| !is_roll),
            side,
            is_roll,
            after: ply.checked_sub(1),
            depth: 0,
            note: None,
        }
    }
}
