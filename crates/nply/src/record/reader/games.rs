//! Goes through a file, and says which game each part of it belongs to.

use super::boundary::{CONVINCING, Layout};
use super::csv_rows::CsvRows;
use super::draft::Draft;
use super::loose_text::{LooseText, is_one_word};
use super::move_list::{MoveList, first_number};
use super::parts::{Part, Rules, WRAPPING};
use super::source::{Line, Source};
use crate::notation::tags::name_for;
use crate::record::notes::is_among;
use crate::{History, Notation, TextError, plain_text};

pub(super) struct Games<G: Notation> {
    rules: Rules<G>,
    /// The game being read. Text after its moves may still be its own.
    open: Option<Draft<G>>,
    /// Its lines, if it is bare text.
    layout: Option<Layout>,
    /// The game above it, once nothing more can be.
    finished: Option<Draft<G>>,
    loose: LooseText,
    table: Option<CsvRows>,
    /// Whether fields stand above their game in this file.
    fields_lead: bool,
    /// Whether the file has anything but saved games.
    pub(super) is_foreign: bool,
}

impl<G: Notation> Games<G> {
    pub(super) fn new(start: &G) -> Games<G> {
        let (open, layout, finished, loose, table) = Default::default();
        Games { rules: Rules::new(start), open, layout, finished, loose, table, fields_lead: false, is_foreign: false }
    }

    pub(super) fn next_game(&mut self, source: &mut Source<'_>) -> Option<Draft<G>> {
        while self.finished.is_none() && source.format().is_some() {
            let row = self.table.as_ref().and_then(|table| table.read(&self.rules, source, &mut self.loose));
            if let Some(draft) = row.or_else(|| self.rules.game(source)) {
                self.begin(draft, None);
            } else if let Some(line) = source.bare_line() {
                self.take_line(line, source);
            }
        }
        self.finished.take().or_else(|| self.last_game())
    }

    /// A file with no game is an error if any of its text may have been meant as one.
    fn last_game(&mut self) -> Option<Draft<G>> {
        let has_game = self.open.is_some();
        let commented = self.loose.comments.iter().find(|text| !has_game && self.rules.style.mentions_move(text));
        let commented = commented.map(|text| format!("; `{text:.24}` is a comment"));
        let mut last = self.open.take().unwrap_or_else(|| self.rules.draft());
        self.loose.hand_to(&mut last, !has_game);
        if let Some(hint) = last.warning().map(|_| String::new()).or(commented).filter(|_| !has_game) {
            last.fail(TextError::new(format!("no game was found{hint}")));
        }
        (has_game || last.failure.is_some()).then_some(last)
    }

    fn begin(&mut self, mut draft: Draft<G>, layout: Option<Layout>) {
        self.fields_lead |= self.open.is_none() && !self.loose.fields.is_empty();
        self.is_foreign |= !draft.is_ours;
        self.loose.hand_to(&mut draft, true);
        (self.finished, self.layout) = (self.open.replace(draft), layout);
    }

    /// Begins a game of bare lines.
    fn begin_at(&mut self, start: Result<History<G>, TextError>, is_list: bool) {
        let is_list = (is_list || self.layout.is_some_and(|above| above.is_list)) && !self.loose.is_heading;
        let mut draft = self.rules.draft();
        draft.start_at(start);
        self.begin(draft, Some(Layout { is_list, ..Layout::default() }));
    }

    /// The open game's lines if more may follow, and where it stands if it is legal so far.
    fn unfinished(&self) -> Option<(Layout, Option<&G>)> {
        let open = self.open.as_ref().filter(|open| open.closing.is_none())?;
        let reached = open.failure.is_none().then(|| open.history.position());
        (open.branches.is_empty() || reached.is_none()).then_some((self.layout?, reached))
    }

