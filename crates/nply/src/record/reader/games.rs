//! Goes through a file, and says which game each part of it belongs to.

use super::bare::{Above, Boundary, CONVINCING, Content, Lines, MoveList, Rules, is_border, offset};
use super::csv_rows::{CsvRows, Row};
use super::draft::Draft;
use super::limits::{self, MAX_BYTES};
use super::loose_text::LooseText;
use super::pgn::{self, Token, Tokens};
use super::sgf;
use super::source::{Format, Line, Source};
use crate::notation::tags::name_for;
use crate::record::notes::is_among;
use crate::{History, Notation, TextError};

pub(super) struct Games<G: Notation> {
    rules: Rules<G>,
    /// The game being read. Text after its moves may still be its own.
    open: Option<Draft<G>>,
    lines: Lines,
    /// The game above it, once nothing more can be.
    finished: Option<Draft<G>>,
    loose: LooseText,
    table: Option<CsvRows>,
    /// Whether there has been a game on one line since the last title or game in another format.
    is_list: bool,
    /// Whether the next game starts within a line, after a result.
    is_within_line: bool,
    /// Whether fields stand above their game in this file.
    fields_lead: bool,
    /// Whether the file has anything but saved games.
    pub(super) is_foreign: bool,
}

impl<G: Notation> Games<G> {
    pub(super) fn new(start: &G) -> Games<G> {
        Games {
            rules: Rules::new(start),
            open: None,
            lines: Lines::default(),
            finished: None,
            loose: LooseText::default(),
            table: None,
            is_list: false,
            is_within_line: false,
            fields_lead: false,
            is_foreign: false,
        }
    }

    pub(super) fn next_game(&mut self, source: &mut Source<'_>) -> Option<Draft<G>> {
        while let Some(format) = source.format().filter(|_| self.finished.is_none()) {
            match format {
                Format::Remark => self.take_remark(source.remark()),
                Format::Bare if !self.is_within_line => self.take_text(source),
                Format::Properties => self.begin(sgf::read(&self.rules.start, source)),
                Format::Bare | Format::Tags => self.begin(pgn::read(&self.rules, source)),
            }
            let (mut ahead, is_closed) = (*source, self.open.as_ref().is_some_and(|open| open.closing.is_some()));
            self.is_within_line = is_closed && ahead.skip_space() == 0 && ahead.peek() == Some('1');
        }
        self.finished.take().or_else(|| {
            let Some(mut last) = self.open.take() else {
                let error = std::mem::take(&mut self.loose).without_game(self.rules.style)?;
                return Some(Draft::from(&self.rules.start, Err(error)));
            };
            self.loose.hand_to(&mut last, false);
            Some(last)
        })
    }

    fn begin(&mut self, mut draft: Draft<G>) {
        self.fields_lead |= self.open.is_none() && self.loose.has_fields();
        self.is_foreign |= !draft.is_ours;
        self.is_list &= !self.loose.is_heading() && !draft.is_complete;
        self.loose.hand_to(&mut draft, true);
        (self.finished, self.lines) = (self.open.replace(draft), Lines::default());
    }

    /// The open game, if more moves may follow.
    fn unfinished(&self) -> Option<&Draft<G>> {
        self.open.as_ref().filter(|open| !open.is_complete && open.closing.is_none())
    }

    /// Where that game stands, if it is legal so far.
    fn reached(&self) -> Option<&G> {
        self.unfinished().filter(|open| open.failure.is_none()).map(|open| open.history.position())
    }

    fn take_remark(&mut self, line: Line<'_>) {
        match &mut self.open {
            Some(open) if open.resignation_in(line.text).is_some() => open.remark(line.text),
            _ => self.take_comment(line, line.text),
        }
    }

