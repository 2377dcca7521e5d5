//! What a line of bare text holds: moves, a position, a field or prose.

use super::board_row::is_border;
use super::drawn_board::{self, Board};
use super::move_list::MoveList;
use crate::record::reader::draft::Draft;
use crate::record::reader::limits::{self, MAX_BYTES};
use crate::record::reader::pgn::{Token, Tokens};
use crate::record::reader::sgf;
use crate::record::reader::source::{Line, Source};
use crate::record::reader::style::{Style, is_number};
use crate::{History, Notation, TextError, plain_text};

/// The most words of a label before a position, and of a position.
const LABEL_WORDS: usize = 6;
const POSITION_WORDS: usize = 80;
/// Beside words, a shorter number is a year or a round and not a game.
const LONG_NUMBER: usize = 5;
/// What spreadsheets and chat programs put around a line.
const WRAPPING: [char; 7] = [',', '"', '“', '”', '`', ' ', '\t'];

pub(crate) enum Content<'a, G: Notation> {
    Moves(MoveList<'a>),
    /// A position with the text around it. Any moves in that are played from it.
    Position(History<G>, MoveList<'a>),
    /// A board that is drawn over several lines.
    Drawn(Board),
    /// A game that cannot be read.
    Refused(TextError),
    /// Nothing but a result.
    Result,
    /// Nothing but comments, or the marks that a spreadsheet leaves.
    Comments,
    /// `Label: value`.
    Field(&'a str, &'a str),
    Prose,
}

/// How a list of moves fares from some position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fit {
    /// Those before any bad one.
    pub(crate) moves: usize,
    pub(crate) is_legal: bool,
}

/// The game that a file is read for.
pub(crate) struct Rules<G> {
    pub(crate) start: G,
    pub(crate) style: Style,
    /// The text of the start, in lower case and with no spaces.
    cells: String,
}

