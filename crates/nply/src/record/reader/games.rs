//! Which game each line of a file belongs to.

use std::borrow::Cow;

use super::content::{Content, Rules};
use super::csv::Table;
use super::draft::{Dialect, Draft, Finished, joined};
use super::drawn_board::{is_border, stated_turn};
use super::movetext::{Trial, trial};
use super::scan::{Kind, Line, Scanner, narrowed};
use super::sgf;
use super::tag_line::{split_tags, starts_tag};
use super::transcript::Span;
use crate::record::cursor::Cursor;
use crate::record::tags::{Tags, name_for};
use crate::{Side, TextError};

/// This many legal moves from the start show that a line begins a game.
const CONVINCING_LEAD: usize = 3;
/// How many lines are consulted on whether a file holds a game a line.
const LINES_AHEAD: usize = 8;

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

/// Text that waits for the next moves, or for the end of the file, to show which game it belongs to.
#[derive(Default)]
struct Aside {
    fields: Vec<(String, String)>,
    comments: Vec<String>,
    warnings: Vec<String>,
    /// The warnings that are dropped if the lines turn out to be titles.
    unless_titles: Vec<String>,
    has_prose: bool,
    /// A line of one word, which is a mistyped move if the game goes on after it.
    stray: Option<String>,
    turn: Option<Side>,
}

impl Aside {
    fn hand_to(self, draft: &mut Draft, begins: bool) {
        self.fields.iter().for_each(|(label, value)| draft.add_field(label, value));
        self.comments.iter().for_each(|text| draft.replay.comment(text));
        draft
            .replay
            .warnings
            .extend(self.warnings.into_iter().chain(self.unless_titles.into_iter().filter(|_| !begins)));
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
        while let Some(line) = scanner.next() {
            let finished = match &line.kind {
                Kind::Remark => self.take_remark(&line),
                Kind::Tags => self.take_tags(line, scanner),
                Kind::Properties(Ok(items)) => self.begin(sgf::read(&*self.rules.start, items, self.dialect)),
                Kind::Properties(Err(error)) => {
                    self.begin(Draft { is_complete: true, ..self.draft(Err(error.clone())) })
                }
                Kind::Text => self.take_text(&line, scanner),
            };
            if let Some(finished) = finished {
                return Some(finished.finish());
            }
        }
        let aside = std::mem::take(&mut self.aside);
        let Some(mut last) = self.open.take() else {
            return joined(&aside.warnings).map(|skipped| Err(TextError::new(format!("no game was found; {skipped}"))));
        };
        aside.hand_to(&mut last, false);
        Some(last.finish())
    }

    fn draft(&self, position: Result<Box<dyn Cursor>, TextError>) -> Draft {
        Draft::new(&*self.rules.start, position)
    }

    /// Opens `draft`, and returns the game above it.
    fn begin(&mut self, mut draft: Draft) -> Option<Draft> {
        self.is_list |=
            self.open.as_ref().is_some_and(|open| !open.is_tagged && open.lines <= 1 && open.reached().is_some());
        self.fields_lead |= self.open.is_none() && !self.aside.fields.is_empty();
        self.is_foreign |= !draft.is_ours;
        std::mem::take(&mut self.aside).hand_to(&mut draft, true);
        self.open.replace(draft)
    }