    /// Keeps a comment with the moves directly above it, or else with the next.
    fn take_comment(&mut self, line: Line<'_>, text: &str) {
        self.lines.bytes += text.len();
        match &mut self.open {
            Some(open) if !line.follows_blank && self.loose.is_empty() && !self.is_list => {
                if self.lines.bytes > MAX_BYTES { open.fail(limits::too_long()) } else { open.comment(text) }
            }
            _ => self.loose.add_comment(text),
        }
    }

    fn take_text(&mut self, source: &mut Source<'_>) {
        let (before, style) = (*source, self.rules.style);
        let row = self.table.as_ref().and_then(|table| table.read(&self.rules, source));
        match row {
            Some(Row::Game(draft)) => return self.begin(*draft),
            Some(Row::Text) => return { before }.bare_line().into_iter().for_each(|it| self.take_prose(it)),
            Some(Row::Blank) => return,
            None => {}
        }
        let Some(line) = source.bare_line() else { return };
        if self.loose.excess().is_some() && self.loose.is_heading() && !style.mentions_move(line.text) {
            return;
        }
        let is_in_variation = self.reached().is_some() && self.open.as_ref().is_some_and(|open| open.depth() > 0);
        // Where each line has one move, a word on its own is one too.
        let is_lone_move = self.lines.most_moves == 1
            && self.reached().is_some_and(|position| position.outcome().is_none())
            && !line.follows_blank
            && line.text.chars().all(char::is_alphanumeric);
        let rest = match self.rules.classify(line, source, self.reached()) {
            Content::Refused(error) => return self.begin(Draft::from(&self.rules.start, Err(error))),
            Content::Moves(list) if !is_in_variation || self.is_game(list) => self.take_moves(line, list),
            _ if is_in_variation => self.feed(line, MoveList::whole(line.text, 0)),
            Content::Position(position, list) => self.take_position(line, Ok(position), list, !list.before.is_empty()),
            Content::Drawn(board) => {
                let position = board.position(&self.rules.start, self.loose.turn);
                self.take_position(line, position, MoveList::default(), true)
            }
            Content::Result if self.unfinished().is_some() => self.feed(line, MoveList::whole(line.text, 0)),
            Content::Prose if is_lone_move => self.feed(line, MoveList::whole(line.text, 1)),
            Content::Comments => {
                for token in Tokens::bare(line.text, style) {
                    let (Token::Comment(text) | Token::Remark(text)) = token else { continue };
                    self.take_comment(line, text.trim_matches([';', ',']));
                }
                None
            }
            Content::Field(label, value) => return self.take_field(line, label, value),
            _ => match CsvRows::headed_by(&self.rules, line, *source) {
                Some(table) => return self.table = Some(table),
                None => return self.take_prose(line),
            },
        };
        if let Some(rest) = rest {
            *source = before;
            source.take(offset(before.rest, rest));
        }
    }

    fn is_game(&self, list: MoveList<'_>) -> bool {
        !list.moves.contains(')') && list.count >= CONVINCING && self.rules.trial(list.moves).is_legal
    }

    fn take_prose(&mut self, line: Line<'_>) {
        if !is_border(line.text) {
            self.is_foreign = true;
            self.loose.add_prose(self.rules.style, line, self.open.is_none());
        }
    }

    /// A field belongs to the game above, unless that has one like it or this file puts them first.
    fn take_field(&mut self, line: Line<'_>, label: &str, value: &str) {
        self.is_foreign = true;
        let (was_clear, turn) = (!self.loose.is_heading(), self.loose.turn);
        self.loose.add_field(self.rules.style, line, label, value);
        let is_new = |open: &&mut Draft<G>| name_for(label).is_none_or(|name| !open.tags.clashes_with(&name));
        let is_below = was_clear && !self.fields_lead && turn == self.loose.turn;
        if let Some(open) = self.open.as_mut().filter(is_new).filter(|_| is_below) {
            self.loose.hand_to(open, false);
        }
    }

