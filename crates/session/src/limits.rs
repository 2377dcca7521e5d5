//! Limits on a search, as people give them.

use std::time::Duration;

use nply::Query;

use crate::erased::Algorithm;

const TIME_TO_ANALYZE: Duration = Duration::from_secs(1);
/// Where positions repeat, a draw that does not fit in memory is never proven, so a solve needs some end.
pub const TIME_IF_POSITIONS_REPEAT: Duration = Duration::from_secs(30);

/// Reads `500ms`, `1.5s` or `2m`. A bare 0 needs no unit.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|error| format!("{error}; write a time like 500ms, 10s or 2m"))
}

/// A query with those of these limits that are given.
pub fn limits(depth: Option<u32>, nodes: Option<u64>, time: Option<Duration>) -> Query {
    let query = depth.into_iter().fold(Query::new(), Query::depth);
    let query = nodes.into_iter().fold(query, Query::nodes);
    time.into_iter().fold(query, Query::time)
}

/// How `analyze` searches, and within which limits, given what was asked for.
pub fn analysis_plan(
    algorithm: Option<Algorithm>,
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
) -> (Algorithm, Query) {
    // A depth does not bound playouts.
    let has_playouts = matches!(algorithm, Some(Algorithm::Mcts | Algorithm::Uct | Algorithm::Puct));
    let is_bounded = nodes.is_some() || (depth.is_some() && !has_playouts);
    let query = limits(depth, nodes, time.or((!is_bounded).then_some(TIME_TO_ANALYZE)));
    match algorithm {
        // The textbook value knows nothing of the game's past.
        None | Some(Algorithm::Pvs) if query.is_depth_only() => (Algorithm::Alone, query),
        chosen => (chosen.unwrap_or(Algorithm::Hybrid), query),
    }
}
