//! A review as text for people.

use nply::record::Record;
use nply::{Game, History, Notation, Side, Value};

use super::assessment::{Assessment, Judgement, Standing};
use super::graph::graph;
use crate::describe::{self, move_number};
use crate::output::{Table, counted};

/// The whole review: every move, the graph, the turning point and each side's total.
pub(crate) fn report<G: Notation>(record: &Record<G>, assessment: &Assessment<G>) -> String {
    let history = &record.history;
    let mut parts = vec![headline(record)];
    if !history.moves().is_empty() {
        parts.push(move_table(history, assessment));
    }
    if assessment.moves.iter().any(Option::is_some) {
        parts.push(graph(history, assessment).join("\n"));
        let totals = Side::BOTH.map(|side| total(assessment, side));
        parts.push(format!("{}\n{}", turning_point(history, assessment), totals.join("\n")));
    }
    if let (Some(end), Some(next)) = (assessment.end, assessment.next) {
        let kind = if end.proven { "exact" } else { "estimated" };
        let (first, mover) = (G::side_name(Side::First), G::side_name(history.position().turn()));
        parts.push(format!(
            "Now, for {first}: {} ({kind}); {mover}'s best move is {}",
            score::<G>(end),
            G::move_text(next)
        ));
    }
    parts.join("\n\n")
}

/// Who played, and how it ended.
pub(super) fn headline<G: Notation>(record: &Record<G>) -> String {
    let [first, second] = Side::BOTH.map(|side| match record.players[side.index()].as_str() {
        "" => G::side_name(side).to_owned(),
        name => format!("{name} ({})", G::side_name(side)),
    });
    let history = &record.history;
    let unfinished = || format!("unfinished, {} to move", G::side_name(history.position().turn()));
    let result = describe::result(history).unwrap_or_else(unfinished);
    format!("{first} against {second}: {}, {result}", counted(move_number::<G>(history.moves()), "move"))
}

fn move_table<G: Notation>(history: &History<G>, assessment: &Assessment<G>) -> String {
    let heading = format!("for {}", G::side_name(Side::First));
    let mut table = Table::new(["#", "<side", "<move", "loss", "<better", &heading, "<", "<"]);
    let turning_point = assessment.turning_point();
    let mut numbers = 1..;
    for (ply, (&mv, judgement)) in history.moves().iter().zip(&assessment.moves).enumerate() {
        let side = G::side_name(history.positions()[ply].turn());
        let number = if G::is_pass(mv) { None } else { numbers.next() };
        let mut row =
            vec![number.map(|number: usize| number.to_string()).unwrap_or_default(), side.to_owned(), G::move_text(mv)];
        if let Some(judgement) = judgement {
            row.extend([
                judgement.loss_text(),
                if judgement.best == mv { String::new() } else { G::move_text(judgement.best) },
                score::<G>(judgement.after()),
                if judgement.proven { "exact" } else { "" }.to_owned(),
                if turning_point == Some(ply) { "<- turning point" } else { "" }.to_owned(),
            ]);
        }
        table.row(row);
    }
    table.render()
}

fn score<G: Game>(standing: Standing) -> String {
    match standing.value {
        Value::ZERO if standing.proven && !G::HAS_MARGIN => "draw".to_owned(),
        value if value == Value::win_in(0) => "won".to_owned(),
        value if value == Value::loss_in(0) => "lost".to_owned(),
        value if standing.proven || value.plies().is_some() => value.to_string(),
        value => format!("{:+.2}", value.to_f64()),
    }
}

fn turning_point<G: Notation>(history: &History<G>, assessment: &Assessment<G>) -> String {
    let found = assessment.turning_point().and_then(|ply| Some((ply, assessment.moves[ply].as_ref()?)));
    let Some((ply, judgement)) = found else { return "Turning point: none".to_owned() };
    let (side, played) = (G::side_name(judgement.side), G::move_text(history.moves()[ply]));
    let (best, loss) = (G::move_text(judgement.best), judgement.loss_text());
    let number = move_number::<G>(&history.moves()[..=ply]);
    format!("Turning point: move {number}, {side}'s {played} (loss: {loss}); {best} was better")
}

fn total<G: Notation>(assessment: &Assessment<G>, side: Side) -> String {
    let moves = || assessment.of(side).filter(|it| !G::is_pass(it.best) || it.is_mistake());
    let count = |test: fn(&Judgement<G>) -> bool| moves().filter(|judgement| test(judgement)).count();
    let best = format!("{} of {} best", count(|it| !it.is_mistake()), counted(count(|_| true), "move"));
    let points = |exact_only: bool| {
        let judged = assessment.of(side).filter(|judgement| judgement.proven || !exact_only);
        judged.filter_map(Judgement::points_lost).fold(0.0, |sum, loss| sum + loss)
    };
    let all_exact = count(|it| !it.proven) == 0;
    let lost = if !G::HAS_MARGIN {
        let results = counted(count(Judgement::changes_result), "result") + " given away";
        if points(false) > 0.0 { format!("{results} and {:.2} in evaluation", points(false)) } else { results }
    } else if all_exact {
        format!("{}", points(true))
    } else if count(|it| it.proven) == 0 {
        format!("{:.2}", points(false))
    } else {
        format!("{:.2} ({} in the exact endgame)", points(false), points(true))
    };
    format!("Total loss, {}: {lost}; {best}", G::side_name(side))
}
