//! The course of a game as bars of ASCII.

use nply::{Side, Value};
use nply_session::erased::AnyHistory;
use nply_session::review::{Assessment, Standing, graph_heights, graph_scale};

/// The rows on each side of the axis.
const HEIGHT: usize = 4;
const MOST_COLUMNS: usize = 70;
const LABEL_WIDTH: usize = 7;

/// The standing after each move, the first side's lead upwards.
pub(super) fn graph(history: &AnyHistory, assessment: &Assessment) -> Vec<String> {
    let counts_points = history.info().has_margin || history.info().has_chance;
    let numbered = assessment.moves.iter().enumerate().filter(|&(ply, _)| !history.is_pass_at(ply));
    let standings: Vec<_> = numbered.map(|(_, judgement)| judgement.as_ref().map(|it| it.after)).collect();
    let (plies, numbers) = (standings.len(), Vec::from_iter(history.move_numbers().into_iter().flatten()));
    // A long game shares a column among several moves, and a short one gives each move several.
    let step = plies.div_ceil(MOST_COLUMNS).max(1);
    let repeat = (MOST_COLUMNS / plies.max(1)).clamp(1, 3);
    let columns: Vec<Option<Standing>> = standings.chunks(step).map(|chunk| *chunk.last()?).collect();
    let values: Vec<Option<Value>> = columns.iter().map(|standing| standing.map(|it| it.value)).collect();
    let bar = |(standing, height): (&Option<Standing>, Option<f64>)| {
        standing.zip(height).map(|(it, height)| (rows(height, counts_points || it.value.plies().is_some()), it.proven))
    };
    let bars: Vec<Option<(isize, bool)>> = columns.iter().zip(graph_heights(&values)).map(bar).collect();

    let row = |level: isize| {
        let label = match level.unsigned_abs() {
            0 => if history.info().counts_chances() { "50%" } else { "0" }.to_owned(),
            HEIGHT if history.info().counts_chances() => {
                format!("{}%", 50.0 + graph_scale(&values) * level.signum() as f64)
            }
            HEIGHT if counts_points => format!("{:+}", graph_scale(&values) * level.signum() as f64),
            HEIGHT => if level > 0 { "win" } else { "loss" }.to_owned(),
            _ => String::new(),
        };
        let cell = |bar: &Option<(isize, bool)>| match *bar {
            _ if level == 0 => "-",
            Some((height, proven)) if height * level >= level * level => [":", "#"][usize::from(proven)],
            _ => " ",
        };
        let cells: String = bars.iter().map(|bar| cell(bar).repeat(repeat)).collect();
        format!("{label:>LABEL_WIDTH$} |{cells}").trim_end().to_owned()
    };
    let mut lines = vec![format!("For {}, after each move (# exact, : estimated)", history.side(Side::First))];
    lines.extend((-(HEIGHT as isize)..=HEIGHT as isize).rev().map(row));
    lines.push(format!("{:>LABEL_WIDTH$}  {}", "move", move_numbers(&numbers, step, repeat)));
    lines
}

/// The length of a bar. Any lead shows, and without a margin only a forced win reaches the top.
fn rows(height: f64, may_reach_top: bool) -> isize {
    (height.abs() * (HEIGHT - usize::from(!may_reach_top)) as f64).ceil().copysign(height) as isize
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
