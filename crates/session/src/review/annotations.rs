//! A review as part of its game's record, so that it is computed once and other programs can show it.
//!
//! A move gets a comment such as `[%score -1.50] [%best e1 +2.50] e1 was better. Loss: 4.00 (estimated).`

use nply::record::Annotation;
use nply::{Side, Value};

use super::assessment::{Assessment, Judgement, Standing, a_ply_sooner};
use crate::erased::{AnyHistory, AnyRecord, GameInfo};

/// How many plies were given to the players.
pub const OPENING_TAG: &str = "OpeningPlies";
/// Present if the estimates are the mean of playouts.
const PLAYOUTS_TAG: &str = "ReviewByPlayouts";
const SCORE: &str = "[%score";
const BEST: &str = "[%best";
const PLAYED: &str = "[%played";
const LUCK: &str = "[%luck";
/// How much of a better line is kept. Its end rests on the least search.
const SEQUEL_PLIES: usize = 7;

/// `comment` in two parts: what a review wrote, and what people and other programs have added. Either may be empty.
pub fn split(comment: &str) -> [String; 2] {
    if !is_review(comment) {
        return [String::new(), comment.to_owned()];
    }
    let (mut review, mut rest) = (Vec::new(), comment.split(' ').collect::<Vec<_>>());
    for (command, arguments) in [(SCORE, 1), (PLAYED, 1), (LUCK, 1), (BEST, 2)] {
        let is_whole = standing_after(comment, command, arguments - 1).is_some();
        if let Some(at) = rest.iter().position(|word| *word == command).filter(|_| is_whole) {
            review.extend(rest.drain(at..rest.len().min(at + arguments + 1)));
        }
    }
    if let [.., BEST, best, _] = review[..]
        && let Some(verdict) = (0..rest.len()).find_map(|at| Some(at..at + verdict_length(&rest[at..], best)?))
    {
        review.extend(rest.drain(verdict));
    }
    [review.join(" "), rest.join(" ")]
}

fn is_review(comment: &str) -> bool {
    comment.split(' ').next() == Some(SCORE) && standing_after(comment, SCORE, 0).is_some()
}

/// How many of the first `words` are a [verdict](Judgement::verdict) for the move `best`, exactly as a review writes it.
fn verdict_length(words: &[&str], best: &str) -> Option<usize> {
    let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_result = |word: &str| ["win", "draw", "loss", "open"].contains(&word);
    let loss = match *words.strip_prefix(&[best, "was", "better.", "Loss:"])? {
        [from, "to", to, ..] if is_result(from) && is_result(to) => 3,
        [plies, "ply" | "plies", ..] if is_number(plies) => 2,
        [points, ..] if is_number(points) => 1,
        _ => return None,
    };
    matches!(*words.get(4 + loss)?, "(exact)." | "(estimated).").then_some(5 + loss)
}

pub fn given_plies(record: &dyn AnyRecord) -> usize {
    record.tag(OPENING_TAG).and_then(|plies| plies.trim().parse().ok()).unwrap_or(0)
}

/// Puts the judged moves of the main line into `record`, in place of what an earlier review said about them.
pub fn write(record: &mut dyn AnyRecord, assessment: &Assessment) {
    let game = record.history();
    if assessment.is_by_playouts {
        record.set_tag(PLAYOUTS_TAG, "yes");
    }
    if assessment.given_plies != given_plies(record) {
        record.set_tag(OPENING_TAG, &assessment.given_plies.to_string());
    }
    let (earlier, steps) = (read(record), record.steps(&game));
    // Going backwards, one history serves for every position.
    let (mut before, mut annotations) = (game, Vec::new());
    for (ply, (step, judgement)) in steps.into_iter().skip(1).zip(&assessment.moves).enumerate().rev() {
        let Some(judgement) = judgement else { continue };
        before.truncate(ply);
        let is_chosen = ply >= assessment.given_plies;
        let is_persons = !step.mark.is_empty() && earlier.moves[ply].as_ref().is_none_or(|it| it.mark() != step.mark);
        let mark = match (is_persons, is_chosen) {
            (true, _) => step.mark,
            (false, true) => judgement.mark().to_owned(),
            (false, false) => String::new(),
        };
        let others = step.comments.iter().map(|comment| split(comment)).map(|[_, rest]| rest);
        let comments = [comment(judgement)].into_iter().chain(others).collect();
        let instead = (judgement.is_mistake() && is_chosen).then(|| better_line(before.alone(), judgement));
        annotations.push(Annotation { ply, mark, comments, instead });
    }
    record.annotate(&annotations);
}

