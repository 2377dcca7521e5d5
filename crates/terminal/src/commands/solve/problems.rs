//! The file of `--file`.

use std::path::Path;

use anyhow::{Result, ensure};
use nply::{Notation, record};

use crate::{App, files, output};

/// A line of a problem file.
pub(super) struct Problem<G> {
    /// From 1.
    pub(super) line: usize,
    /// The problem, or why the line is not one.
    pub(super) content: Result<Posed<G>, String>,
}

pub(super) struct Posed<G> {
    pub(super) position: G,
    /// The margin that the line's note gives the side to move.
    pub(super) expected: Option<i32>,
}

/// The lines of a problem file. There is at least one.
pub(super) fn read<G: Notation>(app: &App<G>, path: &Path) -> Result<Vec<Problem<G>>> {
    let lines = record::read_problems(&app.start, &files::text(&files::read(path)?, path)?);
    ensure!(!lines.is_empty(), "{} holds no position and no list of moves", files::name(path));
    let pose = |problem: record::ProblemLine<G>| {
        let expected = (app.expected_margin)(&problem.note);
        let posed = problem.position.and_then(|position| Ok(Posed { position, expected: expected? }));
        Problem { line: problem.line, content: posed.map_err(|reason| reason.to_string()) }
    };
    let (titles, lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.is_title);
    for title in titles {
        output::note(&format!("{}, line {}: skipped as a title", files::name(path), title.line));
    }
    Ok(lines.into_iter().map(pose).collect())
}
