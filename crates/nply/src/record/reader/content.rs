//! What a line of text holds: moves, a position, a field or prose.

use super::drawn_board;
use super::grid::Grid;
use super::movetext::trial;
use super::scan::{Line, Scanner, comment_index};
use super::shapes::Shapes;
use super::transcript::{Span, words};
use crate::TextError;
use crate::record::cursor::Cursor;

/// The most words of a label before a position, and of a position.
const LABEL_WORDS: usize = 6;
const POSITION_WORDS: usize = 80;

pub(super) enum Content<'a> {
    Moves(Span<'a>),
    /// A position with the text around it. Any moves in that are played from it.
    Position(Result<Box<dyn Cursor>, TextError>, Span<'a>),
    /// A board that was drawn over several lines.
    Drawn(Grid),
    /// Nothing but a result.
    Result,
    /// Nothing but comments, or marks that a spreadsheet leaves.
    Comments,
    /// `Label: value`.
    Field(&'a str, &'a str),
    Prose,
}

/// The game that a file is read for.
pub(super) struct Rules {
    pub(super) start: Box<dyn Cursor>,
    pub(super) shapes: Shapes,
    /// Whether a line of the file has shown that scores follow its moves.
    pub(super) has_scores: bool,
}

impl Rules {
    pub(super) fn new(start: Box<dyn Cursor>) -> Rules {
        Rules { shapes: Shapes::of(&*start), start, has_scores: false }
    }

    /// What `line` holds, when a game above it has `reached` a position. A drawn board takes more lines from `scanner`.
    pub(super) fn classify<'a>(
        &self,
        line: &'a Line,
        scanner: &mut Scanner,
        reached: Option<&dyn Cursor>,
    ) -> Content<'a> {
        let (shapes, text) = (&self.shapes, line.text.trim_matches([',', '"', '“', '”', '`', ' ', '\t']));
        let whole = Span::whole(shapes, text);
        if whole.moves.split([' ', ',', '\t', '"']).all(|word| word.is_empty() || comment_index(word).is_some()) {
            return Content::Comments;
        }
        if let Ok(position) = self.start.set_up(text) {
            return Content::Position(Ok(position), Span::default());
        }
        if drawn_board::is_border(text) {
            return Content::Prose;
        }
        if let Some(drawn) = drawn_board::read(&*self.start, shapes, line, scanner) {
            return Content::Drawn(drawn);
        }
        let fits = |span: &Span| {
            reached.into_iter().chain([&*self.start]).any(|from| trial(shapes, from, span.moves).is_legal)
        };
        let whole = self.scored(whole).unwrap_or(whole);
        if fits(&whole) {
            return Content::Moves(whole.checked_for_columns(shapes));
        }
        if shapes.is_result(text) {
            return Content::Result;
        }
        if let Some(position) = self.position_in(text) {
            return position;
        }
        if let Some((span, count)) = whole.narrowed(shapes) {
            let span = self.scored(span).map_or(span, |scored| Span { before: span.before, ..scored });
            let label = span.before.to_lowercase();
            // One move amid other text is as likely a room or a name, and so is a short number.
            let is_alone = !format!("{label}{}", span.after).contains(char::is_alphabetic);
            let is_announced = label.trim_end().ends_with([':', '='])
                && ["moves", "transcript", "game "].iter().any(|word| label.contains(word))
                && !span.after.contains(char::is_alphabetic)
                && !(shapes.is_numeric && span.moves.contains(char::is_alphabetic));
            let is_long = |legal: usize, bad: usize| count >= if fits(&span) { legal } else { bad };
            let is_dense = 3 * count >= words(shapes, span.moves).count();
            let is_game = if shapes.is_vague() { is_long(5, 9) } else { is_long(2, 2) };
            if label.contains("legal moves") {
                return Content::Prose;
            } else if is_alone
                || is_announced
                || (is_game && is_dense)
                || (span.number(shapes).is_some() && fits(&span))
            {
                let cell = whole.longest_cell(shapes).filter(|cell| !fits(&span) && fits(cell));
                return Content::Moves(cell.unwrap_or(span));
            }
        }
        let is_label =
            |label: &str| label.split(' ').count() <= 3 && label.chars().all(|c| c.is_alphabetic() || " _".contains(c));
        match text.split_once(':').map(|(label, value)| (label.trim(), value.trim())) {
            Some((label, value))
                if is_label(label) && !label.is_empty() && !value.is_empty() && !value.starts_with("//") =>
            {
                Content::Field(label, value)
            }
            _ => Content::Prose,
        }
    }

    pub(super) fn scored<'a>(&self, span: Span<'a>) -> Option<Span<'a>> {
        let has_width = self.start.move_width().is_some();
        self.shapes.is_numeric.then(|| span.scored(&self.shapes, has_width, self.has_scores)).flatten()
    }

    /// The position in `text` and what stands around it, or why an attempt at one fails.
    fn position_in<'a>(&self, text: &'a str) -> Option<Content<'a>> {
        let shapes = &self.shapes;
        let is_cells = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_whitespace() || shapes.is_cell(c));
        let set_up = |text: &str| {
            let text = text.trim_matches([' ', '\t', '"', '`', ',']);
            self.start
                .set_up(text)
                .or_else(|error| self.start.set_up(&text.replace([',', ';', '"'], " ")).or(Err(error)))
        };
        let is_label = |label: &str| {
            label.is_empty() || !is_cells(label) || label.trim_end().ends_with(|c: char| c.is_ascii_digit())
        };
        let starts = || words(shapes, text).take(LABEL_WORDS).map(|word| word.at).filter(|&at| is_label(&text[..at]));
        for from in starts() {
            let (before, rest) = text.split_at(from);
            let head = &rest[..rest.floor_char_boundary(shapes.position_length.saturating_mul(8).saturating_add(64))];
            let ends = words(shapes, head).take(POSITION_WORDS).map(|word| word.at + word.text.len());
            // Moves may follow a position of the usual length with no space.
            let usual = head.char_indices().filter(|(_, c)| !c.is_whitespace()).nth(shapes.position_length);
            let ends: Vec<usize> = usual.map(|(at, _)| at).into_iter().chain(ends).collect();
            // The longest that is a position, so that none of it is taken for a move.
            for &end in ends.iter().rev() {
                let next = rest[end..].split([';', ',']).next().unwrap_or_default().split_whitespace().next();
                if (shapes.is_numeric || !next.is_some_and(is_cells))
                    && let Ok(position) = set_up(&rest[..end])
                {
                    let span = self.after_position(&*position, &rest[end..]);
                    let doubt = span.doubt.or(shapes
                        .mentions_move(before)
                        .then_some("the text before its board is skipped")
                        .filter(|_| !shapes.is_vague()));
                    return Some(Content::Position(Ok(position), Span { before, doubt, ..span }));
                }
            }
        }
        let cells = text.split(';').next().unwrap_or_default();
        let attempt =
            [cells, cells.split_once(':').map_or("", |(_, cells)| cells)].into_iter().find(|it| shapes.is_board(it))?;
        Some(Content::Position(Err(set_up(attempt).err()?), Span::default()))
    }

    /// The moves in the `text` that follows a position. After a `;` it may also be a note.
    fn after_position<'a>(&self, position: &dyn Cursor, text: &'a str) -> Span<'a> {
        let (shapes, text) = (&self.shapes, text.trim_start_matches([' ', '\t', ',', '"', '`', '|']));
        let whole = Span::whole(shapes, text);
        if shapes.is_numeric && whole.moves.is_empty() && whole.note.trim().len() > 2 {
            let moves = Span::whole(shapes, whole.note);
            if !moves.moves.trim_start().starts_with('-') && trial(shapes, position, moves.moves).is_legal {
                return moves;
            }
        }
        let whole = self.scored(whole).unwrap_or(whole);
        match whole.narrowed(shapes) {
            _ if trial(shapes, position, whole.moves).is_legal => whole,
            Some((span, _)) if !span.before.contains(char::is_alphabetic) && !span.after.starts_with(':') => span,
            found => {
                let is_doubtful = found.is_some() || whole.moves.contains(char::is_alphabetic);
                Span {
                    after: whole.moves,
                    moves: "",
                    doubt: is_doubtful.then_some("the text after its board is kept as a comment"),
                    ..whole
                }
            }
        }
    }
}
