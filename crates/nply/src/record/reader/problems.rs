//! Problem files: a position or a list of moves on each line, or games of PGN, PDN or SGF.

use super::move_list::MoveList;
use super::parts::{Part, Rules, WRAPPING};
use super::source::{Line, Source, each, offset};
use super::style::{Style, is_number};
use super::tokens::{Token, Tokens};
use crate::{History, Notation, TextError, Verdict, plain_text};

/// One problem of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProblemLine<G: Notation> {
    /// The number of its first line, from 1.
    pub line: usize,
    /// The game up to the position, or why there is none.
    pub history: Result<History<G>, TextError>,
    /// What follows the position and the moves: a score, and what stands after a `;`.
    pub note: String,
    /// What the game's stated result is for the side to move.
    pub verdict: Option<Verdict>,
    /// Whether the line is prose above the first problem, and so no mistake.
    pub is_title: bool,
}

/// The problems in `text`, for the game that begins at `start`.
///
/// Each is a position, a drawn board, a list of moves, or a position and moves from it. In a game with tags or
/// properties it is the position that is set up, or else the last. Lines that start with `%` or `#` are skipped.
pub fn read_problems<'a, G: Notation>(start: &G, text: &'a str) -> impl Iterator<Item = ProblemLine<G>> + use<'a, G> {
    let rules = Rules::new(start);
    // One line that can only end in a score shows what the short ones end in.
    let has_scores = text.lines().any(|line| split_score(rules.style, &plain_text(line), false).is_some());
    let problems = each(text.into(), |source| next_problem(&rules, source, has_scores));
    let first = problems.flatten().find(|it| !it.is_title).map_or(0, |it| it.line);
    let problems = each(text.into(), move |source| next_problem(&rules, source, has_scores));
    problems.flatten().map(move |problem| ProblemLine { is_title: problem.line < first, ..problem })
}

/// The next part of the file, which is a problem unless it is a comment. Any prose comes as a title.
fn next_problem<G: Notation>(
    rules: &Rules<G>,
    source: &mut Source<'_>,
    has_scores: bool,
) -> Option<Option<ProblemLine<G>>> {
    let (style, line) = (rules.style, source.line + { *source }.skip_space());
    let problem = |history| ProblemLine { line, history, note: String::new(), verdict: None, is_title: false };
    if let Some(draft) = rules.game(source) {
        let (result, mut history) = match draft.finish() {
            Ok(record) => (record.result(), record.history),
            Err(error) => return Some(Some(problem(Err(error)))),
        };
        // The moves after a set-up are its solution.
        let usual = G::variant_start(history.start().variant_name()).unwrap_or_else(|_| rules.start.clone());
        while *history.start() != usual && history.undo().is_some() {}
        let verdict = result.map(|result| result.verdict(history.position().turn()));
        return Some(Some(ProblemLine { verdict, ..problem(Ok(history)) }));
    }
    let (whole, mut draft) = (source.bare_line()?, rules.draft());
    let (text, score) = split_score(style, whole.text, has_scores).unwrap_or((whole.text, ""));
    let (start, list) = match rules.classify(Line { text, ..whole }, source, None) {
        Part::Comments(_) => return Some(None),
        Part::Moves(list) => (Ok(draft.history.clone()), list),
        Part::Position(start, list) => (start, list),
        Part::Drawn(start, _) => (start, MoveList::default()),
        Part::Field(..) | Part::Prose => {
            let error = TextError::new("neither a position nor a list of moves");
            return Some(Some(ProblemLine { is_title: true, ..problem(Err(error)) }));
        }
    };
    draft.start_at(start);
    draft.take_list(style, list.moves);
    // A problem has no warning to say that it may have been cut short, so text that is in doubt spoils it.
    let after = list.after.trim_matches(WRAPPING);
    let is_scores = after.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) || after.contains(':');
    if list.has_doubtful_text(style) && !is_scores {
        let text = if after.is_empty() { list.before.trim() } else { after };
        draft.fail(TextError::new(format!("`{text:.24}` is no move; a note starts with `;`")));
    }
    let remark =
        Tokens::bare(list.moves, style).find_map(|it| if let Token::Remark(text) = it { Some(text) } else { None });
    let notes = [score, after, remark.unwrap_or_default()].map(|it| it.trim_matches([' ', '\t', ',', '"', ';']));
    let note = notes.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(";");
    Some(Some(ProblemLine { note, ..problem(draft.finish().map(|record| record.history)) }))
}

/// Where moves are digits: the line before a score, and the rest of it. Unless it has a sign, a score
/// must be shorter than the one run of moves before it, or the file be known to `have_scores`.
fn split_score(style: Style, line: &str, have_scores: bool) -> Option<(&str, &str)> {
    let head = Some(line).filter(|_| style.has_numbers())?.split(['%', '#']).next()?;
    let mut words = head.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    let signed = words.clone().skip(1).find(|word| word.strip_prefix(['+', '-']).is_some_and(is_number));
    let (moves, second, third) = (words.next()?, words.next()?, words.next());
    let has_more = third.is_some_and(is_number);
    let is_shorter = moves.len() > second.len() + 3 * usize::from(has_more) || (have_scores && !has_more);
    let is_score = style.width.is_some() && is_number(moves) && is_number(second) && second.len() <= 3 && is_shorter;
    let score = if is_score { second } else { signed? };
    let (before, rest) = line.split_at(offset(line, score));
    let before = before.trim_end_matches([' ', '\t', ',', ';']);
    // A score within a note is that note's.
    (!before.contains(';') || is_score).then_some((before, rest))
}
