//! The parts of a file: games that have a grammar, and lines of moves, positions or other text.

use super::draft::Draft;
use super::drawn_board::{drawn_board, is_border};
use super::move_list::MoveList;
use super::source::{Format, Line, Source};
use super::style::Style;
use super::tokens::{Token, Tokens};
use super::{limits, pgn, sgf};
use crate::{History, Notation, TextError, plain_text};

/// What spreadsheets and chat programs put around a line.
pub(super) const WRAPPING: [char; 8] = [',', '"', '“', '”', '`', '|', ' ', '\t'];

/// What a line of bare text holds.
pub(super) enum Part<'a, G: Notation> {
    Moves(MoveList<'a>),
    /// A position with the text around it, or why a game cannot be read. Any moves are played from it.
    Position(Result<History<G>, TextError>, MoveList<'a>),
    /// A board that is drawn over several lines, with any line above that gives its turn.
    Drawn(Result<History<G>, TextError>, &'a str),
    /// There are none in a border, or in an empty row of a spreadsheet.
    Comments(Vec<&'a str>),
    /// `Label: value`.
    Field(&'a str, &'a str),
    Prose,
}

/// How a list of moves fares from some position.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// Those before any bad one.
    pub(super) moves: usize,
    pub(super) is_legal: bool,
}

/// The game that a file is read for.
pub(super) struct Rules<G> {
    pub(super) start: G,
    pub(super) style: Style,
}

impl<G: Notation> Rules<G> {
    pub(super) fn new(start: &G) -> Rules<G> {
        Rules { start: start.clone(), style: Style::of(start) }
    }

    pub(super) fn draft(&self) -> Draft<G> {
        Draft::new(History::new(self.start.clone()))
    }

    pub(super) fn trial(&self, from: &G, moves: &str) -> Fit {
        let mut draft = Draft::new(History::new(from.clone()));
        draft.take_list(self.style, moves);
        Fit {
            moves: draft.written,
            is_legal: draft.written > 0 && draft.failure.is_none() && draft.warning().is_none(),
        }
    }

    /// The game that starts `source`, if it has a grammar.
    pub(super) fn game(&self, source: &mut Source<'_>) -> Option<Draft<G>> {
        match source.format()? {
            Format::Tags => Some(pgn::read(self, source)),
            Format::Properties => Some(sgf::read(self.draft(), source)),
            Format::Bare => None,
        }
    }

    /// What `line` holds, when a game above it has `reached` a position. It may take more lines from `below`.
    pub(super) fn classify<'a>(&self, line: Line<'a>, below: &mut Source<'a>, reached: Option<&G>) -> Part<'a, G> {
        let refused = |reason| Part::Position(Err(TextError::new(reason)), MoveList::default());
        if let Err(error) = limits::check(line.text.len(), 0, 0) {
            return refused(format!("{error} (line {})", line.start.line));
        }
        let (style, text) = (self.style, line.text.trim_matches(WRAPPING));
        let comment = |token| match token {
            Token::Comment(text) | Token::Remark(text) => Some(text.trim_matches([';', ',', '%', '#', ' '])),
            _ => None,
        };
        let comments = Tokens::bare(text, style).map(comment).collect::<Option<Vec<_>>>();
        if let Ok(position) = History::parse_start(text).or_else(|_| History::parse_start(&plain_text(text))) {
            return Part::Position(Ok(position), MoveList::default());
        }
        if let Some(board) = drawn_board(self, line, below) {
            return board;
        }
        if comments.is_some() || is_border(text) {
            return Part::Comments(comments.unwrap_or_default());
        }
        if sgf::skip_headless(text, below) {
            return refused(format!("the game on line {} does not start with `(;`", line.start.line));
        }
        let list = MoveList::find(style, text);
        // Most lines are one run of moves, and need no trial.
        if let Some(list) = list.filter(|it| it.moves == text && text.chars().all(char::is_alphanumeric)) {
            return Part::Moves(list);
        }
        // Legal moves are moves, whatever they look like.
        let fit = self.trial(&self.start, text);
        let mut fits = std::iter::once(fit).chain(reached.into_iter().map(|from| self.trial(from, text)));
        if let Some(fit) = fits.find(|fit| fit.is_legal) {
            return Part::Moves(list.filter(|it| it.moves == text).unwrap_or(MoveList::whole(text, fit.moves)));
        }
        self.position_in(text).unwrap_or_else(|| match list {
            Some(list) if list.is_game(style) => Part::Moves(list),
            None if fit.moves > 1 => Part::Moves(MoveList::whole(text, fit.moves)),
            _ => field(text).unwrap_or(Part::Prose),
        })
    }
}

fn field<G: Notation>(text: &str) -> Option<Part<'_, G>> {
    let (label, value) = text.split_once([':', '：']).map(|(label, value)| (label.trim(), value.trim()))?;
    let is_label = (1..=3).contains(&label.split_whitespace().count())
        && label.chars().all(|c| c.is_alphabetic() || " _".contains(c));
    (is_label && !value.is_empty() && !value.starts_with("//")).then_some(Part::Field(label, value))
}
