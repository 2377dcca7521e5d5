//! A game from a file that was dropped, or a text that was pasted.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use nply::TextError;
use nply::record::{decode_text, is_binary};
use nply_session::erased::{AnyGame, AnyRecord, AnyRecords};
use nply_session::play::{Snapshot, narration, recorded_seats};
use nply_session::seats::HUMAN;
use nply_session::words::counted;
use serde_json::{Value as Json, json};

use crate::games::Games;
use crate::players::{names, two_people};
use crate::protocol::{Kept, Matchup};

/// The most games of a file that are listed.
const LISTED_GAMES: usize = 10_000;
/// A file is taken for a game's if one of its first few records can be read.
const SAMPLE: usize = 20;

pub(crate) enum Loaded {
    /// With the news of it.
    Game(Box<Kept>, String),
    /// A list to choose from.
    Several(Json),
}

pub(crate) fn load(games: &Games, kept: &Kept, bytes: &[u8], number: Option<usize>) -> Result<Loaded> {
    let (text, own) = (decode_text(bytes), games.settled(&kept.matchup)?);
    let reader = reader(games, &own, bytes, &text);
    let game = &**reader.unwrap_or(&own);
    let first: Vec<_> = records(game, bytes, &text)?.skip(number.unwrap_or(1).saturating_sub(1)).take(2).collect();
    if number.is_none() && first.len() > 1 && reader.is_some() {
        let mut all = records(game, bytes, &text)?;
        let labels: Vec<String> = all.by_ref().take(LISTED_GAMES).map(label).collect();
        return Ok(Loaded::Several(json!({ "count": labels.len() + all.count(), "games": labels })));
    }
    let nothing = || anyhow!("that holds no game of {}: no saved game, list of moves or position", game.info().name);
    let record = first.into_iter().next().ok_or_else(nothing)?.context("that cannot be read")?;
    let history = record.history();
    let mut news = match history.move_number(history.plies()) {
        0 => "Loaded a position.".to_owned(),
        moves => format!("Loaded a game of {}.", counted(moves, "move")),
    };
    if game.info().name != own.info().name {
        news += &format!(" It is {}.", narration::title(game.info()));
    }
    news.extend(record.warning().map(|warning| format!(" Warning: {warning}.")));
    let is_to_study =
        kept.snapshot.line.is_some() || record.result().is_some() || record.census() != Default::default();
    let line = is_to_study.then(|| history.move_texts_after(0));
    let seats = seats(games, &*record, &kept.matchup.seats);
    let matchup = Matchup { game: game.info().name.into(), variant: history.stored_variant().into(), seats };
    let snapshot = Snapshot { record: record.to_string(), line, ..Snapshot::default() };
    Ok(Loaded::Game(Box::new(Kept::new(matchup, snapshot)), news))
}

/// How well a game reads a file, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It finds no move and no position. It may have skipped another game's.
    Empty,
    Read,
    /// The file has its first move as a word. Checkers' `11-15` is also four moves of Connect Four.
    Exact,
}

fn fit(game: &dyn AnyGame, bytes: &[u8], text: &str) -> Option<Fit> {
    let history = records(game, bytes, text).ok()?.take(SAMPLE).find_map(Result::ok)?.history();
    let is_word = |mv: String| text.split_whitespace().any(|word| word.eq_ignore_ascii_case(&mv));
    Some(match history.plies() {
        0 if history.has_usual_start() => Fit::Empty,
        1.. if is_word(history.move_text_at(0)) => Fit::Exact,
        _ => Fit::Read,
    })
}

/// The game that reads a file best. Among equals it is the page's `own`, and then that in another variant.
fn reader<'g>(games: &'g Games, own: &'g Arc<dyn AnyGame>, bytes: &[u8], text: &str) -> Option<&'g Arc<dyn AnyGame>> {
    let (same, others): (Vec<_>, Vec<_>) = games.all.iter().partition(|game| game.info().name == own.info().name);
    let rated = |game: &'g Arc<dyn AnyGame>| {
        let fit = fit(&**game, bytes, text)?;
        let is_meant =
            fit > Fit::Empty || game.info().name == own.info().name || game.count_saved_games(text).is_some();
        is_meant.then_some((fit, game))
    };
    let readers = [own].into_iter().chain(same).chain(others).filter_map(rated);
    readers.min_by_key(|&(fit, _)| Reverse(fit)).map(|(_, game)| game)
}

/// A game of the page's own gets its players back. The computer takes no seat in any other that has ended.
fn seats(games: &Games, record: &dyn AnyRecord, current: &[String; 2]) -> [String; 2] {
    let recorded = recorded_seats(record).map(str::to_owned);
    if record.early_end().is_some() {
        two_people()
    } else if games.offered(&recorded).is_ok_and(|seats| seats.contains(&HUMAN)) {
        recorded
    } else if record.result().is_some() {
        two_people()
    } else {
        current.clone()
    }
}

fn records<'a>(game: &'a dyn AnyGame, bytes: &'a [u8], text: &'a str) -> Result<AnyRecords<'a>> {
    let own = game.read_own_format(bytes, Path::new("-"));
    let is_readable = own.is_some() || !is_binary(text);
    ensure!(is_readable, "that is not text, nor a known binary format; unpack it, or save it as UTF-8");
    Ok(own.unwrap_or_else(|| game.read_text(text)))
}

/// `Ann – Bob, 1-0, Club night, 2026`.
fn label(record: Result<Box<dyn AnyRecord>, TextError>) -> String {
    let record = match record {
        Ok(record) => record,
        Err(error) => return format!("unreadable: {error}"),
    };
    let (history, players) = (record.history(), names(record.players().each_ref().map(String::as_str)));
    let who = players.iter().any(|name| !name.is_empty()).then(|| players.join(" – "));
    let tags = [record.tag("Score").or(record.tag("Result")), record.tag("Event"), record.tag("Date")];
    let length = counted(history.move_number(history.plies()), "move");
    who.as_deref().into_iter().chain(tags.into_iter().flatten()).chain([length.as_str()]).collect::<Vec<_>>().join(", ")
}
