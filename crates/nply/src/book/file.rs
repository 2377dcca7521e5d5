//! A book as text: a header, a line for each position, and a checksum.
//!
//! Positions and moves are in the game's notation, which outlasts any hash key.

use std::fmt;
use std::str::FromStr;

use super::entries::{Book, BookError, Entry, MAGIC, MOST_POSITIONS, VERSION};
use crate::notation::stored_variant;
use crate::notation::written;
use crate::{Notation, Score, Value, printable};

const PROVEN: &str = "proven";
const ESTIMATED: &str = "estimated";

/// Writes the book's file.
impl<G: Notation> fmt::Display for Book<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = stored_variant::<G>(self.variant());
        let variant = (!variant.is_empty()).then(|| format!("variant {variant}"));
        let header = [format!("{MAGIC} {VERSION}"), format!("game {}", G::game_name())];
        let mut checksum = Checksum::default();
        for line in header.into_iter().chain(variant).chain(self.entries().iter().map(entry_line)) {
            checksum.add(&line);
            writeln!(f, "{line}")?;
        }
        writeln!(f, "{}", checksum.line())
    }
}

/// Reads a book's file, and refuses one that is damaged or for another game.
impl<G: Notation> FromStr for Book<G> {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Book<G>, BookError> {
        if const { G::HAS_CHANCE } {
            return Err(crate::Error::NotForDice("an opening book").into());
        }
        let mut lines = checked_lines(text.trim_start_matches('\u{feff}'))?.skip(1).peekable();
        let game = lines.next().and_then(|(line, _)| line.strip_prefix("game "));
        let game = game.ok_or_else(|| damaged("its second line does not name a game"))?;
        if game != G::game_name() {
            return Err(BookError::OtherGame { found: excerpt(game), expected: G::game_name() });
        }
        let variant =
            lines.next_if(|(line, _)| line.starts_with("variant ")).and_then(|(line, _)| line.split_once(' '));
        let entries = lines.enumerate().map(|(index, (line, number))| {
            let entry = if index >= MOST_POSITIONS { Err("too many positions".to_owned()) } else { parse_entry(line) };
            entry.map_err(|reason| damaged(&format!("line {number}: {reason}")))
        });
        let book = Book::<G>::new(entries.collect::<Result<_, _>>()?);
        let variant = variant.map_or(book.variant(), |(_, name)| name);
        if book.entries.iter().any(|entry| entry.position.variant_name() != variant) {
            return Err(damaged("it holds a position of another variant"));
        }
        if book.index.len() == book.entries.len() { Ok(book) } else { Err(damaged("it holds a position twice")) }
    }
}

/// CRC-32 of lines, each ended by a line feed whatever the file has there.
#[derive(Default)]
struct Checksum(crc32fast::Hasher);

impl Checksum {
    fn add(&mut self, line: &str) {
        self.0.update(line.as_bytes());
        self.0.update(b"\n");
    }

    fn line(self) -> String {
        format!("checksum {:08x}", self.0.finalize())
    }
}

/// The lines before the checksum, each with its number, if `text` is a whole book of a known version.
fn checked_lines(text: &str) -> Result<impl Iterator<Item = (&str, usize)>, BookError> {
    let version = text.trim_start().lines().next().and_then(|line| line.strip_prefix(MAGIC));
    match version.ok_or(BookError::NotABook)?.trim().parse() {
        Ok(1..=VERSION) => {}
        Ok(other) => return Err(BookError::Version(other)),
        Err(_) => return Err(damaged("its first line gives no version")),
    }
    let parts = text.trim_end().rsplit_once('\n').filter(|(_, last)| last.trim_start().starts_with("checksum "));
    let (body, last) = parts.ok_or_else(|| damaged("it is cut short, or does not end with its checksum"))?;
    let lines = |trims: bool| {
        let lines = body.trim_end_matches('\r').lines().map(move |line| if trims { line.trim() } else { line });
        lines.zip(1..).filter(|(line, _)| !line.trim().is_empty())
    };
    let is_whole = |&trims: &bool| {
        let mut checksum = Checksum::default();
        lines(trims).for_each(|(line, _)| checksum.add(line));
        checksum.line() == last.trim_start()
    };
    // A space at the end of a line may be an editor's, or part of a position. The checksum tells which.
    [false, true].into_iter().find(is_whole).map(lines).ok_or_else(|| damaged("its contents do not match its checksum"))
}

fn entry_line<G: Notation>(entry: &Entry<G>) -> String {
    let mark = if entry.score.is_proven() { PROVEN } else { ESTIMATED };
    let moves: Vec<String> = entry.moves.iter().map(|&mv| entry.position.move_text_here(mv)).collect();
    format!("{mark}\t{}\t{}\t{}", entry.score.value(), moves.join(" "), entry.position.position_text())
}

fn parse_entry<G: Notation>(line: &str) -> Result<Entry<G>, String> {
    let [mark, value, moves, position] = line.splitn(4, '\t').collect::<Vec<_>>()[..] else {
        return Err("it does not have four fields".to_owned());
    };
    let value = parse_value(value).ok_or_else(|| format!("`{}` is not a score", excerpt(value)))?;
    let score = match mark {
        PROVEN => Score::exact::<G>(value),
        ESTIMATED => Score::estimate(value),
        _ => return Err(format!("`{}` is neither `{PROVEN}` nor `{ESTIMATED}`", excerpt(mark))),
    };
    let position = G::parse_position(position).map_err(|error| error.to_string())?;
    let mut best = Vec::new();
    for text in moves.split(' ') {
        let mv = written(&position, &|written| written == text).filter(|mv| !best.contains(mv));
        best.push(mv.ok_or_else(|| format!("the move `{}` is not legal there, or is given twice", excerpt(text)))?);
    }
    Ok(Entry { position, score, moves: best })
}

/// Reads what a [`Value`] displays as.
fn parse_value(text: &str) -> Option<Value> {
    match text.split_once(" in ") {
        Some(("win", plies)) => plies.parse().ok().map(Value::win_in),
        Some(("loss", plies)) => plies.parse().ok().map(Value::loss_in),
        _ => {
            let points = text.parse::<f64>().ok().filter(|points| points.abs() <= f64::from(Value::MAX_POINTS))?;
            Some(Value::hundredths((points * 100.0).round() as i32))
        }
    }
}

fn damaged(reason: &str) -> BookError {
    BookError::Damaged(reason.to_owned())
}

/// Enough of a file's text to recognise it by.
fn excerpt(text: &str) -> String {
    printable(&text.chars().take(40).collect::<String>())
}
