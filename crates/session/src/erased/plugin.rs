//! A game with its type, and whatever it opts into.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use nply::book::{self, Book, BookError};
use nply::check::{Check, Failure, Report};
use nply::players::Hybrid;
use nply::record::{self, Record, Records};
use nply::tablebase::{Builder, Progress, Tablebase, TablebaseError};
use nply::training::{Features, Model};
use nply::{Drawing, Evaluator, History, Notation, Stop, TextError, Value};

use super::book::{AnyBook, BookFile, BookPlan};
use super::engine::AnyEngine;
use super::game::{AnyGame, OwnPlayer};
use super::ggf::{AnyGgf, Ggf};
use super::history::AnyHistory;
use super::info::{Drawer, GameContext, GameInfo};
use super::player::{AnyPlayer, BuiltIn};
use super::record::{AnyRecord, AnyRecords, Problem, erase, erase_all};
use super::resources::{AnyEvaluator, Resources};
use super::tablebase::AnyTablebase;
use super::training::{Plan, Started, Training};
use super::tree::{Root, Surveyor};

type RecordReader<G> = for<'a> fn(&'a [u8], &Path) -> Option<Records<'a, G>>;

/// Rust cannot detect an optional trait, so a program opts into each one here.
pub struct Plugin<G: Notation> {
    start: G,
    drawer: Option<Drawer<G>>,
    pub about: &'static str,
    pub aliases: &'static [&'static str],
    training: Training<G>,
    pub players: Vec<OwnPlayer>,
    pub record_readers: Vec<RecordReader<G>>,
    /// The score in a problem's note.
    pub expected: fn(&str) -> Result<Option<i32>, TextError>,
    pub problem_score: Option<fn(&G, Value) -> i32>,
    pub ggf: Option<Ggf<G>>,
    /// Whether its rules are in Python. They then serve one thread at a time, and its hashes hold only within a run.
    pub is_interpreted: bool,
    /// If not, a check leaves out the notation.
    pub reads_positions: bool,
}

impl<G: Notation> Plugin<G> {
    pub fn new(start: G) -> Plugin<G> {
        Plugin {
            start,
            drawer: None,
            about: "",
            aliases: &[],
            training: Training::none(),
            players: Vec::new(),
            record_readers: Vec::new(),
            expected: |_| Ok(None),
            problem_score: None,
            ggf: None,
            is_interpreted: false,
            reads_positions: true,
        }
    }

    #[must_use]
    pub fn drawn(mut self) -> Plugin<G>
    where
        G: Drawing,
    {
        self.training.add_drawing();
        Plugin { drawer: Some(Drawer::new()), ..self }
    }

    #[must_use]
    pub fn trainable(mut self) -> Plugin<G>
    where
        G: Features,
    {
        self.training.add_features();
        self
    }

    pub fn erase(self) -> Arc<dyn AnyGame> {
        let context = GameContext::new(self.start.clone(), self.about, self.aliases, self.drawer.clone());
        Arc::new(Typed { context: Arc::new(context), plugin: Arc::new(self) })
    }
}

struct Typed<G: Notation> {
    context: Arc<GameContext<G>>,
    plugin: Arc<Plugin<G>>,
}

impl<G: Notation> Typed<G> {
    fn admitted(&self, history: History<G>) -> Result<AnyHistory, TextError> {
        self.context.admit(history.start()).map(|()| AnyHistory::new(&self.context, history))
    }
}

/// The whole number that a note begins with.
fn number(note: &str) -> Option<i32> {
    note.split([';', ',', ' ', '\t']).find(|word| !word.is_empty())?.parse().ok()
}

fn position<G: Notation>(history: &AnyHistory) -> &G {
    history.typed().position()
}

impl<G: Notation> AnyGame for Typed<G> {
    fn info(&self) -> &GameInfo {
        &self.context.info
    }

    fn is_interpreted(&self) -> bool {
        self.plugin.is_interpreted
    }

    fn settled(&self, name: &str) -> Result<Arc<dyn AnyGame>, TextError> {
        Ok(Arc::new(Typed { context: Arc::new(self.context.settled(name)?), plugin: Arc::clone(&self.plugin) }))
    }

    fn start(&self) -> AnyHistory {
        AnyHistory::new(&self.context, History::new(self.context.start.clone()))
    }

    fn start_at(&self, position: &str) -> Result<AnyHistory, TextError> {
        self.admitted(History::parse_start(position)?)
    }

    fn engine(&self, resources: &Resources) -> Box<dyn AnyEngine> {
        Box::new((Hybrid::new(resources.engine::<G>()), resources.clone()))
    }

    fn surveyor(&self, history: &AnyHistory) -> Box<dyn Surveyor> {
        let draw = self.context.drawer.as_ref().map(|drawer| drawer.draw);
        Box::new(Root { history: history.typed::<G>().clone(), draw })
    }