    fn take_remark(&mut self, line: &Line) -> Option<Draft> {
        let text = line.text.trim_start_matches(['%', '#', '％', '＃']).trim();
        let resigns = |side: &Side| {
            text.eq_ignore_ascii_case(&format!("{} resigned", self.rules.start.side_names()[side.index()]))
        };
        match (Side::BOTH.into_iter().find(resigns), &mut self.open) {
            (Some(side), Some(open)) if open.resigned.is_none() => open.resigned = Some(side),
            _ => self.take_comment(line, text),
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

    /// Reads a header of PGN. It ends before a tag that it already has.
    fn take_tags<'a>(&mut self, first: Line<'a>, scanner: &mut Scanner<'a>) -> Option<Draft> {
        let (mut tags, mut rest, mut damaged) = (Tags::default(), String::new(), None);
        let (mut next, mut ahead, mut remarks) = (Some(first), *scanner, Vec::new());
        while let Some(line) = next.filter(|line| matches!(line.kind, Kind::Tags | Kind::Remark) && rest.is_empty()) {
            if matches!(line.kind, Kind::Remark) {
                remarks.push(line);
            } else {
                let (found, after) = split_tags(&line.text);
                if found.iter().any(|(name, _)| tags.clashes_with(name)) {
                    break;
                }
                found.iter().for_each(|(name, value)| tags.add(name, value));
                self.aside.comments.extend(remarks.drain(..).map(|line| line.text.chars().skip(1).collect()));
                *scanner = ahead;
                if starts_tag(&after) { damaged = damaged.or(Some(line.number)) } else { rest = after }
            }
            next = ahead.next();
        }
        let mut draft = Draft { is_tagged: true, ..Draft::with_tags(&*self.rules.start, tags, self.dialect) };
        if let Some(line) = damaged {
            draft.replay.failure = Some(TextError::new(format!("the tag on line {line} does not end in `\"]`")));
        }
        let (finished, number) = (self.begin(draft), scanner.number);
        for line in (Scanner { rest: &rest, number }) {
            let is_text = matches!(line.kind, Kind::Text);
            let span = if is_text {
                Span::whole(&self.rules.shapes, &line.text)
            } else {
                Span {
                    after: line.onwards,
                    doubt: Some("the text after its tags is kept as a comment"),
                    ..Span::default()
                }
            };
            self.feed(&line, span);
            if !is_text {
                break;
            }
        }
        finished
    }

    fn take_text<'a>(&mut self, line: &Line<'a>, scanner: &mut Scanner<'a>) -> Option<Draft> {
        if self.open.as_ref().is_some_and(|open| self.is_movetext(open, line)) {
            self.feed(line, Span::whole(&self.rules.shapes, &line.text));
            return None;
        }
        // An archive puts a count before each game on its line.
        if scanner.rest.starts_with('(') && line.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        if let Some(draft) = self.table.as_mut().and_then(|table| table.read(&self.rules, self.dialect, line, scanner))
        {
            return self.begin(draft);
        }
        let reached = self.open.as_ref().and_then(Draft::reached);
        match self.rules.classify(line, scanner, reached) {
            Content::Moves(span) => return self.take_moves(line, span, *scanner),
            Content::Position(position, span) => {
                return self.take_position(line, position, span, !span.before.is_empty());
            }
            Content::Drawn(drawn) => {
                let position = drawn.position(&*self.rules.start, self.aside.turn);
                return self.take_position(line, position, Span::default(), true);
            }
            Content::Result if self.open.as_ref().is_some_and(|open| !open.is_closed()) => {
                self.feed(line, Span { moves: &line.text, ..Span::default() });
            }
            Content::Comments => self.take_comment(line, line.restored(&line.text).trim_matches([';', ',', '"', ' '])),
            Content::Field(label, value) => self.take_field(line, label, &line.restored(value)),
            Content::Result | Content::Prose => self.take_prose(line, *scanner),
        }
        None
    }

    /// Whether the form of `open` leaves no doubt that `line` is more of its moves.
    fn is_movetext(&self, open: &Draft, line: &Line) -> bool {
        let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = rest.len() < line.text.len() && rest.starts_with('.') && !line.text.starts_with("1.");
        let is_new_game = || {
            !open.is_tagged
                && !line.text.contains(')')
                && trial(&self.rules.shapes, &*self.rules.start, &line.text).is_legal
        };
        let is_sound = open.replay.failure.is_none();
        !open.is_closed()
            && ((open.is_ours && is_sound)
                || (open.is_tagged && is_numbered)
                || (open.replay.is_in_variation() && !is_new_game()))
    }