fn better_line(mut line: AnyHistory, judgement: &Judgement) -> AnyHistory {
    let mut moves = [&judgement.best].into_iter().chain(judgement.sequel.iter().take(SEQUEL_PLIES));
    // The legal part of it will do.
    let _ = moves.try_for_each(|mv| line.play(mv));
    line
}

/// As much of a review of its main line as `record` holds.
pub fn read(record: &dyn AnyRecord) -> Assessment {
    let (game, is_by_playouts) = (record.history(), record.tag(PLAYOUTS_TAG).is_some());
    let steps = record.steps(&game).into_iter().skip(1).enumerate();
    let moves: Vec<Option<Judgement>> = steps
        .map(|(ply, step)| step.comments.iter().find_map(|comment| judgement(comment, &game, ply, is_by_playouts)))
        .collect();
    let end = game.outcome().map(Standing::at_end).or_else(|| Some(moves.last()?.as_ref()?.after));
    Assessment { moves, end, next: None, is_by_playouts, given_plies: given_plies(record) }
}

/// `%score` is for the first side, and the others are for the mover.
fn comment(judgement: &Judgement) -> String {
    let Judgement { side, after, proven, value, .. } = *judgement;
    let mut words = vec![format!("{SCORE} {}]", value_text(after.value, after.proven))];
    if (value, proven) != implied(after, side) {
        words.push(format!("{PLAYED} {}]", value_text(value, proven)));
    }
    words.extend(judgement.luck_text().map(|luck| format!("{LUCK} {luck}]")));
    if judgement.is_mistake() {
        words.push(format!("{BEST} {} {}]", judgement.best.text, value_text(judgement.best_value, proven)));
        words.push(judgement.verdict());
    }
    words.join(" ")
}

fn judgement(comment: &str, game: &AnyHistory, ply: usize, is_by_playouts: bool) -> Option<Judgement> {
    let (after, side) = (standing_after(comment, SCORE, 0).filter(|_| is_review(comment))?, game.turn_at(ply));
    let (value, proven) = standing_after(comment, PLAYED, 0).map_or(implied(after, side), |it| (it.value, it.proven));
    let (best, best_value) = match word_after(comment, BEST, 0) {
        Some(text) => {
            let best = game.legal_moves_at(ply).into_iter().find(|mv| mv.text == text)?;
            (best, standing_after(comment, BEST, 1)?.value.max(value))
        }
        None => (game.move_at(ply), value),
    };
    let luck = game.is_roll_at(ply).then(|| standing_after(comment, LUCK, 0).map_or(0.0, |it| it.value.to_f64()));
    let GameInfo { has_margin, has_chance, .. } = *game.info();
    Some(Judgement {
        side,
        best,
        sequel: Vec::new(),
        best_value,
        value,
        proven,
        after,
        luck,
        has_margin,
        has_chance,
        is_by_playouts,
    })
}

/// What the move is worth to `side`, and whether that is exact, unless the comment says otherwise.
fn implied(after: Standing, side: Side) -> (Value, bool) {
    (a_ply_sooner(after.value_for(side)), after.proven)
}

fn word_after<'a>(comment: &'a str, command: &str, index: usize) -> Option<&'a str> {
    comment.split(' ').skip_while(|word| *word != command).nth(index + 1)
}

/// `+1.25`; or `#5` and `#-4` for a win and a loss in so many plies. `=` before it marks a proof.
fn value_text(value: Value, proven: bool) -> String {
    let sign = if value < Value::ZERO { "-" } else { "" };
    let text = value.plies().map_or_else(|| value.to_string(), |plies| format!("#{sign}{plies}"));
    if proven { format!("={text}") } else { text }
}

fn standing_after(comment: &str, command: &str, index: usize) -> Option<Standing> {
    let text = word_after(comment, command, index)?.strip_suffix(']')?;
    let number = text.strip_prefix('=').unwrap_or(text);
    let value = match (number.strip_prefix("#-"), number.strip_prefix('#')) {
        (Some(plies), _) => Value::loss_in(plies.parse().ok()?),
        (_, Some(plies)) => Value::win_in(plies.parse().ok()?),
        _ => Value::hundredths((number.parse::<f64>().ok()? * 100.0).round() as i32),
    };
    Some(Standing { value, proven: number != text })
}
