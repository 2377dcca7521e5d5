//! A list of moves with no tags, and the text around it in its line.

use crate::record::reader::draft::Draft;
use crate::record::reader::pgn::{Token, Tokens};
use crate::record::reader::style::{Style, is_number};
use crate::{History, Notation, TextError, plain_text};

/// A run of this many moves is no name and no id.
const LONG_RUN: usize = 4;

/// A line, cut into its moves and the text around them.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveList<'a> {
    pub(crate) before: &'a str,
    pub(crate) moves: &'a str,
    pub(crate) after: &'a str,
    /// How many moves there seem to be, and the most in one word.
    pub(crate) count: usize,
    pub(crate) longest_run: usize,
    /// Whether the last word has a single move, so that any text after it may be a mistyped one.
    pub(crate) ends_singly: bool,
}

impl<'a> MoveList<'a> {
    /// The part of `text` from the first word that looks like moves to the last, with the numbers and notes at its ends.
    pub(crate) fn find(style: Style, text: &'a str) -> Option<MoveList<'a>> {
        let label = if style.has_numbers() { label_length(text) } else { 0 };
        let (mut tokens, mut list) = (Tokens::bare(&text[label..], style), MoveList::default());
        // Where the tokens since the last other word begin, and where the moves begin and end.
        let (mut group, mut span, mut others, mut last_length) = (None, None::<(usize, usize)>, 0, 0);
        while let Some(token) = tokens.next() {
            let (from, to) = (text.len() - tokens.from.len(), text.len() - tokens.source.rest.len());
            let word = if let Token::Word(word) = token { plain_text(word) } else { String::new() };
            let (count, is_result) = (style.moves_in(&word), style.is_result(&word));
            if count > 0 {
                let start = *group.get_or_insert(from);
                if count >= LONG_RUN && count > list.longest_run && others > 0 && list.longest_run > 1 {
                    (span, list.count) = (None, 0);
                }
                span = Some((span.map_or(start, |(start, _)| start), to));
                (list.count, list.longest_run) = (list.count + count, list.longest_run.max(count));
                (list.ends_singly, others, last_length) = (count == 1, 0, word.len());
            } else if word.is_empty()
                || tokens.is_side(&word)
                || (span.is_some() && (is_result || word.starts_with("--")))
            {
                let opens = matches!(token, Token::Number(_) | Token::Comment(_) | Token::Open | Token::Word(_));
                group = group.or(opens.then_some(from));
                let closes = others == 0 && token != Token::Open;
                span = span.map(|(start, end)| (start, if closes { to } else { end }));
            } else {
                // A short last word after single moves is a mistyped move.
                let is_slip = list.ends_singly && others == 0 && word.len() <= last_length && to == text.len();
                span = span.map(|(start, end)| (start, if is_slip { to } else { end }));
                let is_move_number = is_number(&word) && text[..from].trim().is_empty();
                (group, others) = (is_move_number.then_some(from), others + usize::from(word != "-"));
            }
        }
        let (from, to) = span?;
        Some(MoveList { before: &text[..from], moves: &text[from..to], after: &text[to..], ..list })
    }

    /// All of `text`.
    pub(crate) fn whole(text: &'a str, count: usize) -> MoveList<'a> {
        MoveList { moves: text, count, longest_run: 1, ..MoveList::default() }
    }

    /// Its first move number. A 1 or a number with no dot counts only at the start.
    pub(crate) fn number(&self, style: Style) -> Option<usize> {
        Tokens::bare(self.moves, style).enumerate().find_map(|(index, token)| match token {
            Token::Number(number) if number > 1 || (number == 1 && index == 0) => Some(number),
            Token::Word(word) if index == 0 && !style.has_numbers() => plain_text(word).parse().ok(),
            _ => None,
        })
    }

    pub(crate) fn is_labelled(&self) -> bool {
        self.before.contains(char::is_alphabetic)
    }

    /// Whether the label says that moves follow, and nothing else does.
    pub(crate) fn is_announced(&self) -> bool {
        let label = plain_text(self.before).to_lowercase();
        label.trim_end().ends_with([':', '='])
            && ["moves", "transcript", "game "].iter().any(|word| label.contains(word))
            && !self.after.contains(char::is_alphabetic)
    }

    /// Whether the text beside the moves may have been meant as one.
    pub(crate) fn has_doubtful_text(&self, style: Style) -> bool {
        let is_number_apart = style.has_numbers() && self.before.trim_end().ends_with([':', '：']);
        let after = self.after.split([';', '；', '%', '#', '{']).next().unwrap_or_default();
        (self.ends_singly && after.contains(char::is_alphanumeric))
            || (self.moves.is_empty() && after.contains(char::is_alphabetic))
            || style.mentions_move(after)
            || (style.mentions_move(self.before) && !is_number_apart)
    }
}

/// The length of `Game 1:` or `12: ` at the start of `text`.
fn label_length(text: &str) -> usize {
    let Some((label, rest)) = text.split_once([':', '：']) else { return 0 };
    let is_label =
        (label.contains(char::is_alphabetic) || rest.starts_with(' ')) && !label.contains(['{', ';', '#', '%']);
    if is_label { text.len() - rest.len() } else { 0 }
}

/// Whether commas, tabs or bars divide digits into runs of unlike lengths, as they do the columns of a table.
fn is_in_columns(text: &str) -> bool {
    let cells = || text.split([',', '\t', '|']).map(str::trim).filter(|cell| !cell.is_empty());
    let lengths = || cells().map(str::len);
    let (first, last) = (lengths().next(), lengths().next_back());
    cells().all(is_number) && (last > first || lengths().rev().skip(1).any(|length| Some(length) != first))
}

impl<G: Notation> Draft<G> {
    /// Plays a bare list. Returns the rest of it, if the next game follows a result there.
    pub(crate) fn take_list<'a>(&mut self, style: Style, text: &'a str) -> Option<&'a str> {
        if style.has_numbers() && style.width.is_some() && is_in_columns(text) {
            let advice = "write moves alike, or give a table a heading with a column `moves`";
            self.fail(TextError::new(format!("`{text:.24}` may be moves or columns; {advice}")));
        }
        let mut tokens = Tokens::bare(text, style);
        tokens.depth = self.depth();
        // A line may go on counting from anywhere, with no dot.
        if let Some(Token::Word(word)) = { tokens }.next()
            && let Ok(number) = plain_text(word).parse::<usize>()
        {
            self.last_number = number.checked_sub(1);
        }
        while let Some(token) = self.next_token(&mut tokens) {
            if self.closing.is_some() && token == Token::Number(1) {
                return Some(tokens.from);
            }
            self.take(token, &tokens);
        }
        None
    }
}

