//! Which game each line of a file belongs to.

use std::borrow::Cow;

use super::aside::Aside;
use super::boundary::{Candidate, is_movetext};
use super::content::{Content, Rules};
use super::csv::{Row, Table};
use super::draft::{Dialect, Draft, Finished, is_plain_label};
use super::drawn_board::is_border;
use super::movetext::{Replay, trial};
use super::scan::{Kind, Line, Scanner, narrowed};
use super::transcript::Span;
use super::{pgn, sgf};
use crate::record::cursor::Cursor;
use crate::record::tags::name_for;
use crate::{Side, TextError};

pub(super) struct Games<'a> {
    text: Cow<'a, str>,
    /// How many bytes are left, and the number of the line in which they start.
    place: (usize, usize),
    sorter: Sorter,
}

impl<'a> Games<'a> {
    pub(super) fn new(start: Box<dyn Cursor>, text: Cow<'a, str>, dialect: Dialect) -> Games<'a> {
        let text = narrowed(text);
        let (rules, aside) = (Rules::new(start), Aside::default());
        let sorter = Sorter {
            rules,
            dialect,
            open: None,
            aside,
            table: None,
            is_list: false,
            fields_lead: false,
            is_foreign: false,
        };
        Games { place: (text.len(), 1), text, sorter }
    }

    pub(super) fn count_saved(mut self) -> Option<usize> {
        let count = self.by_ref().try_fold(0, |count, game| game.ok().map(|_| count + 1))?;
        (count > 0 && !self.sorter.is_foreign).then_some(count)
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Finished, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut scanner = Scanner { rest: &self.text[self.text.len() - self.place.0..], number: self.place.1 };
        let finished = self.sorter.next_game(&mut scanner);
        self.place = (scanner.rest.len(), scanner.number);
        finished
    }
}

struct Sorter {
    rules: Rules,
    dialect: Dialect,
    /// The game being read.
    open: Option<Draft>,
    aside: Aside,
    table: Option<Table>,
    /// Whether the file has shown itself to hold a game a line.
    is_list: bool,
    /// Whether fields stand above their game in this file.
    fields_lead: bool,
    /// Whether the file has anything but saved games.
    is_foreign: bool,
}

impl Sorter {
    fn next_game(&mut self, scanner: &mut Scanner) -> Option<Result<Finished, TextError>> {
        while let Some(mut line) = scanner.next() {
            if matches!(line.kind, Kind::Text) {
                line.text = self.rules.shapes.closed_up(line.text);
            }
            let start = &*self.rules.start;
            let begun = match &line.kind {
                Kind::Remark => self.take_remark(&line),
                Kind::Text => self.take_text(&line, scanner),
                Kind::Properties(Ok(items)) => Some(sgf::read(start, items, self.dialect)),
                Kind::Properties(Err(error)) => {
                    Some(Draft { is_complete: true, ..Draft::new(start, Err(error.clone())) })
                }
                Kind::Tags => Some(pgn::read(&self.rules, self.dialect, line, scanner)),
            };
            if let Some(finished) = begun.and_then(|draft| self.begin(draft)) {
                return Some(finished.finish());
            }
        }
        let Some(mut last) = self.open.take() else { return self.aside.without_game(&self.rules).map(Err) };
        self.aside.hand_to(&mut last, false);
        Some(last.finish())
    }

    /// Opens `draft`, and returns the game above it.
    fn begin(&mut self, mut draft: Draft) -> Option<Draft> {
        let is_one_line = |open: &Draft| !open.is_tagged && open.lines <= 1 && open.reached().is_some();
        self.is_list |= self.open.as_ref().is_some_and(is_one_line);
        self.fields_lead |= self.open.is_none() && self.aside.has_fields();
        self.is_foreign |= !draft.is_ours;
        self.aside.hand_to(&mut draft, true);
        self.open.replace(draft)
    }

    fn take_remark(&mut self, line: &Line) -> Option<Draft> {
        let names = self.rules.start.side_names();
        let resigns = |side: &Side| line.text.eq_ignore_ascii_case(&format!("{} resigned", names[side.index()]));
        match (Side::BOTH.into_iter().find(resigns), &mut self.open) {
            (Some(side), Some(open)) if open.resigned.is_none() => open.resigned = Some(side),
            _ => self.take_comment(line, &line.text),
        }
        None
    }

    /// Keeps a comment with the moves directly above it, or else with the next.
    fn take_comment(&mut self, line: &Line, text: &str) {
        match &mut self.open {
            Some(open)
                if !line.follows_blank && self.aside.comments.is_empty() && (open.is_tagged || !self.is_list) =>
            {
                open.replay.comment(text);
            }
            _ => self.aside.comments.push(text.to_owned()),
        }
    }