    fn take_position<'a>(
        &mut self,
        line: Line<'_>,
        position: Result<History<G>, TextError>,
        list: MoveList<'a>,
        is_shown: bool,
    ) -> Option<&'a str> {
        // Under its moves, a drawn or labelled board shows where they led.
        let is_reached = self.open.as_ref().zip(position.as_ref().ok()).is_some_and(|(open, shown)| {
            let has_led = !open.history.moves().is_empty() || is_plain_label(list.before);
            open.failure.is_none() && has_led && open.history.position() == shown.position()
        });
        if !(is_reached && is_shown && list.moves.is_empty()) {
            self.begin(Draft::from(&self.rules.start, position));
        }
        self.feed(line, list)
    }

    fn take_moves<'a>(&mut self, line: Line<'_>, list: MoveList<'a>) -> Option<&'a str> {
        let (rules, reached, lines) = (&self.rules, self.reached(), self.lines);
        let (is_list, has_title, has_blank) = (self.is_list, self.loose.is_heading(), line.follows_blank);
        let above = self.unfinished().map(|_| Above { reached, lines, is_list, has_title, has_blank });
        // Above its moves, a board may show where they lead.
        let leads_to = |board: &G| {
            let (trial, game) = rules.played(&rules.start, list.moves);
            trial.is_legal && game.position() == board && *board != rules.start
        };
        match above.map_or(Boundary::NextGame, |above| above.boundary(rules, list)) {
            _ if lines.count == 0 && reached.is_some_and(leads_to) => self.restart(),
            Boundary::SameGame => {}
            Boundary::NextGame => {
                self.is_list |= lines.count == 1;
                self.begin(Draft::new(self.rules.usual()));
            }
            Boundary::Unclear => {
                let (name, advice) = (line.name(), "put each game on one line, and start it with `1.`");
                let error = TextError::new(format!("{name} may go on with the game above, or be the next; {advice}"));
                self.open.as_mut()?.fail(error);
                self.lines.is_unclear = true;
            }
        }
        self.feed(line, list)
    }

    /// Moves the open game, which has no moves yet, to the usual start.
    fn restart(&mut self) {
        let Some(mut board) = self.open.take() else { return };
        let comments = std::mem::take(&mut board.entry().comments);
        let draft = Draft { tags: board.tags, warnings: board.warnings, ..Draft::new(self.rules.usual()) };
        self.open.insert(draft).introduce(&comments);
    }

    /// Adds a line to the open game. Returns the rest of it, if the next game starts there.
    fn feed<'a>(&mut self, line: Line<'_>, list: MoveList<'a>) -> Option<&'a str> {
        let (open, style) = (self.open.as_mut()?, self.rules.style);
        if let Some(stray) = self.loose.stray.take().filter(|_| self.lines.count > 0 && list.count > 0) {
            open.take_list(style, &stray);
        }
        self.loose.hand_to(open, false);
        self.lines.count += usize::from(list.count > 0);
        self.lines.bytes += line.text.len();
        self.lines.most_moves = self.lines.most_moves.max(list.count);
        self.lines.longest_run = self.lines.longest_run.max(list.longest_run);
        if self.lines.bytes > MAX_BYTES {
            open.fail(limits::too_long());
        }
        let keep = |open: &mut Draft<G>, text: &str| {
            if text.contains(char::is_alphanumeric) && !is_plain_label(text) {
                open.comment(text.trim_matches([' ', ',', ';', '|', '"', '`']));
            }
        };
        keep(open, list.before);
        let rest = open.take_list(style, list.moves);
        if rest.is_none() {
            keep(open, list.after);
        }
        if list.has_doubtful_text(style) {
            open.warnings.add(format!("{}: the text beside its moves is kept as a comment", line.name()));
        }
        rest
    }
}

/// Whether `label` says no more than that moves or a position follow.
fn is_plain_label(label: &str) -> bool {
    is_among(label.trim_matches(|c: char| !c.is_alphanumeric()), &["moves", "transcript", "start", "position"])
}
