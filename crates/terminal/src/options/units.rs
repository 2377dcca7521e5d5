//! Times and sizes as people type them.

use std::time::Duration;

/// Reads `500ms`, `1.5s` or `2m`. A bare 0 needs no unit.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|error| format!("{error}; write a time like 500ms, 10s or 2m"))
}

/// Reads `256M`, `1.5GB` or `4096`. A kilobyte is 1,024 bytes.
pub(super) fn parse_size(text: &str) -> Result<usize, String> {
    let digits = text.trim().trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text.trim()[digits.len()..].to_ascii_uppercase();
    let unit = unit.strip_suffix("IB").filter(|unit| !unit.is_empty()).or(unit.strip_suffix('B')).unwrap_or(&unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (digits.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number >= 0.0 => Ok((number * 1024f64.powi(power as i32)) as usize),
        _ => Err("write a size like 512K, 256M or 2G".to_owned()),
    }
}