    fn take_line<'a>(&mut self, line: Line<'a>, below: &mut Source<'a>) {
        // A variation goes on up to a line that is a game of its own.
        let is_in_variation = self.open.as_ref().is_some_and(|it| !it.branches.is_empty() && it.failure.is_none());
        let is_game = || !line.text.contains(')') && self.rules.trial(&self.rules.start, line.text).moves >= CONVINCING;
        if is_in_variation && self.layout.is_some() && !is_game() {
            return self.feed(line, MoveList::whole(line.text, 0));
        }
        let list = match self.rules.classify(line, below, self.unfinished().and_then(|it| it.1)) {
            Part::Comments(texts) => return texts.into_iter().for_each(|text| self.take_comment(line, text)),
            Part::Position(start, list) => self.take_position(start, list, !list.before.is_empty()),
            Part::Drawn(start, before) => self.take_position(start, MoveList { before, ..MoveList::default() }, true),
            Part::Moves(list) => self.take_moves(line, list),
            Part::Field(label, value) => return self.take_field(line, label, value),
            Part::Prose if self.goes_on(line) => MoveList::whole(line.text, 1),
            Part::Prose => {
                self.is_foreign = true;
                return match CsvRows::headed_by(&self.rules, line, *below) {
                    Some(table) => self.table = Some(table),
                    None => self.loose.add_prose(self.rules.style, line, self.open.is_none()),
                };
            }
        };
        self.feed(line, list);
    }

    /// Whether a line that is no list of moves is still part of the open game: its result, or a mistyped move.
    fn goes_on(&self, line: Line<'_>) -> bool {
        let Some((layout, reached)) = self.unfinished() else { return false };
        let (style, text) = (self.rules.style, plain_text(line.text));
        let awaits_move = reached.is_some_and(|it| it.outcome().is_none()) && !line.follows_blank;
        let is_numbered = layout.lines > 0 && first_number(style, &text) > Some(1) && style.mentions_move(&text);
        style.is_result(&text) || (awaits_move && (is_numbered || (layout.width == 1 && is_one_word(&text))))
    }

    /// Keeps a comment with the moves directly above it, or else with the next.
    fn take_comment(&mut self, line: Line<'_>, text: &str) {
        let is_apart = line.follows_blank || self.loose.is_heading || !self.loose.comments.is_empty();
        let is_resignation = self.open.as_mut().is_some_and(|open| open.take_resignation(text));
        self.loose.add_comment(if is_resignation { "" } else { text });
        if let Some(open) = self.open.as_mut().filter(|_| !is_apart && !self.layout.is_some_and(|it| it.is_list)) {
            self.loose.hand_to(open, false);
        }
    }

    /// A field belongs to the game above, unless that has one like it or this file puts them first.
    fn take_field(&mut self, line: Line<'_>, label: &str, value: &str) {
        self.is_foreign = true;
        let is_below = !self.loose.is_heading && !self.fields_lead;
        self.loose.add_field(self.rules.style, line, label, value);
        let is_new = |open: &&mut Draft<G>| name_for(label).is_none_or(|name| !open.tags.clashes_with(&name));
        if let Some(open) = self.open.as_mut().filter(is_new).filter(|_| is_below) {
            self.loose.hand_to(open, false);
        }
    }

    /// Under its moves, a board that `is_shown` by a drawing or a label is where they led, and no new game.
    fn take_position<'a>(
        &mut self,
        start: Result<History<G>, TextError>,
        list: MoveList<'a>,
        is_shown: bool,
    ) -> MoveList<'a> {
        let is_reached = self.open.as_ref().zip(start.as_ref().ok()).is_some_and(|(open, shown)| {
            let has_led = !open.history.moves().is_empty() || is_plain_label(list.before);
            open.failure.is_none() && has_led && open.history.position() == shown.position()
        });
        if !(is_reached && is_shown && list.moves.is_empty()) {
            self.begin_at(start, false);
        }
        list
    }

    fn take_moves<'a>(&mut self, line: Line<'a>, list: MoveList<'a>) -> MoveList<'a> {
        let (rules, usual) = (&self.rules, History::new(self.rules.start.clone()));
        let Some((layout, reached)) = self.unfinished() else {
            self.begin_at(Ok(usual), self.layout.is_some_and(|above| above.lines == 1));
            return list;
        };
        // Above its moves, a board may show where they lead.
        let leads_to = |board: &G| {
            let mut game = usual.clone();
            game.play_list(list.moves).is_ok() && game.position() == board && *board != rules.start
        };
        let is_end = layout.lines == 0 && reached.is_some_and(leads_to);
        let layout = Layout { has_title: self.loose.is_heading, has_blank: line.follows_blank, ..layout };
        match (layout.is_next_game(rules, reached, list), &mut self.open) {
            (_, Some(open)) if is_end => open.start_at(Ok(usual)),
            (Some(true), _) => self.begin_at(Ok(usual), layout.lines == 1),
            (None, Some(open)) => {
                let (name, advice) = (line.name(), "put each game on one line, and start it with `1.`");
                open.fail(TextError::new(format!("{name} may go on with the game above, or be the next; {advice}")));
                self.layout = Some(Layout { is_unclear: true, ..layout });
            }
            _ => {}
        }
        list
    }

    /// Adds a line to the open game.
    fn feed(&mut self, line: Line<'_>, list: MoveList<'_>) {
        let (Some(open), style) = (&mut self.open, self.rules.style) else { return };
        if let Some(layout) = self.layout.as_mut().filter(|_| list.count > 0) {
            open.take_list(style, &self.loose.stray.take().filter(|_| layout.lines > 0).unwrap_or_default());
            (layout.lines, layout.width) = (layout.lines + 1, layout.width.max(list.count));
            layout.longest_run = layout.longest_run.max(list.longest_run);
        }
        self.loose.hand_to(open, false);
        open.count(line.text.len(), 0);
        let keep = |open: &mut Draft<G>, text: &str| {
            if text.contains(char::is_alphanumeric) && !is_plain_label(text) {
                open.comment(text.trim_matches(|c| c == ';' || WRAPPING.contains(&c)));
            }
        };
        keep(open, list.before);
        open.take_list(style, list.moves);
        keep(open, list.after);
        if list.has_doubtful_text(style) {
            open.warn(format!("{}: the text beside its moves is kept as a comment", line.name()));
        }
    }
}

/// Whether `label` says no more than that moves or a position follow.
fn is_plain_label(label: &str) -> bool {
    is_among(label.trim_matches(|c: char| !c.is_alphanumeric()), &["moves", "transcript", "start", "position"])
}
