//! Problem files: a position or a list of moves on each line.

use super::lines::Lines;
use super::looks::Looks;
use super::moves::{after, is_prose};
use crate::{Notation, TextError};

/// One problem of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProblemLine<G> {
    /// The number of its line, from 1.
    pub line: usize,
    /// The position, or why the line is not one.
    pub position: Result<G, TextError>,
    /// What follows the first `;`.
    pub note: String,
    /// Whether the line is prose above the first problem, and so no mistake.
    pub is_title: bool,
}

/// The problems in `text`, for the game that begins at `start`.
///
/// Each line is a position, a list of moves, or a position and moves from it.
/// Blank lines and those that start with `%` or `#` are skipped.
pub fn read_problems<G: Notation>(start: &G, text: &str) -> Vec<ProblemLine<G>> {
    let looks = Looks::of(start);
    let mut lines = Lines::new(text);
    let mut problems: Vec<ProblemLine<G>> = Vec::new();
    while let Some(mut line) = lines.next() {
        let mut is_title = false;
        let position = after(start, &line.text).or_else(|error| match lines.position(&mut line, &looks) {
            Some(placed) => placed.and_then(|(position, moves)| after(&position, &moves)),
            None if is_prose(start, &line.text, &looks) => {
                is_title = problems.last().is_none_or(|above| above.is_title);
                Err(TextError::new(format!("neither a position nor a list of moves: {error}")))
            }
            None => Err(error),
        });
        problems.push(ProblemLine { line: line.number, position, note: line.note, is_title });
    }
    // With nothing under them they are no titles.
    if problems.last().is_some_and(|last| last.is_title) {
        problems.iter_mut().for_each(|problem| problem.is_title = false);
    }
    problems
}
