//! Finding the moves in a line that may have other text around them.

use super::scan::comment_index;
use super::shapes::Shapes;
use crate::record::result::Stated;
use crate::typed_moves::without_move_number;

/// What divides the cells of a row.
pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// A line cut into its moves and the text around them.
#[derive(Clone, Copy, Default)]
pub(super) struct Span<'a> {
    pub(super) before: &'a str,
    pub(super) moves: &'a str,
    pub(super) after: &'a str,
    /// What follows the mark that starts a comment.
    pub(super) note: &'a str,
    /// Why the cut may be wrong.
    pub(super) doubt: Option<&'static str>,
}

const NOT_MOVES: &str = "the text beside its moves is kept as a comment";

impl<'a> Span<'a> {
    /// All of `text` as moves, but for a comment at its end.
    pub(super) fn whole(shapes: &Shapes, text: &'a str) -> Span<'a> {
        let starts_note = |&(at, mark): &(usize, &str)| mark == ";" || text[..at].ends_with([' ', '\t']);
        let Some((at, mark)) = text.match_indices([';', '#', '%']).find(starts_note) else {
            return Span { moves: text, ..Span::default() };
        };
        let (moves, note) = (&text[..at], &text[at + 1..]);
        // A semicolon separates moves if one follows it at once, or nothing but moves does.
        let is_moves = |item: &str| {
            let mut words = words(shapes, item).filter(|word| !is_filler(word.text));
            let Some(first) = words.next().filter(|first| first.moves > 0) else { return false };
            (first.at == 0 || words.all(|word| word.moves > 0)) && !item.contains(':')
        };
        let has_moves = !moves.contains(char::is_alphanumeric) || words(shapes, moves).any(|word| word.moves > 0);
        let is_note = has_moves && (mark != ";" || shapes.is_numeric || !note.split(';').any(is_moves));
        if is_note { Span { moves, note, ..Span::default() } } else { Span { moves: text, ..Span::default() } }
    }

    /// Where moves are digits: the moves and then a score, as in test sets. Unless it has a sign,
    /// a score must be shorter than the run of moves before it, or the file be known to `have_scores`.
    pub(super) fn scored(self, shapes: &Shapes, has_width: bool, have_scores: bool) -> Option<Span<'a>> {
        let words: Vec<Word> = words(shapes, self.moves).collect();
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_signed = |word: &Word| word.text.strip_prefix(['+', '-']).is_some_and(is_number);
        let (score, doubt) = match &words[..] {
            [first, others @ .., last] if is_signed(last) && !is_signed(first) && !others.iter().any(is_signed) => {
                (last, None)
            }
            [moves, score, others @ ..] if has_width && is_number(moves.text) && score.text.len() <= 3 => {
                let is_apart = moves.text.len() > score.text.len() + 3 * usize::from(!others.is_empty());
                let is_score =
                    is_signed(score) || (is_number(score.text) && (is_apart || (have_scores && others.is_empty())));
                (is_score.then_some(score)?, Some("the number after its moves is taken for a score"))
            }
            _ => return None,
        };
        let (moves, after) = self.moves.split_at(score.at);
        Some(Span { moves, after, doubt, ..self })
    }

