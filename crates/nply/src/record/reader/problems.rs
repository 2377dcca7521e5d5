//! Problem files: a position or a list of moves on each line, or games of PGN, PDN or SGF.

use std::borrow::Cow;

use super::bare::{Content, MoveList, Rules, offset, stated_turn};
use super::draft::Draft;
use super::pgn::{self, Token, Tokens};
use super::sgf;
use super::source::{Format, Line, Source, narrowed};
use super::style::{Style, is_number};
use crate::{History, Notation, Side, TextError, Verdict};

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
    let (text, rules) = (narrowed(Cow::from(text)), Rules::new(start));
    // One line that can only end in a score shows what the short ones end in.
    let has_scores = text.lines().any(|line| split_score(rules.style, line, false).is_some());
    let reader = Problems { rules, has_scores };
    let mut source = Source::new(&text);
    let first = std::iter::from_fn(|| reader.next(&mut source)).find(|it| !it.is_title).map_or(0, |it| it.line);
    let mut place = (0, 1);
    std::iter::from_fn(move || {
        let mut source = Source { rest: &text[place.0..], line: place.1 };
        let problem = reader.next(&mut source)?;
        place = (text.len() - source.rest.len(), source.line);
        Some(ProblemLine { is_title: problem.line < first, ..problem })
    })
}

struct Problems<G> {
    rules: Rules<G>,
    has_scores: bool,
}

impl<G: Notation> Problems<G> {
    /// Any prose comes as a title.
    fn next(&self, source: &mut Source<'_>) -> Option<ProblemLine<G>> {
        let (rules, mut turn) = (&self.rules, None);
        loop {
            let line = source.line + { *source }.skip_space();
            let problem = |history| ProblemLine { line, history, note: String::new(), verdict: None, is_title: false };
            let draft = match source.format()? {
                Format::Tags => pgn::read(rules, source),
                Format::Properties => sgf::read(&rules.start, source),
                Format::Remark => {
                    source.remark();
                    continue;
                }
                Format::Bare => match self.bare(source.bare_line()?, source, &mut turn) {
                    Some(problem) => return Some(problem),
                    None => continue,
                },
            };
            return Some(draft.finish().map_or_else(
                |error| problem(Err(error)),
                |record| {
                    let (result, mut history) = (record.result(), record.history);
                    // The moves after a set-up are its solution.
                    let usual =
                        G::variant_start(history.start().variant_name()).unwrap_or_else(|_| rules.start.clone());
                    while *history.start() != usual && history.undo().is_some() {}
                    let verdict = result.map(|result| result.verdict(history.position().turn()));
                    ProblemLine { verdict, ..problem(Ok(history)) }
                },
            ));
        }
    }

    /// `None` for a comment, or a line that gives the `turn` on the board below it.
    fn bare(&self, line: Line<'_>, below: &mut Source<'_>, turn: &mut Option<Side>) -> Option<ProblemLine<G>> {
        let (rules, mut is_title) = (&self.rules, false);
        let (text, score) = split_score(rules.style, line.text, self.has_scores).unwrap_or((line.text, ""));
        let (start, list) = match rules.classify(Line { text, ..line }, below, None) {
            Content::Comments => return None,
            Content::Moves(list) => (Ok(rules.usual()), list),
            Content::Position(position, list) => (Ok(position), list),
            Content::Drawn(board) => (board.position(&rules.start, turn.take()), MoveList::default()),
            Content::Refused(error) => (Err(error), MoveList::default()),
            Content::Result | Content::Field(..) | Content::Prose => {
                let mut ahead = *below;
                let next = stated_turn(rules.style.sides, line.text).and_then(|side| Some((side, ahead.bare_line()?)));
                *turn = next
                    .filter(|&(_, next)| matches!(rules.classify(next, &mut ahead, None), Content::Drawn(_)))
                    .map(|it| it.0);
                is_title = turn.is_none().then_some(true)?;
                (Err(TextError::new("neither a position nor a list of moves")), MoveList::default())
            }
        };
        let remark = Tokens::bare(list.moves, rules.style)
            .find_map(|it| if let Token::Remark(text) = it { Some(text) } else { None });
        let notes =
            [score, list.after, remark.unwrap_or_default()].map(|it| it.trim_matches([' ', '\t', ',', '"', ';']));
        let note = notes.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(";");
        let history = start.and_then(|start| played(rules.style, start, list));
        Some(ProblemLine { line: line.number, history, note, verdict: None, is_title })
    }
}

fn played<G: Notation>(style: Style, start: History<G>, list: MoveList<'_>) -> Result<History<G>, TextError> {
    let mut draft = Draft::new(start);
    draft.take_list(style, list.moves);
    draft.end_moves();
    // A problem has no warning to say that it may have been cut short, so text that is in doubt spoils it.
    let after = list.after.trim_matches([' ', '\t', ',', '"']);
    let is_scores = after.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) || after.contains(':');
    if list.has_doubtful_text(style) && !is_scores {
        let text = if after.is_empty() { list.before.trim() } else { after };
        draft.fail(TextError::new(format!("`{text:.24}` is no move; a note starts with `;`")));
    }
    draft.failure.map_or(Ok(draft.history), Err)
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