    /// Adds a line to the open game or sets it aside, or returns the game that it begins.
    fn take_text<'a>(&mut self, line: &Line<'a>, scanner: &mut Scanner<'a>) -> Option<Draft> {
        if self.open.as_ref().is_some_and(|open| is_movetext(&self.rules, open, line)) {
            return self.feed(line, Span::whole(&self.rules.shapes, &line.text));
        }
        // An archive puts a count before each game on its line.
        let is_count = line.text.len() <= 6 && line.text.bytes().all(|byte| byte.is_ascii_digit());
        if is_count && scanner.rest.starts_with('(') {
            return None;
        }
        if let Some(row) = self.table.as_mut().and_then(|table| table.read(&self.rules, self.dialect, line, scanner)) {
            let Row::Game(draft) = row else {
                self.aside.add_prose(&self.rules, line, false);
                return None;
            };
            return Some(*draft);
        }
        match self.rules.classify(line, scanner, self.open.as_ref().and_then(Draft::reached)) {
            Content::Moves(span) => return self.take_moves(line, span, *scanner),
            Content::Position(position, span) => {
                return self.take_position(line, position, span, !span.before.is_empty());
            }
            Content::Drawn(grid) => {
                let position = grid.position(&*self.rules.start, self.aside.turn);
                return self.take_position(line, position, Span::default(), true);
            }
            Content::Result if self.open.as_ref().is_some_and(|open| !open.is_closed()) => {
                return self.feed(line, Span { moves: &line.text, ..Span::default() });
            }
            Content::Comments => {
                self.take_comment(line, line.restored(&line.text).trim_matches([';', ',', '"', '`', ' ']))
            }
            Content::Field(label, value) => self.take_field(line, label, value),
            Content::Result | Content::Prose => match Table::headed_by(&self.rules, line, *scanner) {
                Some(table) => self.table = Some(table),
                None if is_border(&line.text) => {}
                None => {
                    self.is_foreign = true;
                    self.aside.add_prose(&self.rules, line, self.open.is_none());
                }
            },
        }
        None
    }

    /// Adds a line to the open game, and so begins none.
    fn feed(&mut self, line: &Line, span: Span) -> Option<Draft> {
        let open = self.open.as_mut()?;
        if let Some(stray) = self.aside.stray.take().filter(|_| open.lines > 0 && !span.moves.is_empty()) {
            open.replay.feed(&self.rules.shapes, &stray, &[]);
        }
        self.aside.hand_to(open, false);
        open.feed(&self.rules.shapes, line, span);
        None
    }

    fn draft(&self, position: Result<Box<dyn Cursor>, TextError>, line: &Line, span: Span) -> Draft {
        let mut draft = Draft::new(&*self.rules.start, position);
        draft.feed(&self.rules.shapes, line, span);
        draft
    }

    fn take_position(
        &mut self,
        line: &Line,
        position: Result<Box<dyn Cursor>, TextError>,
        span: Span,
        is_shown: bool,
    ) -> Option<Draft> {
        // Under its moves, a drawn or labelled board shows where they led.
        if let (Some(open), Ok(position)) = (&self.open, &position)
            && is_shown
            && span.moves.is_empty()
            && open.replay.failure.is_none()
            && (open.replay.cursor.plies() > 0 || is_plain_label(span.before))
            && open.replay.cursor.text() == position.text()
        {
            return self.feed(line, span);
        }
        Some(self.draft(position, line, span))
    }

    fn take_moves(&mut self, line: &Line, mut span: Span, below: Scanner) -> Option<Draft> {
        self.rules.has_scores |= span.after.trim().parse::<i32>().is_ok();
        let (rules, start) = (&self.rules, &*self.rules.start);
        let begins = trial(&rules.shapes, start, span.moves);
        // Above its moves, a board may show where they lead.
        if let Some(board) = self.open.as_mut().filter(|open| open.lines == 0 && !open.is_tagged && begins.is_legal) {
            let mut replay = Replay::new(start.fork());
            replay.feed(&rules.shapes, span.moves, &[]);
            if board.reached().is_some_and(|board| board.text() == replay.cursor.text())
                && board.replay.cursor.text() != start.text()
            {
                board.restart(start.fork());
                return self.feed(line, span);
            }
        }
        let (follows_blank, is_headed, is_in_list) = (line.follows_blank, self.aside.is_heading(), self.is_list);
        let candidate = Candidate { span, begins, follows_blank, is_headed, is_in_list, below };
        match &self.open {
            Some(open) if candidate.continues(rules, open) => {
                if candidate.is_ambiguous(rules, open) {
                    span.doubt =
                        Some("it is read as more of the game above; if it is a game of its own, start it with `1.`");
                }
                self.feed(line, span)
            }
            _ => Some(self.draft(Ok(start.fork()), line, span)),
        }
    }

    /// A field belongs to the game above, unless that has one like it or this file puts them first.
    fn take_field(&mut self, line: &Line, label: &str, value: &str) {
        self.is_foreign = true;
        let (was_clear, turn) = (!self.aside.is_heading(), self.aside.turn);
        self.aside.add_field(&self.rules, line, label, value);
        let is_new = |open: &&mut Draft| name_for(label).is_none_or(|name| !open.tags.clashes_with(&name));
        if let Some(open) = self.open.as_mut().filter(is_new)
            && was_clear
            && !self.fields_lead
            && turn == self.aside.turn
        {
            self.aside.hand_to(open, false);
        }
    }
}
