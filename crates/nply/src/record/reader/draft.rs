//! One game while it is being read.

use super::header;
use super::movetext::Replay;
use super::scan::Line;
use super::shapes::Shapes;
use super::transcript::Span;
use crate::record::cursor::Cursor;
use crate::record::notes::{DERIVED_TAGS, Notes, is_among};
use crate::record::result::{self, Stated};
use crate::record::tags::Tags;
use crate::{Outcome, Side, TextError, plain_text, printable};

/// Turns the tags that one game's programs write into those of a saved game, or says why the game is not supported.
pub type Dialect = fn(&mut Tags) -> Result<(), TextError>;

/// A warning names this many things, and counts the others.
const MOST_WARNINGS: usize = 20;

pub(super) struct Draft {
    pub(super) tags: Tags,
    pub(super) replay: Replay,
    pub(super) resigned: Option<Side>,
    /// Whether it has a header of PGN tags.
    pub(super) is_tagged: bool,
    /// Whether that header is of our own format.
    pub(super) is_ours: bool,
    /// Whether its format says that no more moves follow.
    pub(super) is_complete: bool,
    /// How many lines of moves it has.
    pub(super) lines: usize,
    /// The number that starts the first of them.
    pub(super) first_number: Option<usize>,
}

pub(super) struct Finished {
    pub(super) cursor: Box<dyn Cursor>,
    pub(super) players: [String; 2],
    pub(super) warning: Option<String>,
    pub(super) notes: Notes,
}

impl Draft {
    /// A game from `position`. If that is an error, so is the game.
    pub(super) fn new(start: &dyn Cursor, position: Result<Box<dyn Cursor>, TextError>) -> Draft {
        let failure = position.as_ref().err().cloned();
        let mut replay = Replay::new(position.unwrap_or_else(|_| start.fork()));
        replay.failure = failure;
        let (tags, resigned) = (Tags::default(), None);
        Draft {
            tags,
            replay,
            resigned,
            is_tagged: false,
            is_ours: false,
            is_complete: false,
            lines: 0,
            first_number: None,
        }
    }

    /// A game that begins where `tags` say.
    pub(super) fn with_tags(start: &dyn Cursor, mut tags: Tags, dialect: Dialect) -> Draft {
        let is_ours = header::version(&tags).is_some();
        let translated = if is_ours { Ok(()) } else { dialect(&mut tags) };
        let position = translated.and_then(|()| header::beginning(start, &mut tags));
        let mut draft = Draft::new(start, position);
        draft.replay.announced = tags.get("Result").filter(|text| Stated::parse(text).is_some()).map(str::to_owned);
        Draft { tags, is_ours, ..draft }
    }

    /// Plays the moves of a line, and keeps the text around them.
    pub(super) fn feed(&mut self, shapes: &Shapes, line: &Line, span: Span) {
        let keep = |replay: &mut Replay, text: &str| {
            if text.contains(char::is_alphanumeric) {
                replay.comment(line.restored(text).trim_matches([' ', ',', ';', '|', '"', '`']));
            }
        };
        keep(&mut self.replay, if is_plain_label(span.before) { "" } else { span.before });
        self.replay.feed(shapes, span.moves, &line.comments);
        keep(&mut self.replay, span.after);
        keep(&mut self.replay, span.note);
        self.replay.warnings.extend(span.doubt.map(|doubt| format!("{}: {doubt}", line.name())));
        if self.lines == 0 {
            self.first_number = span.number(shapes);
        }
        self.lines += usize::from(!span.moves.is_empty());
    }

    /// Moves a game that has no moves yet to another start.
    pub(super) fn restart(&mut self, start: Box<dyn Cursor>) {
        let mut board = std::mem::replace(&mut self.replay, Replay::new(start));
        self.replay.introduce(&board.entry().comments);
        self.replay.warnings = board.warnings;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_complete || self.replay.closing.is_some()
    }

