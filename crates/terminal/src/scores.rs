//! Scores and lines in the forms that `analyze` and `solve` share.

use anyhow::Result;
use nply::{Analysis, Notation, Score};
use serde_json::{Value as Json, json};

use crate::describe;
use crate::output::{self, Table};

/// The keys `result`, `margin` and `plies`. With no verdict, `result` is `otherwise`.
pub(crate) fn proof(score: Score, otherwise: Option<&str>) -> Json {
    let result = score.verdict().map(|verdict| verdict.to_string()).or(otherwise.map(str::to_owned));
    json!({ "result": result, "margin": score.margin(), "plies": score.plies() })
}

/// The keys `score` and `proven`.
pub(crate) fn score(score: Score) -> Json {
    json!({ "score": output::json_number(score.value().to_f64()), "proven": score.verdict().is_some() })
}

/// The keys `best`, `line`, `depth`, `nodes` and `seconds`.
pub(crate) fn effort<G: Notation>(analysis: &Analysis<G>) -> Json {
    json!({
        "best": analysis.best().map(G::move_text),
        "line": describe::move_texts::<G>(&analysis.line),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_secs_f64(),
    })
}

/// What a search has found so far, in a line.
pub(crate) fn progress<G: Notation>(analysis: &Analysis<G>) -> String {
    let line = nply::printable(&describe::moves::<G>(&analysis.line));
    format!("depth {}, {} nodes, {}: {line}", analysis.depth, output::count(analysis.nodes), analysis.score)
}

/// The analysis for people to read. `caveat` follows a score that is not proven.
pub(crate) fn print<G: Notation>(position: &G, analysis: &Analysis<G>, caveat: &str) -> Result<()> {
    let (score, side) = (analysis.score, G::side_name(position.turn()));
    let certainty = if score.verdict().is_some() { "proven" } else { caveat };
    let best = analysis.best().map_or("none: the game is over".to_owned(), G::move_text);
    output::line(&format!("Best move  {best}\nScore      {score} for {side} ({certainty})"))?;
    if !analysis.line.is_empty() {
        output::line(&format!("Line       {}", describe::moves::<G>(&analysis.line)))?;
    }
    let (nodes, time) = (output::count(analysis.nodes), output::time(analysis.elapsed));
    output::line(&format!("Searched   depth {}, {nodes} nodes, {time}", analysis.depth))?;
    print_moves(analysis)
}

/// The score of every move, if they were asked for.
pub(crate) fn print_moves<G: Notation>(analysis: &Analysis<G>) -> Result<()> {
    if analysis.moves.is_empty() {
        return Ok(());
    }
    let mut table = Table::new(["<move", "score", "<proven", "<line"]);
    for scored in &analysis.moves {
        let proven = if scored.score.verdict().is_some() { "yes" } else { "no" };
        let line = describe::moves::<G>(&scored.line);
        table.row([G::move_text(scored.mv), scored.score.to_string(), proven.to_owned(), line]);
    }
    output::line(&format!("\n{}", table.render()))
}
