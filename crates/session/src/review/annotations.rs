//! A review as part of its game's record, so that it is computed once and other programs can show it.
//!
//! A move gets a comment such as `[%score -1.50] [%best e1 +2.50] e1 was better. Loss: 4.00 (estimated).`

use nply::record::Edit;
use nply::{Side, Value};

use super::assessment::{Assessment, Judgement, Standing, a_ply_sooner};
use crate::door::{AnyHistory, AnyRecord};

/// How many plies were given to the players.
pub const OPENING_TAG: &str = "OpeningPlies";
/// Present if the estimates are the mean of playouts.
const PLAYOUTS_TAG: &str = "ReviewByPlayouts";
const SCORE: &str = "[%score";
const BEST: &str = "[%best";
const PLAYED: &str = "[%played";
/// How much of a better line is kept. Its end rests on the least search.
const SEQUEL_PLIES: usize = 7;

/// Whether a review wrote `comment`.
pub fn is_review(comment: &str) -> bool {
    comment.starts_with(SCORE) && standing_after(comment, SCORE, 0).is_some()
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
    for (ply, (step, judgement)) in steps.into_iter().skip(1).zip(&assessment.moves).enumerate() {
        let Some(judgement) = judgement else { continue };
        let (line, is_chosen) = (game.until(ply + 1), ply >= assessment.given_plies);
        // A person's own mark stays.
        if step.mark.is_empty() || earlier.moves[ply].as_ref().is_some_and(|it| it.mark() == step.mark) {
            record.edit(&line, Edit::Mark(if is_chosen { judgement.mark() } else { "" }.to_owned()));
        }
        let others = step.comments.into_iter().filter(|comment| !is_review(comment));
        record.edit(&line, Edit::Comments([comment(judgement)].into_iter().chain(others).collect()));
        if judgement.is_mistake() && is_chosen {
            let mut better = game.until(ply);
            for mv in [&judgement.best].into_iter().chain(judgement.sequel.iter().take(SEQUEL_PLIES)) {
                if better.play(mv).is_err() {
                    break;
                }
            }
            record.edit(&better, Edit::Add);
        }
    }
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
    let has_margin = game.facts().has_margin;
    Some(Judgement { side, best, sequel: Vec::new(), best_value, value, proven, after, has_margin, is_by_playouts })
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