    /// Where the game stands, if it is legal so far and may go on.
    pub(super) fn reached(&self) -> Option<&dyn Cursor> {
        (self.replay.failure.is_none() && !self.is_closed()).then_some(&*self.replay.cursor)
    }

    pub(super) fn finish(mut self) -> Result<Finished, TextError> {
        self.replay.finish();
        if let Some(failure) = self.replay.failure {
            let warnings = joined(&self.replay.warnings);
            return Err(warnings.map_or(failure.clone(), |warnings| TextError::new(format!("{failure}; {warnings}"))));
        }
        let mismatch = self.settle_result();
        let is_cut_off = self.is_ours && self.replay.closing.is_none() && self.replay.cursor.result().is_none();
        let cut_off = is_cut_off.then(|| "no result closes the moves, so the file may have been cut off".to_owned());
        let Draft { mut tags, replay: Replay { cursor, variations, mut warnings, .. }, resigned, .. } = self;
        warnings.splice(0..0, mismatch.or(cut_off));
        let players = Side::BOTH.map(|side| header::take_player(&mut tags, side, &*cursor));
        for name in DERIVED_TAGS {
            tags.remove(name).into_iter().for_each(|value| tags.add(&format!("Source{name}"), &value));
        }
        let notes = Notes::new(&*cursor, tags, resigned, variations);
        Ok(Finished { cursor, players, warning: joined(&warnings), notes })
    }

    /// Leaves in the tags what the moves do not tell about the result, and returns a warning if nothing explains it.
    fn settle_result(&mut self) -> Option<String> {
        let (game, tags) = (&*self.replay.cursor, &mut self.tags);
        let margin = game.result().and_then(|outcome| outcome.margin(Side::First));
        if margin.is_some() && tags.get("Margin").and_then(|stated| stated.parse().ok()) == margin {
            tags.remove("Margin");
        }
        let tagged = tags.remove("Result").filter(|text| !["", "?", "*"].contains(&text.as_str()));
        let written = tagged.or(self.replay.closing.clone()).unwrap_or_default();
        let mut stated = Stated::parse(&plain_text(&written));
        if !written.is_empty() && stated.is_none_or(|stated| stated.text() != written) {
            tags.add("Score", &written);
        }
        if let Some((property, cause)) = tags.get("RE").and_then(Stated::parse_property) {
            stated = Some(property);
            cause.filter(|_| tags.get("Termination").is_none()).into_iter().for_each(|it| tags.add("Termination", it));
        }
        let stated = stated.filter(|&stated| stated != Stated::Unfinished)?;
        let cause = tags.get("Termination").unwrap_or_default().to_lowercase();
        if cause.contains("resign") && game.result().is_none() {
            let lost = Side::BOTH.into_iter().find(|&side| Stated::Winner(Some(!side)).text() == stated.text());
            self.resigned = self.resigned.or(lost);
        }
        if stated.text() != result::text(self.resigned.map(|side| Outcome::win(!side)).or(game.result())) {
            tags.add("Result", stated.text());
        }

        let is_early = ["resign", "time", "forfeit", "agree"].iter().any(|word| cause.contains(word));
        // Komi shifts the result.
        let is_explained = is_early || self.resigned.is_some() || tags.get("KM").is_some();
        stated.mismatch(tags.get("RE").unwrap_or(&written), game).filter(|_| !is_explained)
    }
}

/// Whether `label` says no more than that moves or a position follow.
pub(super) fn is_plain_label(label: &str) -> bool {
    is_among(label.trim_matches(|c: char| !c.is_alphanumeric()), &["moves", "transcript", "start", "position"])
}

pub(super) fn joined(warnings: &[String]) -> Option<String> {
    let (named, others) = warnings.split_at(warnings.len().min(MOST_WARNINGS));
    let others = if others.is_empty() { String::new() } else { format!("; and {} more like these", others.len()) };
    (!named.is_empty()).then(|| printable(&(named.join("; ") + &others)))
}
