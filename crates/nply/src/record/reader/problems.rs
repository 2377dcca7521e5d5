//! Problem files: a position or a list of moves on each line.

use super::content::{Content, Rules};
use super::grid::stated_turn;
use super::movetext::Replay;
use super::scan::{Kind, Scanner, narrowed};
use super::transcript::Span;
use crate::record::cursor::Cursor;
use crate::{History, Notation, TextError};

/// One problem of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProblemLine<G> {
    /// The number of its line, from 1.
    pub line: usize,
    /// The position, or why the line is not one.
    pub position: Result<G, TextError>,
    /// What follows the position and the moves: a score, and what stands after a `;`.
    pub note: String,
    /// Whether the line is prose above the first problem, and so no mistake.
    pub is_title: bool,
}

/// The problems in `text`, for the game that begins at `start`.
///
/// Each is a position, a drawn board, a list of moves, or a position and moves from it.
/// Blank lines and those that start with `%` or `#` are skipped.
pub fn read_problems<G: Notation>(start: &G, text: &str) -> Vec<ProblemLine<G>> {
    let typed = |ProblemLine { line, position, note, is_title }: Untyped| {
        let position = position.map(|game| game.into_history::<G>().position().clone());
        ProblemLine { line, position, note, is_title }
    };
    read(Box::new(History::new(start.clone())), text).into_iter().map(typed).collect()
}

type Untyped = ProblemLine<Box<dyn Cursor>>;

fn read(start: Box<dyn Cursor>, text: &str) -> Vec<Untyped> {
    let (text, mut rules) = (narrowed(text.into()), Rules::new(start));
    let mut scanner = Scanner { rest: &text, number: 1 };
    // One line that can only end in a score shows what the short ones end in.
    rules.has_scores = { scanner }.any(|line| rules.scored(Span::whole(&rules.shapes, &line.text)).is_some());
    let (mut problems, mut turn) = (Vec::<Untyped>::new(), None);
    while let Some(line) = scanner.next() {
        let mut is_title = false;
        let content = match line.kind {
            Kind::Remark => continue,
            Kind::Text => rules.classify(&line, &mut scanner, None),
            Kind::Tags | Kind::Properties(_) => Content::Position(
                Err(TextError::new("a problem is a position or moves, not a saved game")),
                Span::default(),
            ),
        };
        let (position, span) = match content {
            Content::Comments => continue,
            Content::Moves(span) => (Ok(rules.start.fork()), span),
            Content::Position(position, span) => (position, span),
            Content::Drawn(drawn) => (drawn.position(&*rules.start, turn.take()), Span::default()),
            Content::Result | Content::Field(..) | Content::Prose => {
                turn = stated_turn(&*rules.start, &line.text);
                let mut below = scanner;
                let next = below.next_text().filter(|_| turn.is_some());
                if next.is_some_and(|next| matches!(rules.classify(&next, &mut below, None), Content::Drawn(_))) {
                    continue;
                }
                turn = None;
                is_title = problems.last().is_none_or(|above| above.is_title);
                (Err(TextError::new("neither a position nor a list of moves")), Span::default())
            }
        };
        let position = position.and_then(|position| played(&rules, position, &span));
        let note = [span.after.trim_matches([' ', '\t', ',', '"', ';']), span.note]
            .into_iter()
            .filter(|part| !part.is_empty());
        problems.push(ProblemLine { line: line.number, position, note: note.collect::<Vec<_>>().join(";"), is_title });
    }
    // With nothing under them they are no titles.
    if problems.last().is_some_and(|last| last.is_title) {
        problems.iter_mut().for_each(|problem| problem.is_title = false);
    }
    problems
}

fn played(rules: &Rules, position: Box<dyn Cursor>, span: &Span) -> Result<Box<dyn Cursor>, TextError> {
    let mut replay = Replay::new(position);
    replay.feed(&rules.shapes, span.moves, &[]);
    replay.finish();
    // A problem has no warning to say that it may have been cut short, so text that is in doubt spoils it.
    let is_scores =
        span.after.trim_matches([' ', '\t', ',', '"']).starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c))
            || span.after.contains(':');
    if span.doubt.is_some() && !is_scores && replay.failure.is_none() {
        let text = if span.after.trim().is_empty() { span.before } else { span.after };
        let stray = format!("`{:.24}` is no move; a note starts with `;`", text.trim());
        return Err(TextError::new(span.doubt.filter(|_| text.is_empty()).unwrap_or(&stray)));
    }
    replay.failure.map_or_else(|| Ok(replay.cursor.fork()), Err)
}
