//! A review as text for people.

use nply::{Side, Value};
use nply_session::describe;
use nply_session::erased::{AnyHistory, AnyRecord};
use nply_session::review::{Assessment, Judgement, Standing};
use nply_session::words::counted;

use super::columns::TextTable;
use super::review_graph::graph;

/// The whole review: every move, the graph, the turning point and each side's total.
pub(crate) fn report(record: &dyn AnyRecord, history: &AnyHistory, assessment: &Assessment) -> String {
    let mut parts = vec![headline(record, history)];
    if history.plies() > 0 {
        parts.push(move_table(history, assessment));
    }
    if assessment.moves.iter().any(Option::is_some) {
        parts.push(graph(history, assessment).join("\n"));
        let mut totals = Vec::from(Side::BOTH.map(|side| total(history, assessment, side)));
        if history.info().has_chance {
            totals
                .extend(Side::BOTH.map(|side| format!("Luck, {}: {:+.2}", history.side(side), assessment.luck(side))));
            let unit = if history.info().has_margin { "the expected margin" } else { "winning chance" };
            totals.push(format!("Losses and luck are in points of {unit}. Luck is a roll's gain on the average roll."));
        }
        if let given @ 1.. = assessment.given_plies.min(history.plies()) {
            totals.push(format!("The opening, to move {}, is left out of the totals.", history.move_number(given)));
        }
        parts.push(format!("{}\n{}", turning_point(history, assessment), totals.join("\n")));
    }
    if let (Some(end), true) = (assessment.end, history.is_roll_due()) {
        parts.push(format!(
            "Now, for {}: {}; {} is to roll",
            history.side(Side::First),
            score(history, end),
            history.mover()
        ));
    }
    if let (Some(end), Some(next)) = (assessment.end, &assessment.next) {
        let kind = if end.proven { "exact" } else { "estimated" };
        let (first, mover) = (history.side(Side::First), history.mover());
        parts.push(format!("Now, for {first}: {} ({kind}); {mover}'s best move is {}", score(history, end), next.text));
    }
    if assessment.is_by_playouts && assessment.moves.iter().flatten().any(|judgement| !judgement.proven) {
        let meaning = describe::playout_meaning(history.info());
        parts.push(format!("The game has no evaluation, so an estimate is {meaning} of playouts."));
    }
    parts.join("\n\n")
}

/// Who played, and how it ended.
pub(crate) fn headline(record: &dyn AnyRecord, history: &AnyHistory) -> String {
    let [first, second] = Side::BOTH.map(|side| match record.players()[side.index()].as_str() {
        "" => history.side(side).to_owned(),
        name => format!("{name} ({})", history.side(side)),
    });
    let unfinished = || format!("unfinished, {} to move", history.mover());
    let result = describe::recorded_result(record, history).unwrap_or_else(unfinished);
    format!("{first} against {second}: {}, {result}", counted(history.move_number(history.plies()), "move"))
}

fn move_table(history: &AnyHistory, assessment: &Assessment) -> String {
    let heading = format!("for {}", history.side(Side::First));
    let mut headings = vec!["#", "<side", "<move", "loss", "<better", &heading, "<", "<"];
    if history.info().has_chance {
        headings.insert(3, "luck");
    }
    let mut table = TextTable::new(headings);
    let turning_point = assessment.turning_point();
    let numbers = history.move_numbers();
    for (ply, (mv, judgement)) in history.moves().into_iter().zip(&assessment.moves).enumerate() {
        let side = history.side(history.turn_at(ply));
        let mark = judgement.as_ref().filter(|_| ply >= assessment.given_plies).map_or("", Judgement::mark);
        let mut row = vec![
            numbers[ply].map(|number| number.to_string()).unwrap_or_default(),
            side.to_owned(),
            if history.is_roll_at(ply) { format!("rolls {}", mv.text) } else { mv.text.clone() + mark },
        ];
        if let Some(judgement) = judgement {
            row.extend(history.info().has_chance.then(|| judgement.luck_text().unwrap_or_default()));
            row.extend([
                judgement.loss_text(),
                if judgement.best == mv { String::new() } else { judgement.best.text.clone() },
                score(history, judgement.after),
                if judgement.after.proven { "exact" } else { "" }.to_owned(),
                if turning_point == Some(ply) { "<- turning point" } else { "" }.to_owned(),
            ]);
        }
        table.row(row);
    }
    table.render()
}

fn score(history: &AnyHistory, standing: Standing) -> String {
    match standing.value {
        value if history.info().counts_chances() && value.plies().is_none() => format!("{:.2}%", 50.0 + value.to_f64()),
        Value::ZERO if standing.proven && !history.info().has_margin => "draw".to_owned(),
        value if value == Value::win_in(0) => "won".to_owned(),
        value if value == Value::loss_in(0) => "lost".to_owned(),
        value if standing.proven || value.plies().is_some() => value.to_string(),
        value => format!("{:+.2}", value.to_f64()),
    }
}

fn turning_point(history: &AnyHistory, assessment: &Assessment) -> String {
    let found = assessment.turning_point().and_then(|ply| Some((ply, assessment.moves[ply].as_ref()?)));
    let Some((ply, judgement)) = found else { return "Turning point: none".to_owned() };
    let (side, played) = (history.side(judgement.side), history.move_text_at(ply));
    let (best, loss) = (judgement.best.text.clone(), judgement.loss_text());
    let number = history.move_number(ply + 1);
    format!("Turning point: move {number}, {side}'s {played} (loss: {loss}); {best} was better")
}

fn total(history: &AnyHistory, assessment: &Assessment, side: Side) -> String {
    let moves = || assessment.of(side).filter(|it| (!it.best.is_pass || it.is_mistake()) && it.luck.is_none());
    let count = |test: fn(&Judgement) -> bool| moves().filter(|judgement| test(judgement)).count();
    let best = format!("{} of {} best", count(|it| !it.is_mistake()), counted(count(|_| true), "move"));
    let points = |exact_only: bool| {
        let judged = assessment.of(side).filter(|judgement| judgement.proven || !exact_only);
        judged.filter_map(Judgement::points_lost).fold(0.0, |sum, loss| sum + loss)
    };
    let all_exact = count(|it| !it.proven) == 0;
    let lost = if history.info().has_chance {
        format!("{:.2}", points(false))
    } else if !history.info().has_margin {
        let results = counted(count(Judgement::changes_result), "result") + " given away";
        let unit = if assessment.is_by_playouts { "mean result" } else { "evaluation" };
        if points(false) > 0.0 { format!("{results} and {:.2} in {unit}", points(false)) } else { results }
    } else if all_exact {
        format!("{}", points(true))
    } else if count(|it| it.proven) == 0 {
        format!("{:.2}", points(false))
    } else {
        format!("{:.2} ({} in the exact endgame)", points(false), points(true))
    };
    format!("Total loss, {}: {lost}; {best}", history.side(side))
}
