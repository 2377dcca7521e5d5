//! Numbers and words as people read them.

use std::time::Duration;

/// `1,234,567`.
pub fn count(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 game` or `2,010 games`; `1 ply` or `8 plies`.
pub fn counted(number: impl TryInto<u128>, noun: &str) -> String {
    match (number.try_into().unwrap_or(0), noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{} {stem}ies", count(number)),
        (number, None) => format!("{} {noun}s", count(number)),
    }
}

/// `0.4 ms`, `85 ms` or `2.31 s`.
pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1000.0),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{seconds:.2} s"),
    }
}

/// `512 B`, `5.2 MB` or `3.1e55 B`.
pub fn size(bytes: f64) -> String {
    let power = (bytes.max(1.0).log2() / 10.0) as usize;
    match ["B", "KB", "MB", "GB", "TB", "PB"].get(power) {
        Some(&"B") => format!("{bytes:.0} B"),
        Some(unit) => format!("{:.1} {unit}", bytes / 1024f64.powi(power as i32)),
        None => format!("{bytes:.1e} B"),
    }
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
