//! Saved games and problems, of any game.

use std::any::Any;
use std::sync::Arc;

use nply::record::{Annotation, Census, Edit, Record, Records, Step};
use nply::{Notation, Outcome, Side, TextError, Verdict};

use super::history::AnyHistory;
use super::info::GameContext;

/// A [`Record`] without its type. It displays in the saved-game format.
pub trait AnyRecord: Any + std::fmt::Display + Send + Sync {
    fn history(&self) -> AnyHistory;
    fn players(&self) -> &[String; 2];
    fn warning(&self) -> Option<&str>;
    fn tag(&self, name: &str) -> Option<&str>;
    fn set_tag(&mut self, name: &str, value: &str);
    fn set_player(&mut self, side: Side, name: &str);
    fn set_resigned(&mut self, side: Side);
    /// A copy whose main line is `history`, with every note that this one has.
    fn continued(&self, history: &AnyHistory) -> Box<dyn AnyRecord>;

    fn tags(&self) -> Vec<(&str, &str)>;
    /// Who won, as far as it is known.
    fn result(&self) -> Option<Outcome>;
    /// Why it has a result that its moves do not give, such as `resignation`.
    fn early_end(&self) -> Option<&'static str>;
    fn pdn_text(&self) -> String;
    fn sgf_text(&self) -> String;
    fn census(&self) -> Census;
    fn steps(&self, line: &AnyHistory) -> Vec<Step>;
    fn sequel(&self, line: &AnyHistory) -> Vec<String>;
    fn edit(&mut self, line: &AnyHistory, change: Edit);
    fn annotate(&mut self, annotations: &[Annotation<AnyHistory>]);
}

pub(super) fn typed<G: Notation>(record: &dyn AnyRecord) -> &Record<G> {
    &(record as &dyn Any).downcast_ref::<Typed<G>>().expect("a record stays with its own game").record
}

/// The games of a file, one at a time.
pub type AnyRecords<'a> = Box<dyn Iterator<Item = Result<Box<dyn AnyRecord>, TextError>> + 'a>;

struct Typed<G: Notation> {
    context: Arc<GameContext<G>>,
    record: Record<G>,
}

#[inline(never)]
pub(super) fn erase<G: Notation>(context: &Arc<GameContext<G>>, record: Record<G>) -> Box<dyn AnyRecord> {
    Box::new(Typed { context: Arc::clone(context), record })
}

pub(super) fn erase_all<'a, G: Notation>(context: &'a Arc<GameContext<G>>, records: Records<'a, G>) -> AnyRecords<'a> {
    Box::new(records.map(|record| {
        let record = record?;
        context.admit(record.history.start()).map(|()| erase(context, record))
    }))
}

impl<G: Notation> AnyRecord for Typed<G> {
    fn history(&self) -> AnyHistory {
        AnyHistory::new(&self.context, self.record.history.clone())
    }

    fn players(&self) -> &[String; 2] {
        &self.record.players
    }

    fn warning(&self) -> Option<&str> {
        self.record.warning.as_deref()
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.record.tag(name)
    }

    fn set_tag(&mut self, name: &str, value: &str) {
        self.record.set_tag(name, value);
    }

    fn set_player(&mut self, side: Side, name: &str) {
        self.record.players[side.index()] = nply::printable(name);
    }

    fn set_resigned(&mut self, side: Side) {
        self.record.set_resigned(Some(side));
    }

    fn continued(&self, history: &AnyHistory) -> Box<dyn AnyRecord> {
        let mut record = self.record.clone();
        record.continue_with(history.typed().clone());
        erase(&self.context, record)
    }

    fn tags(&self) -> Vec<(&str, &str)> {
        self.record.tags()
    }

    fn result(&self) -> Option<Outcome> {
        self.record.result()
    }

    fn early_end(&self) -> Option<&'static str> {
        self.record.early_end()
    }

    fn pdn_text(&self) -> String {
        self.record.pdn_text(&self.context.start)
    }

    fn sgf_text(&self) -> String {
        let picture = self.context.drawer.as_ref().map(|drawer| (drawer.draw)(self.record.history.start()));
        self.record.sgf_text(&self.context.start, picture.as_ref())
    }

    fn census(&self) -> Census {
        self.record.census()
    }

    fn steps(&self, line: &AnyHistory) -> Vec<Step> {
        self.record.steps(line.typed())
    }

    fn sequel(&self, line: &AnyHistory) -> Vec<String> {
        self.record.sequel(line.typed())
    }

    fn edit(&mut self, line: &AnyHistory, change: Edit) {
        self.record.edit(line.typed(), change);
    }

    fn annotate(&mut self, annotations: &[Annotation<AnyHistory>]) {
        let typed = annotations.iter().map(|it| Annotation {
            ply: it.ply,
            mark: it.mark.clone(),
            comments: it.comments.clone(),
            instead: it.instead.as_ref().map(AnyHistory::typed),
        });
        self.record.annotate(&typed.collect::<Vec<_>>());
    }
}

impl<G: Notation> std::fmt::Display for Typed<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:#}", self.record)
    }
}

/// One problem of a file.
pub struct Problem {
    /// From 1.
    pub line: usize,
    /// The position, or why the line is not one.
    pub position: Result<AnyHistory, TextError>,
    /// The score that the line gives the side to move.
    pub expected: Result<Option<i32>, TextError>,
    /// The result that its tags give the side to move.
    pub verdict: Option<Verdict>,
    /// Whether the line is prose above the first problem, and so no mistake.
    pub is_title: bool,
}