    /// Doubts a row of numbers that grow longer, since no list of moves is grouped so.
    pub(super) fn checked_for_columns(self, shapes: &Shapes) -> Span<'a> {
        let is_number = |word: &Word| shapes.is_numeric && word.text.bytes().all(|byte| byte.is_ascii_digit());
        let grows = || {
            let mut counts = words(shapes, self.moves).filter(is_number).map(|word| word.moves);
            counts.next().is_some_and(|first| counts.any(|count| count > first + 1))
        };
        let doubt = "all its numbers are read as moves; a table needs a heading with a column `moves`";
        Span { doubt: self.doubt.or((shapes.is_numeric && grows()).then_some(doubt)), ..self }
    }

    /// The part from the first word that could be moves to the last, and how many moves that is.
    pub(super) fn narrowed(self, shapes: &Shapes) -> Option<(Span<'a>, usize)> {
        let text = self.moves;
        let mut words: Vec<Word> = words(shapes, text).collect();
        // The numbers in a label are no moves.
        let label = text
            .find(':')
            .filter(|&at| shapes.is_vague() && !shapes.uses(':') && text[..at].contains(char::is_alphabetic));
        words.retain(|word| label.is_none_or(|at| word.at > at));
        let first = words.iter().position(|word| word.moves > 0)?;
        let last = words.iter().rposition(|word| word.moves > 0)?;
        let is_spaced = words[last].moves == 1;
        // A short word beside single moves is a mistyped one.
        let is_slip = |word: &Word| {
            is_spaced && word.text.len() <= shapes.longest_move() && word.text.chars().all(char::is_alphabetic)
        };
        let opens = |word: &&Word| {
            is_filler(word.text) && !matches!(word.text, "*" | "-") && Stated::parse(word.text).is_none()
        };
        let from = first - words[..first].iter().rev().take_while(opens).count();
        let mut to = last + words[last + 1..].iter().take_while(|word| is_filler(word.text)).count();
        to += usize::from(to + 2 == words.len() && is_slip(&words[to + 1]));
        let span = self.cut(words[from].at, words[to].at + words[to].text.len());
        let may_be_move = span.after.contains(char::is_alphanumeric) && is_spaced;
        let is_doubtful =
            may_be_move || (!shapes.is_vague() && [span.before, span.after].iter().any(|it| shapes.mentions_move(it)));
        let span = Span { doubt: self.doubt.or(is_doubtful.then_some(NOT_MOVES)), ..span };
        Some((span, words.iter().map(|word| word.moves).sum()))
    }

    /// The cell with the longest run of moves, for a row in which a name or an id looks like moves too.
    pub(super) fn longest_cell(self, shapes: &Shapes) -> Option<Span<'a>> {
        let (text, words) = (self.moves, words(shapes, self.moves).collect::<Vec<_>>());
        let (index, word) = words.iter().enumerate().max_by_key(|(_, word)| word.moves)?;
        let span = self.cut(word.at, word.at + word.text.len());
        let is_cell = [
            span.before.trim_end_matches([' ', '"']).chars().next_back(),
            span.after.trim_start_matches([' ', '"']).chars().next(),
        ]
        .into_iter()
        .all(|beside| beside.is_none_or(|mark| DELIMITERS.contains(&mark)));
        let goes_on = words.get(index + 1).is_some_and(|next| next.moves > 0);
        (is_cell && word.moves >= 4 && !goes_on && text.len() > word.text.len())
            .then_some(Span { doubt: Some(NOT_MOVES), ..span })
    }

    /// The number that starts the moves. One that resumes after the first side's move, `1...`, counts as the next.
    pub(super) fn number(&self, shapes: &Shapes) -> Option<usize> {
        let rest = self.moves.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_ended =
            rest.starts_with(['.', ')']) || (!shapes.is_numeric && rest.starts_with([':', ',', ';', ' ', '\t']));
        let number: usize = self.moves[..self.moves.len() - rest.len()].parse().ok().filter(|_| is_ended)?;
        Some(number.saturating_add(usize::from(rest.starts_with(".."))))
    }

    fn cut(self, from: usize, to: usize) -> Span<'a> {
        let after = if to < self.moves.len() { &self.moves[to..] } else { self.after };
        Span { before: &self.moves[..from], moves: &self.moves[from..to], after, ..self }
    }
}

pub(super) struct Word<'a> {
    pub(super) at: usize,
    pub(super) text: &'a str,
    /// How many moves it seems to be.
    pub(super) moves: usize,
}

pub(super) fn words<'a>(shapes: &Shapes, text: &'a str) -> impl Iterator<Item = Word<'a>> {
    let divides = |c: char| c.is_whitespace() || (",;|\"“”`:=&".contains(c) && !shapes.uses(c));
    // Of a link, only the last part may be moves.
    let tail =
        |word: &'a str| word.strip_prefix("//").and_then(|link| link.rsplit(['/', '?', '#']).next()).unwrap_or(word);
    text.split(divides).map(tail).filter(|word| !word.is_empty()).map(move |word| Word {
        at: word.as_ptr().addr() - text.as_ptr().addr(),
        text: word,
        moves: if is_filler(word) && !(shapes.is_numeric && word.contains('-')) { 0 } else { shapes.moves_in(word) },
    })
}

/// Whether `word` is no move, but belongs among moves.
fn is_filler(word: &str) -> bool {
    let bare = word.trim_matches(['(', ')']);
    let is_number = bare.ends_with('.') || (word.ends_with(')') && !word.starts_with('('));
    let is_glyph = bare.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    (is_number && without_move_number(word.trim_start_matches('(')).is_empty())
        || is_glyph
        || comment_index(word).is_some()
        || Stated::parse(word).is_some()
        || bare.chars().all(|c| matches!(c, '-' | '!' | '?' | '{' | '}'))
}
