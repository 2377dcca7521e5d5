//! A game of any type: everything that a front end can ask of it.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use nply::book::BookError;
use nply::check::{Failure, Report};
use nply::tablebase::{Builder, Progress, TablebaseError};
use nply::training::Model;
use nply::{Error, Stop, TextError, Value};

use super::book::{AnyBook, BookFile, BookPlan};
use super::engine::AnyEngine;
use super::ggf::AnyGgf;
use super::history::AnyHistory;
use super::info::GameInfo;
use super::player::{AnyPlayer, BuiltIn};
use super::record::{AnyRecord, AnyRecords, Problem};
use super::resources::{AnyEvaluator, Resources};
use super::tablebase::AnyTablebase;
use super::training::{Plan, Started};
use super::tree::Surveyor;

pub trait AnyGame: Send + Sync {
    fn info(&self) -> &GameInfo;
    /// As [`Plugin::is_interpreted`](super::Plugin::is_interpreted).
    fn is_interpreted(&self) -> bool;
    /// The same game in the variant `name`. It refuses positions, games, books and weights of any other.
    fn settled(&self, name: &str) -> Result<Arc<dyn AnyGame>, TextError>;
    /// A new game.
    fn start(&self) -> AnyHistory;
    /// A game that begins at the position with this text.
    fn start_at(&self, position: &str) -> Result<AnyHistory, TextError>;

    fn engine(&self, resources: &Resources) -> Box<dyn AnyEngine>;
    fn surveyor(&self, history: &AnyHistory) -> Box<dyn Surveyor>;
    fn check(&self, history: &AnyHistory, games: u32, seed: u64, stop: Stop) -> Result<Report, Failure>;

    /// `None` for a level that there is not.
    fn player(&self, kind: &BuiltIn, resources: &Resources) -> Option<Box<dyn AnyPlayer>>;
    fn own_players(&self) -> &[OwnPlayer];

    /// The evaluation in a weights file.
    fn weights(&self, file: Vec<u8>) -> Result<AnyEvaluator>;
    /// The evaluation by a function, which sees each unfinished position as a game with no past.
    fn evaluator(&self, function: Arc<dyn Fn(AnyHistory) -> Value + Send + Sync>) -> AnyEvaluator;
    /// The model that it learns from nothing, or why it can learn none.
    fn usual_model(&self) -> Result<Model>;
    fn trainer(&self, plan: Plan, resources: &Resources) -> Result<Started>;

    fn read_book(&self, text: &str) -> Result<Box<dyn AnyBook>, BookError>;
    /// Tells `report` how many positions are finished, and of how many.
    fn build_book(
        &self,
        history: &AnyHistory,
        plan: BookPlan,
        resources: &Resources,
        report: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<BookFile, BookError>;

    fn build_tablebase(
        &self,
        history: &AnyHistory,
        builder: &Builder,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Arc<dyn AnyTablebase>, TablebaseError>;
    fn open_tablebase(&self, path: &Path) -> Result<Arc<dyn AnyTablebase>, TablebaseError>;

    fn record(&self, history: &AnyHistory, players: [&str; 2]) -> Box<dyn AnyRecord>;
    /// The games of a file, if it is in a format that this game adds.
    fn read_own_format<'a>(&'a self, file: &'a [u8], path: &Path) -> Option<AnyRecords<'a>>;
    /// The games of a text in the formats that every game has.
    fn read_text<'a>(&'a self, text: &'a str) -> AnyRecords<'a>;
    /// How many games a text holds, if it is nothing but saved games of this game.
    fn count_saved_games(&self, text: &str) -> Option<usize>;
    fn read_problems<'a>(&'a self, text: &'a str) -> Box<dyn Iterator<Item = Problem> + 'a>;
    /// How problem files write the proven `value` of a position, if not as its margin.
    fn problem_score(&self, history: &AnyHistory, value: Value) -> Option<i32>;
    fn ggf(&self) -> Option<Box<dyn AnyGgf + '_>>;
}

impl dyn AnyGame + '_ {
    /// The games of a text that is no file, in any format.
    pub fn read_pasted<'a>(&'a self, text: &'a str) -> AnyRecords<'a> {
        self.read_own_format(text.as_bytes(), Path::new("-")).unwrap_or_else(|| self.read_text(text))
    }
}

/// A player that only this game has.
pub struct OwnPlayer {
    /// `NAME`, or with a colon and what follows it.
    pub usage: &'static str,
    pub about: &'static str,
    /// From the text after the colon, and a seed.
    pub make: Box<Make>,
}

type Make = dyn Fn(&str, u64) -> Result<Box<dyn AnyPlayer>, Error> + Send + Sync;