    /// Plays a line in the open game, and keeps the text around its moves.
    fn feed(&mut self, line: &Line, span: Span) {
        let Some(open) = &mut self.open else { return };
        let mut aside = std::mem::take(&mut self.aside);
        if let Some(stray) = aside.stray.take().filter(|_| open.lines > 0) {
            open.replay.feed(&self.rules.shapes, &stray, &[]);
        }
        aside.hand_to(open, false);
        let comment = |open: &mut Draft, text: &str| {
            if text.contains(char::is_alphanumeric) {
                open.replay.comment(line.restored(text).trim_matches([' ', ',', ';', '|', '"', '`']));
            }
        };
        if !names_moves(span.before) {
            comment(open, span.before);
        }
        open.replay.feed(&self.rules.shapes, span.moves, &line.comments);
        [span.after, span.note].into_iter().for_each(|text| comment(open, text));
        open.replay.warnings.extend(span.doubt.map(|doubt| format!("{}: {doubt}", line.name())));
        open.lines += usize::from(!span.moves.is_empty());
    }

    fn take_position(
        &mut self,
        line: &Line,
        position: Result<Box<dyn Cursor>, TextError>,
        span: Span,
        may_show_end: bool,
    ) -> Option<Draft> {
        // Under its moves, a board shows where they led.
        if let (Some(open), Ok(position)) = (&self.open, &position)
            && may_show_end
            && span.moves.is_empty()
            && open.replay.failure.is_none()
            && (open.replay.cursor.plies() > 0 || names_moves(span.before))
            && open.replay.cursor.text() == position.text()
        {
            self.feed(line, span);
            return None;
        }
        let finished = self.begin(self.draft(position));
        self.feed(line, span);
        finished
    }

    fn take_moves(&mut self, line: &Line, mut span: Span, below: Scanner) -> Option<Draft> {
        let (shapes, start) = (&self.rules.shapes, &*self.rules.start);
        self.rules.has_scores |= shapes.is_numeric && span.after.trim().parse::<i32>().is_ok();
        let begins = trial(shapes, start, span.moves);
        if let Some(open) = self.open.as_ref().filter(|open| self.continues(open, line, &span, begins, below)) {
            if open.lines == 1 && !open.is_tagged && begins.is_legal && begins.lead > 1 && span.number(shapes).is_none()
            {
                span.doubt =
                    Some("it is read as more of the game above; if it is a game of its own, start it with `1.`");
            }
            self.feed(line, span);
            return None;
        }
        let finished = self.begin(self.draft(Ok(start.fork())));
        self.feed(line, span);
        // Above its moves, a board may show where they lead.
        let (mut above, open) = (finished?, self.open.as_mut()?);
        let is_bare = above.lines == 0 && !above.is_tagged && above.reached().is_some();
        if is_bare && open.reached().is_some_and(|end| end.text() == above.replay.cursor.text()) {
            open.replay.warnings.append(&mut above.replay.warnings);
            return None;
        }
        Some(above)
    }

    /// Whether a line of moves belongs to the `open` game, given how it fares from the start.
    ///
    /// In doubt it does, since a bad move is then reported and does not cut the game short.
    fn continues(&self, open: &Draft, line: &Line, span: &Span, begins: Trial, below: Scanner) -> bool {
        let shapes = &self.rules.shapes;
        let goes_on = open.reached().map_or(Trial::default(), |reached| trial(shapes, reached, span.moves));
        let (number, is_single) = (span.number(shapes), open.lines <= 1 && !open.is_tagged);
        let (is_numbered, is_listed) = (number > Some(1), is_single && self.is_list);
        let is_game = begins.is_legal && begins.lead > 1;
        let is_scored = shapes.is_numeric && !span.after.is_empty();
        let is_titled = span.before.contains(char::is_alphabetic) || is_scored;
        let is_headed = (self.aside.has_prose || !self.aside.fields.is_empty()) && begins.is_legal;
        match () {
            () if open.is_closed() => false,
            () if open.lines == 0 => {
                open.is_tagged || goes_on.is_legal || !(is_game || self.is_list || begins.is_legal && is_titled)
            }
            () if number == Some(1) => false,
            // Numbers count the games of a list as well as the moves of a game.
            () if is_numbered && !is_single => true,
            () if is_titled || (is_headed && !is_numbered) || open.replay.cursor.is_over() => false,
            () if goes_on.is_legal => {
                !(begins.is_legal
                    && (is_listed && !is_numbered
                        || begins.lead >= CONVINCING_LEAD
                            && is_numbered
                            && !span.moves.trim_end().rsplit(' ').next().is_some_and(|last| shapes.moves_in(last) < 2)))
            }
            () if is_listed || (begins.lead >= CONVINCING_LEAD && begins.lead > goes_on.lead) => false,
            () if is_single => !self.list_goes_on(below).unwrap_or(begins.lead > goes_on.lead),
            () => !(line.follows_blank && is_game && self.list_goes_on(below) != Some(false)),
        }
    }