impl<G: Notation> History<G> {
    /// Plays a list of moves, written as a file may have them. The error names the bad move and its number in
    /// the list, and leaves the game as it was.
    ///
    /// Spaces, commas, semicolons, hyphens and move numbers (`1.`, `1)`) may separate the moves, and so may nothing
    /// where they have a [fixed width](Notation::MOVE_WIDTH) or each ends in a number.
    /// A forced pass is filled in between moves, never after the last one.
    pub fn play_list(&mut self, text: &str) -> Result<(), TextError> {
        let style = Style::of(self.start());
        let announced =
            MoveList::find(style, text).filter(|list| list.is_announced() && !list.has_doubtful_text(style));
        let mut draft = Draft::new(self.clone());
        let rest = draft.take_list(style, &text[announced.map_or(0, |list| list.before.len())..]);
        draft.end_moves();
        let has_text = text.contains(|c: char| !c.is_whitespace() && !c.is_ascii_digit() && !",.\"".contains(c));
        match draft.failure {
            Some(failure) => return Err(failure),
            None if rest.is_some() => return Err(TextError::new("the list holds more than one game")),
            None if draft.written == 0 && has_text => {
                return Err(TextError::new(format!("`{text:.24}` holds no move")));
            }
            None => *self = draft.history,
        }
        Ok(())
    }
}