impl<G: Notation> Rules<G> {
    pub(crate) fn new(start: &G) -> Rules<G> {
        let text = start.position_text().to_lowercase();
        // A side's name has letters that any title has as well.
        let is_side = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic) && text.contains(' ');
        let cells =
            text.split_whitespace().map(|word| if is_side(word) { ".".repeat(word.len()) } else { word.into() });
        Rules { start: start.clone(), style: Style::of(start), cells: cells.collect() }
    }

    pub(crate) fn usual(&self) -> History<G> {
        History::new(self.start.clone())
    }

    pub(crate) fn position_length(&self) -> usize {
        self.cells.len()
    }

    /// Whether `symbol` is a cell in this game's positions, or in anybody's.
    pub(crate) fn is_cell(&self, symbol: char) -> bool {
        let symbol = symbol.to_ascii_lowercase();
        "xo-.*".contains(symbol) || self.cells.contains(symbol)
    }

    pub(crate) fn played(&self, from: &G, moves: &str) -> (Fit, History<G>) {
        let mut draft = Draft::new(History::new(from.clone()));
        draft.take_list(self.style, moves);
        let is_legal = draft.written > 0 && draft.failure.is_none() && draft.warnings.text().is_none();
        (Fit { moves: draft.written, is_legal }, draft.history)
    }

    pub(crate) fn trial_from(&self, game: &History<G>, moves: &str) -> Fit {
        self.played(game.position(), moves).0
    }

    pub(crate) fn trial(&self, moves: &str) -> Fit {
        self.played(&self.start, moves).0
    }

    /// What `line` holds, when a game above it has `reached` a position. It may take more lines from `below`.
    pub(crate) fn classify<'a>(&self, line: Line<'a>, below: &mut Source<'_>, reached: Option<&G>) -> Content<'a, G> {
        if line.text.len() > MAX_BYTES {
            return Content::Refused(TextError::new(format!("{} (line {})", limits::too_long(), line.number)));
        }
        let (style, text) = (self.style, line.text.trim_matches(WRAPPING));
        let is_note = |token| matches!(token, Token::Comment(_) | Token::Remark(_));
        if (text.is_empty() || text.starts_with(['{', ';'])) && Tokens::bare(text, style).all(is_note) {
            return Content::Comments;
        }
        if sgf::skip_headless(text, below) {
            return Content::Refused(TextError::new(format!(
                "the game on line {} does not start with `(;`",
                line.number
            )));
        }
        let plain = plain_text(text);
        if let Ok(position) = History::parse_start(text).or_else(|_| History::parse_start(&plain)) {
            return Content::Position(position, MoveList::default());
        }
        if is_border(&plain) {
            return Content::Prose;
        }
        if let Some(board) = drawn_board::read(self, &plain, below) {
            return Content::Drawn(board);
        }
        let list = MoveList::find(style, text);
        let is_whole = list.is_some_and(|it| it.before.is_empty() && it.after.is_empty());
        if let Some(list) =
            list.filter(|_| is_whole && text.chars().all(char::is_alphanumeric) && !self.is_board(&plain))
        {
            return Content::Moves(list);
        }
        // Legal moves are moves, whatever they look like.
        let trials = reached.into_iter().chain([&self.start]).map(|from| self.played(from, text).0);
        if let Some(trial) = trials.max_by_key(|trial| (trial.is_legal, trial.moves)).filter(|trial| trial.is_legal) {
            return Content::Moves(list.filter(|_| is_whole).unwrap_or(MoveList::whole(text, trial.moves)));
        }
        if style.is_result(&plain) {
            return Content::Result;
        }
        self.position_in(text).or_else(|| self.moves_among_text(list?)).unwrap_or_else(|| {
            match self.trial(text).moves {
                count @ 2.. if list.is_none() => Content::Moves(MoveList::whole(text, count)),
                _ => field(text),
            }
        })
    }

    /// One move among words is as likely a room or a name, and so is a short number.
    fn moves_among_text<'a>(&self, list: MoveList<'a>) -> Option<Content<'a, G>> {
        let is_alone = !list.is_labelled() && !list.after.contains(char::is_alphabetic);
        let is_one_run = list.longest_run == list.count || plain_text(list.before).trim_end().ends_with(':');
        match () {
            () if list.before.to_lowercase().contains("legal moves") => Some(Content::Prose),
            () if !self.style.has_numbers() => {
                (is_alone || list.count > 1 || list.is_announced()).then_some(Content::Moves(list))
            }
            () if (is_alone || list.is_announced()) && !list.moves.contains(char::is_alphabetic) => {
                Some(Content::Moves(list))
            }
            () if list.count < LONG_NUMBER => None,
            () if (list.longest_run < LONG_NUMBER || list.moves.contains('-')) && !self.trial(list.moves).is_legal => {
                None
            }
            () if is_one_run => Some(Content::Moves(list)),
            () => Some(Content::Refused(TextError::new(format!(
                "`{:.24}` may be moves or other numbers; end a label with `:`, and start a note with `;`",
                list.moves
            )))),
        }
    }

    /// The position in `text` and what stands around it, or why an attempt at one fails.
    fn position_in<'a>(&self, text: &'a str) -> Option<Content<'a, G>> {
        let divides = |c: char| c.is_whitespace() || ",;|\"`:=".contains(crate::notation::text::plain_char(c));
        let is_cells = |text: &str| {
            let text = plain_text(text);
            !text.is_empty() && text.chars().all(|c| c.is_whitespace() || self.is_cell(c))
        };
        let parse = |text: &str| {
            let text = plain_text(text.trim_matches(WRAPPING));
            History::<G>::parse_start(&text)
                .or_else(|error| History::parse_start(&text.replace([',', ';', '"'], " ")).or(Err(error)))
        };
        let head = &text[..text.floor_char_boundary(self.position_length() * 8 + 256)];
        let words = || {
            head.split(divides)
                .filter(|word| !word.is_empty())
                .map(|word| offset(head, word)..offset(head, word) + word.len())
        };
        let is_label = |label: &str| !is_cells(label) || is_number(label.trim_end().trim_end_matches('.'));
        for from in words().take(LABEL_WORDS).map(|word| word.start).filter(|&at| is_label(&text[..at])) {
            // Moves may follow a position of the usual length with no space.
            let usual = head[from..].char_indices().filter(|(_, c)| !c.is_whitespace()).nth(self.position_length());
            let ends = words().map(|word| word.end).filter(|&end| end > from).take(POSITION_WORDS);
            let ends: Vec<usize> = usual.map(|(at, _)| from + at).into_iter().chain(ends).collect();
            // The longest that is a position, so that none of it is taken for a move.
            for &end in ends.iter().rev() {
                let next = head[end..].split([';', ',']).next().unwrap_or_default().split_whitespace().next();
                let is_cut = next.is_some_and(|next| is_cells(next) && self.style.moves_in(next) == 0);
                if let Some(position) = parse(&text[from..end]).ok().filter(|_| !is_cut) {
                    let list = self.after_position(&position, &text[end..]);
                    return Some(Content::Position(position, MoveList { before: &text[..from], ..list }));
                }
            }
        }
        let cells = text.split(';').next().unwrap_or_default();
        let labelled = cells.split_once(':').map_or("", |(_, cells)| cells);
        Some(Content::Refused(parse([cells, labelled].into_iter().find(|it| self.is_board(&plain_text(it)))?).err()?))
    }

    /// The moves in the `text` that follows a position, and what else it has.
    fn after_position<'a>(&self, position: &History<G>, text: &'a str) -> MoveList<'a> {
        let (text, style) = (text.trim_start_matches([' ', '\t', ',', '"', '`', '|']), self.style);
        // A short number after a semicolon is a score, and so is a move before a colon.
        let is_score = text.strip_prefix(';').is_some_and(|note| style.has_numbers() && note.trim().len() <= 2);
        let is_moves = |list: &MoveList| !list.is_labelled() && !list.after.starts_with(':');
        let (found, trial) = (MoveList::find(style, text).filter(is_moves), self.trial_from(position, text));
        let list = found.or(trial.is_legal.then(|| MoveList::whole(text, trial.moves))).filter(|_| !is_score);
        list.unwrap_or(MoveList { after: text, ..MoveList::default() })
    }

    /// Whether `text` is an attempt at a position: it is long enough, and mostly cells.
    fn is_board(&self, text: &str) -> bool {
        let symbols = || text.chars().filter(|c| !c.is_whitespace());
        let (length, cells) = (symbols().count(), symbols().filter(|&symbol| self.is_cell(symbol)).count());
        let is_rule = symbols().all(|symbol| text.trim_start().starts_with(symbol));
        // Where cells and moves both have digits, only a position's own punctuation tells them apart.
        let is_own_mark = |c: char| self.is_cell(c) && !c.is_alphanumeric() && !",.-*".contains(c);
        let has_digit_cells = self.is_cell('1') && text.contains(|c: char| c.is_ascii_digit());
        let is_list = (has_digit_cells || self.style.mentions_move(text)) && !text.contains(is_own_mark);
        3 * cells > 2 * length && 2 * length >= self.position_length().min(20) && !is_rule && !is_list
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn field<G: Notation>(text: &str) -> Content<'_, G> {
    let is_label = |label: &str| {
        (1..=3).contains(&label.split_whitespace().count())
            && label.chars().all(|c| c.is_alphabetic() || " _".contains(c))
    };
    match text.split_once([':', '：']).map(|(label, value)| (label.trim(), value.trim())) {
        Some((label, value)) if is_label(label) && !value.is_empty() && !value.starts_with("//") => {
            Content::Field(label, value)
        }
        _ => Content::Prose,
    }
}
