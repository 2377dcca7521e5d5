//! Limits on a search, as people give them.

use std::time::Duration;

use nply::Query;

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
