//! The course of a game as bars of ASCII.

use nply::{Side, Value};
use nply_session::door::AnyHistory;
use nply_session::review::{Assessment, Standing};

/// The rows on each side of the axis.
const HEIGHT: usize = 4;
const MOST_COLUMNS: usize = 70;
const LABEL_WIDTH: usize = 7;

/// The standing after each move, the first side's lead upwards.
pub(super) fn graph(history: &AnyHistory, assessment: &Assessment) -> Vec<String> {
    let has_margin = history.facts().has_margin;
    let numbered = assessment.moves.iter().enumerate().filter(|&(ply, _)| !history.is_pass_at(ply));
    let standings: Vec<_> = numbered.map(|(_, judgement)| judgement.as_ref().map(|it| it.after)).collect();
    let (plies, numbers) = (standings.len(), Vec::from_iter(history.move_numbers().into_iter().flatten()));
    // A long game shares a column among several moves, and a short one gives each move several.
    let step = plies.div_ceil(MOST_COLUMNS).max(1);
    let repeat = (MOST_COLUMNS / plies.max(1)).clamp(1, 3);
    let columns: Vec<Option<Standing>> = standings.chunks(step).map(|chunk| *chunk.last()?).collect();
    let points = columns.iter().flatten().filter(|standing| standing.value.plies().is_none());
    let scale = points.map(|standing| standing.value.to_f64().abs().ceil()).fold(1.0, f64::max);

    let row = |level: isize| {
        let label = match level.unsigned_abs() {
            0 => "0".to_owned(),
            HEIGHT if has_margin => format!("{:+}", scale * level.signum() as f64),
            HEIGHT => if level > 0 { "win" } else { "loss" }.to_owned(),
            _ => String::new(),
        };
        let cell =
            |standing: &Option<Standing>| match standing.map(|it| (height(it.value, scale, has_margin), it.proven)) {
                _ if level == 0 => "-",
                Some((height, proven)) if height * level >= level * level => [":", "#"][usize::from(proven)],
                _ => " ",
            };
        let cells: String = columns.iter().map(|standing| cell(standing).repeat(repeat)).collect();
        format!("{label:>LABEL_WIDTH$} |{cells}").trim_end().to_owned()
    };
    let mut lines = vec![format!("For {}, after each move (# exact, : estimated)", history.side(Side::First))];
    lines.extend((-(HEIGHT as isize)..=HEIGHT as isize).rev().map(row));
    lines.push(format!("{:>LABEL_WIDTH$}  {}", "move", move_numbers(&numbers, step, repeat)));
    lines
}

/// The length of a bar. Any lead shows, and without a margin only a forced win reaches the top.
fn height(value: Value, scale: f64, has_margin: bool) -> isize {
    let tallest = if has_margin { HEIGHT } else { HEIGHT - 1 };
    let rows =
        if value.plies().is_some() { HEIGHT as f64 } else { (value.to_f64().abs() / scale * tallest as f64).ceil() };
    rows.copysign(value.to_f64()) as isize
}

/// Some moves' numbers, each starting under its column.
fn move_numbers(numbers: &[usize], step: usize, repeat: usize) -> String {
    let (plies, every) = (numbers.len(), [10, 5, 1][repeat - 1]);
    let mut line = String::new();
    for column in (0..plies.div_ceil(step)).filter(|column| *column == 0 || (column + 1) % every == 0) {
        let number = numbers[plies.min((column + 1) * step) - 1];
        line = format!("{line:<width$}{number}", width = column * repeat);
    }
    line
}
