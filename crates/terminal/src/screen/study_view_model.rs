//! Describing the analysis board as a [`Scene`].

use crossterm::event::KeyCode::{Char, Delete, Down, Enter, Esc, Tab};
use nply_session::archive::Exploration;
use nply_session::controller::Progress;
use nply_session::review::Judgement;
use nply_session::study::Study;
use nply_session::words::{count, counted};

use super::display::Screen;
use super::scene::{Entry, Graph, Key, List, Scene, key};

const HINT: Key = key("t", "hint", Char('t'));
const NOTE: Key = key(";", "note", Char(';'));
const SAVE: Key = key("w", "save", Char('w'));
const HELP: Key = key("?", "help", Char('?'));
const CLOSE: Key = key("Esc", "close", Esc);
const STOP: Key = key("Esc", "stop", Esc);

const GAME_KEYS: &[Key] = &[
    key("Tab", "mistake", Tab),
    key("Enter", "better", Enter),
    HINT,
    key("y", "retry", Char('y')),
    NOTE,
    SAVE,
    HELP,
    CLOSE,
];
const VARIATION_KEYS: &[Key] = &[
    key("Down", "other", Down),
    key("p", "promote", Char('p')),
    key("Del", "delete", Delete),
    HINT,
    NOTE,
    SAVE,
    HELP,
    key("Esc", "game", Esc),
];
const REVIEWING_KEYS: &[Key] = &[key("Space", "stop the review", Char(' ')), HELP, CLOSE];
const ASKING_KEYS: &[Key] = &[key("t", "show the answer", Char('t')), key("Space", "skip", Char(' ')), STOP];
const ANSWERED_KEYS: &[Key] = &[key("Enter", "next", Enter), STOP];

impl Screen<'_> {
    /// `scene`, with the analysis board in place of the game.
    pub(super) fn with_study(&self, study: &Study, mut scene: Scene) -> Scene {
        let (here, has_moves) = (study.here(), !self.board.choices.is_empty());
        let is_answered = study.practice().map(|practice| practice.is_answered());
        let opening = study.opening().map(|name| format!(" ({name})")).unwrap_or_default();
        scene.title += &if is_answered.is_some() { ": try again".to_owned() } else { format!(": analysis{opening}") };
        (scene.players, scene.has_names) = (study.record().players().clone(), true);
        scene.to_move = has_moves.then(|| here.turn());
        (scene.invites_move, scene.pointer) = (is_answered != Some(true), self.pointer.clone());
        scene.caption = study.caption();
        scene.status =
            if has_moves && scene.invites_move { format!("{} to move> ", here.mover()) } else { "> ".to_owned() };
        (scene.status, scene.is_typing) = (scene.status + &self.typed, true);
        scene.message = self.alert.clone().or_else(|| self.study_message(study)).unwrap_or_default();
        scene.keys = match is_answered {
            Some(true) => ANSWERED_KEYS,
            Some(false) => ASKING_KEYS,
            None if self.analysis.review.is_some() => REVIEWING_KEYS,
            None if study.is_in_variation() => VARIATION_KEYS,
            None => GAME_KEYS,
        };
        if is_answered.is_some() {
            // What followed in the game would give the answer away.
            let played = here.plies();
            return Scene {
                lists: vec![List::Moves { heading: "Moves", entries: Entry::all(here), played }],
                graph: None,
                ..scene
            };
        }
        scene.placeholder = if self.typed.is_empty() { "Left and Right step; play any move to try it" } else { "" };
        scene.best = if scene.scores.is_empty() { study.better_spots() } else { Vec::new() };
        scene.lists.retain(|list| matches!(list, List::Hint { .. }));
        scene.lists.insert(0, moves(study));
        let exploration = self.analysis.exploration.as_ref().filter(|_| !self.analysis.prefers_graph);
        // A game from the archive finds itself there to its end.
        let least = if study.is_in_variation() || study.game().plies() <= here.plies() { 1 } else { 2 };
        scene.lists.extend(exploration.filter(|it| it.games >= least).map(|it| archive(study, it)));
        let comment = Some(study.comment()).filter(|text| !text.is_empty());
        scene.lists.extend(comment.map(|text| List::Prose { heading: "Comment", text }));
        let values: Vec<_> = study.assessment().moves.iter().map(|it| it.as_ref().map(|it| it.after.value)).collect();
        let has_graph = scene.lists.len() == 1 && values.iter().any(Option::is_some);
        let current = here.plies().min(study.fork()).saturating_sub(1);
        let counts_chances = study.game().info().counts_chances();
        Scene { graph: has_graph.then_some(Graph { values, current, counts_chances }), ..scene }
    }

    fn study_message(&self, study: &Study) -> Option<String> {
        let (alternatives, is_practice) = (study.alternatives(), study.practice().is_some());
        let has_better_line = !study.is_in_variation() && study.mistake_before(study.here().plies()).is_some();
        let has_own = alternatives.len() > usize::from(has_better_line);
        match &self.analysis.review {
            _ if !self.pointer.held.is_empty() => Some(self.pointer.advice(&self.board)),
            _ if self.analysis.grading.is_some() => Some("Let's see...".to_owned()),
            Some(job) => {
                let done = if let Some(&Progress::Judged(done, _)) = job.progress() { done } else { 0 };
                Some(format!("Reviewing: {}%", 100 * done / study.game().plies().max(1)))
            }
            None if !self.news.is_empty() || is_practice => self.news.last().cloned(),
            None if study.ending().is_some() => study.ending(),
            None if has_own => Some(format!("Up and Down show what else was tried here: {}", alternatives.join(" "))),
            None => study.summary(),
        }
    }
}

/// The line, with each move's loss and mark. `+` stands for a person's variations, and `;` for a comment.
fn moves(study: &Study) -> List {
    let (mut entries, steps, fork) = (Entry::all(study.line()), study.steps(), study.fork());
    for (ply, entry) in entries.iter_mut().enumerate() {
        let has_variations = steps[ply].next.len() > 1 + usize::from(study.mistake_before(ply + 1).is_some());
        let goes_on = ply + 1 == study.line().plies() && !steps[ply + 1].next.is_empty();
        let sign = match () {
            () if has_variations || goes_on => "+",
            () if !study.comment_at(ply + 1).is_empty() => ";",
            () => "",
        };
        let (mark, loss) =
            (&steps[ply + 1].mark, study.judgement(ply).and_then(Judgement::short_loss).unwrap_or_default());
        // The loss says as much as one question mark, in less room.
        entry.text += if mark == "?" && !loss.is_empty() { "" } else { mark };
        (entry.note, entry.is_variation) = (loss + sign, ply >= fork);
    }
    let heading = match study.summary() {
        _ if study.is_in_variation() => "Variation",
        Some(_) => "Moves and losses",
        None => "Moves",
    };
    List::Moves { heading, entries, played: study.here().plies() }
}

fn archive(study: &Study, exploration: &Exploration) -> List {
    let width = exploration.moves.iter().map(|played| played.mv.len()).max().unwrap_or(0);
    let games = |games: usize| count(games as u64);
    let digits = games(exploration.games).len();
    let rows = exploration.moves.iter().map(|played| {
        let score = Some(played.tally.score(study.here().turn())).filter(|score| !score.is_empty());
        let score = score.map(|score| format!("scores {score}")).unwrap_or_default();
        format!("{:width$} {:>digits$} {score}", played.mv, games(played.tally.games))
    });
    List::Rows { heading: format!("{}; o lists", counted(exploration.games, "game")), rows: rows.collect() }
}