    /// Whether most of the next few lines of moves are games of their own. `None` if there are none.
    fn list_goes_on(&self, mut below: Scanner) -> Option<bool> {
        let shapes = &self.rules.shapes;
        let lines = std::iter::from_fn(|| below.next_text()).take(LINES_AHEAD);
        let is_game = |line: Line| {
            let (span, _) = Span::whole(shapes, &line.text).narrowed(shapes)?;
            Some(trial(shapes, &*self.rules.start, span.moves).is_legal)
        };
        let games: Vec<bool> = lines.filter_map(is_game).collect();
        (!games.is_empty()).then(|| 2 * games.iter().filter(|&&is_game| is_game).count() > games.len())
    }

    fn take_field(&mut self, line: &Line, label: &str, value: &str) {
        self.is_foreign = true;
        self.aside.turn = stated_turn(&*self.rules.start, &line.text).or(self.aside.turn);
        let shapes = &self.rules.shapes;
        let is_variant = label.eq_ignore_ascii_case("variant");
        let warning = (is_variant || shapes.mentions_move(value))
            .then(|| format!("{} is kept as a note, not played", line.name()));
        let is_new = |open: &Draft| name_for(label).is_none_or(|name| !open.tags.clashes_with(&name));
        match &mut self.open {
            Some(open)
                if !self.fields_lead && self.aside.fields.is_empty() && !self.aside.has_prose && is_new(open) =>
            {
                open.add_field(label, value);
                open.replay.warnings.extend(warning);
            }
            _ => {
                self.aside.fields.push((label.to_owned(), value.to_owned()));
                self.aside.warnings.extend(warning);
            }
        }
    }

    fn take_prose(&mut self, line: &Line, below: Scanner) {
        self.is_foreign = true;
        if let Some(table) = Table::headed_by(&self.rules, line, below) {
            self.table = Some(table);
            return;
        }
        let (text, aside) = (line.restored(&line.text), &mut self.aside);
        if is_border(&text) {
            return;
        }
        aside.turn = stated_turn(&*self.rules.start, &text).or(aside.turn);
        let is_title = self.open.is_none() || line.follows_blank || !aside.unless_titles.is_empty();
        let warnings = if is_title && !self.rules.shapes.mentions_move(&text) {
            &mut aside.unless_titles
        } else {
            &mut aside.warnings
        };
        warnings.push(format!("{} is skipped: it is neither a list of moves nor a position", line.name()));
        let is_word = text.contains(char::is_alphanumeric)
            && text.split([' ', '\t']).filter(|word| word.contains(char::is_alphabetic)).count() <= 1;
        aside.stray = aside.stray.take().or(is_word.then(|| text.clone()));
        aside.has_prose = true;
        aside.comments.push(text);
    }
}

/// Whether `label` says no more than that moves or a position follow.
fn names_moves(label: &str) -> bool {
    let label = label.trim_matches(|c: char| !c.is_alphanumeric());
    ["moves", "transcript", "start", "position"].iter().any(|known| known.eq_ignore_ascii_case(label))
}