    fn check(&self, history: &AnyHistory, games: u32, seed: u64, stop: Stop) -> Result<Report, Failure> {
        let check = Check::new(position::<G>(history).clone()).games(games).seed(seed).stop(stop);
        let mut check = if self.plugin.reads_positions { check.notation() } else { check.notation_unchecked() };
        if let Some(drawer) = &self.context.drawer {
            check = check.drawing_by(drawer.draw, drawer.spots, drawer.bitboards);
        }
        check.run()
    }

    fn player(&self, kind: &BuiltIn, resources: &Resources) -> Option<Box<dyn AnyPlayer>> {
        Some(Box::new(kind.player::<G>(resources)?))
    }

    fn own_players(&self) -> &[OwnPlayer] {
        &self.plugin.players
    }

    fn weights(&self, file: Vec<u8>) -> Result<AnyEvaluator> {
        self.plugin.training.load(&self.context.start, file)
    }

    fn evaluator(&self, function: Arc<dyn Fn(AnyHistory) -> Value + Send + Sync>) -> AnyEvaluator {
        let context = Arc::clone(&self.context);
        Arc::new(Evaluator::from_fn(move |position: &G| {
            let history = AnyHistory::new(&context, History::new(position.clone()));
            if history.outcome().is_some() { Value::ZERO } else { function(history) }
        }))
    }

    fn usual_model(&self) -> Result<Model> {
        self.plugin.training.usual_model()
    }

    fn trainer(&self, plan: Plan, resources: &Resources) -> Result<Started> {
        self.plugin.training.start(&self.context.start, plan, resources)
    }

    fn read_book(&self, text: &str) -> Result<Box<dyn AnyBook>, BookError> {
        let book = text.parse::<Book<G>>()?;
        book.ensure_suits(&self.context.start)?;
        Ok(Box::new(book))
    }

    fn build_book(
        &self,
        history: &AnyHistory,
        plan: BookPlan,
        resources: &Resources,
        report: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<BookFile, BookError> {
        let builder = book::Builder::new(plan.plies).evaluator(resources.evaluator()).query(plan.query);
        let builder = if plan.solves { builder.solve() } else { builder };
        let builder = resources.other_book().into_iter().fold(builder, book::Builder::book);
        let builder = resources.tablebases().fold(builder, book::Builder::tablebase).threads(resources.threads);
        let book = builder.memory(resources.memory).build_with(position::<G>(history), report)?;
        let proven = book.entries().iter().filter(|entry| entry.score.is_proven()).count() as u64;
        Ok(BookFile { text: book.to_string(), positions: book.entries().len() as u64, proven })
    }

    fn build_tablebase(
        &self,
        history: &AnyHistory,
        builder: &Builder,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Arc<dyn AnyTablebase>, TablebaseError> {
        Ok(Arc::new(builder.build_with(position::<G>(history), report)?))
    }

    fn open_tablebase(&self, path: &Path) -> Result<Arc<dyn AnyTablebase>, TablebaseError> {
        let table = Tablebase::<G>::open(path)?;
        table.ensure_suits(&self.context.start)?;
        Ok(Arc::new(table))
    }

    fn record(&self, history: &AnyHistory, players: [&str; 2]) -> Box<dyn AnyRecord> {
        erase(&self.context, Record::new(history.typed().clone(), players))
    }

    fn read_own_format<'a>(&'a self, file: &'a [u8], path: &Path) -> Option<AnyRecords<'a>> {
        Some(erase_all(&self.context, self.plugin.record_readers.iter().find_map(|reader| reader(file, path))?))
    }

    fn read_text<'a>(&'a self, text: &'a str) -> AnyRecords<'a> {
        erase_all(&self.context, Box::new(record::read(&self.context.start, text)))
    }

    fn count_saved_games(&self, text: &str) -> Option<usize> {
        record::count_saved_games(&self.context.start, text)
    }

    fn read_problems<'a>(&'a self, text: &'a str) -> Box<dyn Iterator<Item = Problem> + 'a> {
        let is_scored = self.plugin.problem_score.is_some();
        let problem = move |line: record::ProblemLine<G>| Problem {
            line: line.line,
            position: line.history.and_then(|history| self.admitted(history)),
            expected: (self.plugin.expected)(&line.note).map(|read| read.or(number(&line.note).filter(|_| is_scored))),
            verdict: line.verdict,
            is_title: line.is_title,
        };
        Box::new(record::read_problems(&self.context.start, text).map(problem))
    }

    fn problem_score(&self, history: &AnyHistory, value: Value) -> Option<i32> {
        Some(self.plugin.problem_score?(position(history), value))
    }

    fn ggf(&self) -> Option<Box<dyn AnyGgf + '_>> {
        Some(Box::new((self.plugin.ggf.as_ref()?, &self.context)))
    }
}
