//! Scores and lines in the forms that `analyze` and `solve` share.

use anyhow::Result;
use nply::Score;
use nply_session::erased::{AnyAnalysis, Report};
use nply_session::{describe, words};

use super::columns::TextTable;
use super::streams::line;

/// What a search has found so far, in a line.
pub fn progress(so_far: &dyn Report) -> String {
    let analysis = so_far.best_line();
    let line = nply::printable(&describe::moves(&analysis.line));
    format!("depth {}, {} nodes, {}: {line}", analysis.depth, words::count(analysis.nodes), analysis.score)
}

/// The analysis for people to read. `caveat` follows a score that is not proven.
pub(crate) fn print(side: &str, analysis: &AnyAnalysis, caveat: &str) -> Result<()> {
    let score = analysis.score;
    let certainty = if score.is_estimate() { caveat.to_owned() } else { proof(score) };
    let no_move = if score.verdict().is_some() { "none: the game is over" } else { "none: a roll is due" };
    let best = analysis.best().map_or(no_move, |mv| &mv.text);
    line(&format!("Best move  {best}\nScore      {score} for {side} ({certainty})"))?;
    if !analysis.line.is_empty() {
        line(&format!("Line       {}", describe::moves(&analysis.line)))?;
    }
    let (nodes, time) = (words::count(analysis.nodes), words::time(analysis.elapsed));
    let playouts =
        if analysis.playouts > 0 { format!(" {} playouts,", words::count(analysis.playouts)) } else { String::new() };
    line(&format!("Searched   depth {}, {nodes} nodes,{playouts} {time}", analysis.depth))?;
    print_moves(analysis)
}

/// `proven`, with any bound on the error. That is rounded up.
pub(crate) fn proof(score: Score) -> String {
    let error = score.error().filter(|&error| error > 0.0);
    error.map_or("proven".to_owned(), |error| format!("proven to within {:.1e}", 1.05 * error))
}

/// The score of every move, if they were asked for.
pub(crate) fn print_moves(analysis: &AnyAnalysis) -> Result<()> {
    if analysis.moves.is_empty() {
        return Ok(());
    }
    let mut table = TextTable::new(["<move", "score", "<proven", "<line"]);
    for scored in &analysis.moves {
        let proven = if scored.score.is_estimate() { "no" } else { "yes" };
        let line = describe::moves(&scored.line);
        table.row([scored.mv.text.clone(), scored.score.to_string(), proven.to_owned(), line]);
    }
    line(&format!("\n{}", table.render()))
}
